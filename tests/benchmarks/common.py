"""The commonest interactions, one at a time and in a burst, and how the simulation grows with the gangs."""

import asyncio
import sys
import time
from functools import partial
from statistics import median

from tests.benchmarks.markdown import judged, milliseconds, table
from tests.benchmarks.rigs import accepted, answered, bot_running
from tests.benchmarks.scripts import adjust, pressing, skirmish

_READ, _DURABLE, _BURST, _SIMULATE = 1.8, 0.85, 4, 7  # the targets
_CALLS, _WARM_UP = 60, 5
_BURSTS, _CAMPAIGNS, _AT_ONCE = 5, 25, 200
_SIMULATED_CYCLES = 5


async def commands(played, yardsticks):
    rows = {}
    for files in played.values():
        async with bot_running(files) as (_, [club]):
            for name, ours, theirs in _interactions(club, yardsticks):
                most = _DURABLE if theirs is yardsticks.orm else _READ
                change = None if theirs is yardsticks.orm else partial(adjust, club)
                seconds, ratio = await _by_turns(ours, theirs, change, yardsticks)
                row = rows.setdefault(name, [name, f"{most}×"])
                row.append(f"{judged(f'{ratio:.2f}×', ratio <= most)} ({milliseconds(seconds)})")
    table("Common interactions", ["Interaction", "At most", *map(str, played)], rows.values())


def _interactions(club, yardsticks):
    player, undeclared = club.player, club.players[club.rivals[0].id]

    async def answering():
        return await player.pick((await pressing(player, "todo", "Develop")).message, "Lie Low")

    yield "`/gang show`", partial(player.command, "gang show"), yardsticks.empty
    yield "`/todo`", partial(player.command, "todo"), yardsticks.empty
    territories = partial(player.autocomplete, "declare takeover", "territory", "se")
    yield "A territory's autocomplete", territories, yardsticks.no_choices
    yield "A button that opens a question", partial(pressing, undeclared, "todo", "Skirmish"), yardsticks.idle_button
    yield "`/arbitrator adjust`", partial(adjust, club), yardsticks.orm
    yield "`/declare skirmish`", partial(skirmish, club), yardsticks.orm
    yield "A menu that answers a question", answering, yardsticks.orm


async def _by_turns(ours, theirs, change, yardsticks):
    """Our median, and its ratio to theirs. Whatever else the machine is doing falls on both."""
    times = [], []
    for _ in range(_WARM_UP + _CALLS):
        for side, before, act in zip(times, (change, yardsticks.orm), (ours, theirs), strict=True):
            if change:
                await answered(before())
            side.append((await answered(act())).seconds)
    our_median, their_median = (median(side[_WARM_UP:]) for side in times)
    return our_median, our_median / their_median


async def burst(files, yardsticks):
    async def rate(interactions):
        calls = [accepted(call) for call in await asyncio.gather(*interactions)]
        await clubs[0].discord.quiet()  # or delivery's work would be charged to the next burst
        return _AT_ONCE / (max(call.sent_at + call.seconds for call in calls) - min(call.sent_at for call in calls))

    rates = [], [], []
    async with bot_running(files, campaigns=_CAMPAIGNS) as (_, clubs):
        for _ in range(1 + _BURSTS):
            rates[0].append(await rate(adjust(clubs[n % _CAMPAIGNS]) for n in range(_AT_ONCE)))
            rates[1].append(await rate(yardsticks.orm() for _ in range(_AT_ONCE)))
            rates[2].append(await rate(yardsticks.empty() for _ in range(_AT_ONCE)))
    ours, orm, empty = (median(side[1:]) for side in rates)
    rows = [
        ["`/arbitrator adjust`", f"{ours:,.0f}", judged(f"{ours / orm:.1f}×", ours / orm >= _BURST), f"{_BURST}×"],
        ["The ORM handler", f"{orm:,.0f}", "", ""],
        ["The empty handler", f"{empty:,.0f}", f"{empty / orm:.1f}×", ""],
    ]
    headings = ["Handler", "Answers a second", "Against the ORM handler", "At least"]
    table(f"A burst of {_AT_ONCE} commands over {_CAMPAIGNS} campaigns", headings, rows)


async def simulate():
    async def seconds(gangs):
        began, program = time.perf_counter(), (sys.executable, "-c", "from bot.cli import main; main()")
        options = f"--gangs={gangs}", f"--cycles={_SIMULATED_CYCLES}"
        run = await asyncio.create_subprocess_exec(*program, "simulate", *options, stdout=asyncio.subprocess.DEVNULL)
        assert await run.wait() == 0
        return time.perf_counter() - began

    few, many = await seconds(8), await seconds(40)
    row = [f"{few:.1f} s", f"{many:.1f} s", judged(f"{many / few:.1f}×", many / few <= _SIMULATE), f"{_SIMULATE}×"]
    table(f"`underhive simulate --cycles {_SIMULATED_CYCLES}`", ["8 gangs", "40 gangs", "Ratio", "At most"], [row])
