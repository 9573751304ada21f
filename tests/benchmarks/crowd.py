"""One process with 1,000 stored campaigns, 100 of them in play."""

import asyncio
import time
from random import Random
from statistics import median

from tests.benchmarks.rigs import accepted, rigged
from tests.benchmarks.samples import SAMPLES
from tests.benchmarks.seeding import USUAL, multiply, seed
from tests.benchmarks.tables import show_figures
from tests.benchmarks.timing import percentile

_STORED, _ACTIVE = 1_000, 100
_A_SECOND = 100
_MIX = {"gang show": 3, "todo": 3, "declare skirmish": 2, "arbitrator adjust": 2}
_STRETCHES = 6
_MOST_SECONDS_TO_READY, _MOST_MEGABYTES, _MOST_MILLISECONDS, _MOST_GROWTH = 3, 200, 100, 0.5


async def run(_yardsticks, options):
    async with rigged() as rig:
        await seed(USUAL, rig.bot.database)
        clubs = [rig.club(campaign) for campaign in await multiply(rig.bot.database, _STORED)][:_ACTIVE]
        await rig.bot.start()  # the first start syncs the commands
        await rig.bot.terminate()
        began = time.perf_counter()
        await rig.bot.start()
        accepted(await clubs[0].player.command("todo"))
        figures = [
            ("From launch to the first answer", time.perf_counter() - began, "s", _MOST_SECONDS_TO_READY),
            ("Memory at the start", await _megabytes(rig), "MB", _MOST_MEGABYTES),
        ]
        times, memory, chance = [], [], Random(1)
        for stretch in range(1, _STRETCHES + 1):
            busy, began = await _busy_seconds(rig), time.perf_counter()
            times += await _steady_load(clubs, options.seconds / _STRETCHES, chance)
            share = (await _busy_seconds(rig) - busy) / (time.perf_counter() - began)
            memory.append(await _megabytes(rig))
            figures.append(
                (f"Memory after {options.seconds * stretch // _STRETCHES} s", memory[-1], "MB", _MOST_MEGABYTES)
            )
    growth = memory[-1] - memory[_STRETCHES // 2 - 1]
    figures += [
        ("Growth in the second half", growth / (options.seconds / 2 / 60), "MB a minute", _MOST_GROWTH),
        ("Of one core, in the last sixth", share * 100, "%", None),
        (f"Median of {len(times):,} commands", median(times) * 1000, "ms", None),
        ("p99", percentile(times, 0.99) * 1000, "ms", _MOST_MILLISECONDS),
    ]
    show_figures(f"{_STORED:,} campaigns, {_ACTIVE} active, {_A_SECOND} commands a second", figures)


async def _steady_load(clubs, seconds, chance):
    """Commands arrive at random on a schedule of their own, and are timed from when they were due."""

    async def give(due, path, club, turn):
        call = accepted(await SAMPLES[path].act(path, club)(turn))
        return call.sent_at + call.seconds - due

    due, given = time.perf_counter(), []
    for turn in range(int(seconds * _A_SECOND)):
        due += chance.expovariate(_A_SECOND)
        while (early := due - time.perf_counter()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(early)
        [path] = chance.choices(list(_MIX), list(_MIX.values()))
        given.append(asyncio.create_task(give(due, path, chance.choice(clubs), turn)))
    return await asyncio.gather(*given)


async def _megabytes(rig):
    return int(await _ps(rig, "rss")) * 1024 / 1e6


async def _busy_seconds(rig):
    return sum(float(part) * 60**place for place, part in enumerate(reversed((await _ps(rig, "time")).split(":"))))


async def _ps(rig, column):
    command = "ps", "-o", f"{column}=", "-p", str(rig.bot.process.pid)
    listing = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    return (await listing.communicate())[0].decode()
