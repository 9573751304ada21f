"""How long after the last declaration each player hears of the reveal, over a slow line to Discord."""

import math
import time
from bisect import bisect_left
from statistics import median

from tests.benchmarks.markdown import judged, table
from tests.benchmarks.rigs import accepted, process_running
from tests.loopback.people import Person

_LAG_SECONDS = 0.15
_TARGETS = {12: 0.9, 40: 2.5}  # by players
_MOST_A_SECOND = 50  # Discord's limit, which does not count answers to interactions
_LIMITED = r"(?!POST /interactions/)"


async def run():
    rows = []
    for players, target in _TARGETS.items():
        heard, peak = await _reveal(players)
        last = judged(f"{max(heard):.2f} s", max(heard) <= target)
        rows.append(
            [str(players), f"{median(heard):.2f} s", last, f"{target} s", judged(str(peak), peak <= _MOST_A_SECOND)]
        )
    title = f"Hearing of the reveal by DM, with {_LAG_SECONDS * 1000:.0f} ms added to each request"
    table(title, ["Players", "The median", "The last", "At most", "Most requests in a second"], rows)


async def _reveal(players):
    """The seconds until each other player's first new DM is confirmed, and the peak rate of requests."""
    async with process_running() as (discord, bot):
        channel = discord.world.add_channel()
        await bot.start()
        arbitrator = Person(discord, "The Arbitrator", channel, manages=True)
        *others, last = people = [Person(discord, f"Player {n}", channel) for n in range(players)]
        accepted(await arbitrator.command("campaign create", name="Sump Bottom"))
        for n, person in enumerate(people):
            accepted(await person.command("gang found", name=f"Gang {n}", type="Orlock", alignment="Outlaw"))
            accepted(await person.click((await person.command("campaign vote")).message, "No"))
        accepted(await arbitrator.command("campaign start", deal_at_random=True))
        await discord.until(lambda: all(person.dm.messages for person in people))
        await discord.quiet(1.5)  # everyone has a prompt, which the reveal will have to tidy
        for n, person in enumerate(others):
            accepted(await person.command("declare skirmish", opponent=f"Gang {n + 1}"))
        asked = accepted(await last.command("declare skirmish", opponent="Gang 0"))
        await discord.quiet(1.5)
        discord.faults.hold_response(_LIMITED, _LAG_SECONDS, times=math.inf)
        first, began = len(discord.requests), time.monotonic()
        accepted(await last.click(asked.message, "Confirm"))
        await discord.quiet(1.5)
        requests = [each for each in discord.requests[first:] if "/interactions/" not in each.line]
    sent = {each.line: each.at for each in reversed(requests)}
    heard = [sent[f"POST /channels/{person.dm.id}/messages"] + _LAG_SECONDS - began for person in others]
    times = [each.at for each in requests]
    return heard, max(bisect_left(times, at + 1) - place for place, at in enumerate(times))
