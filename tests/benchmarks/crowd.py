"""One process with 1,000 stored campaigns, 100 of them in play."""

import asyncio
import time
from random import Random
from statistics import median, quantiles

from tests.benchmarks.markdown import judged, milliseconds, table
from tests.benchmarks.rigs import accepted, bot_running
from tests.benchmarks.scripts import adjust, skirmish

_STORED, _ACTIVE, _A_SECOND = 1_000, 100, 100
_READS = [lambda club: club.player.command("gang show"), lambda club: club.player.command("todo")]
_MIX = [*_READS * 3, *[adjust, skirmish] * 2]
_MOST_MEGABYTES, _MOST_SECONDS = 250, 0.05


async def run(files, seconds):
    async with bot_running(files, campaigns=_STORED) as (bot, clubs):
        await bot.terminate()  # the first start syncs the commands
        began = time.perf_counter()
        await bot.start()
        accepted(await clubs[0].player.command("todo"))
        rows, times, chance = (
            [["From launch to the first answer", f"{time.perf_counter() - began:.1f} s", ""]],
            [],
            Random(1),
        )
        for when in ("halfway", "at the end"):
            times += await _steady_load(clubs[:_ACTIVE], seconds / 2, chance)
            used = await _megabytes(bot.process.pid)
            rows.append([f"Memory {when}", judged(f"{used:.0f} MB", used <= _MOST_MEGABYTES), f"{_MOST_MEGABYTES} MB"])
    p99 = quantiles(times, n=100)[-1]
    rows.append([f"The median of {len(times):,} commands", milliseconds(median(times)), ""])
    rows.append(["p99", judged(milliseconds(p99), p99 <= _MOST_SECONDS), f"{_MOST_SECONDS * 1000:.0f} ms"])
    title = f"A crowd: {_STORED:,} campaigns, {_ACTIVE} of them active, and {_A_SECOND} commands a second"
    table(title, ["Measure", "Measured", "At most"], rows)


async def _steady_load(clubs, seconds, chance):
    """Commands arrive at random on a schedule of their own, and are timed from when they were due."""

    async def give(due, interaction):
        call = accepted(await interaction)
        return call.sent_at + call.seconds - due

    due, given = time.perf_counter(), []
    for _ in range(int(seconds * _A_SECOND)):
        due += chance.expovariate(_A_SECOND)
        await asyncio.sleep(due - time.perf_counter())
        given.append(asyncio.create_task(give(due, chance.choice(_MIX)(chance.choice(clubs)))))
    return await asyncio.gather(*given)


async def _megabytes(process):
    listing = await asyncio.create_subprocess_exec(
        "ps", "-o", "rss=", "-p", str(process), stdout=asyncio.subprocess.PIPE
    )
    return int((await listing.communicate())[0]) * 1024 / 1e6
