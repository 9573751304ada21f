"""Prints the figures of docs/performance.md. Fails if there is a command that it cannot time."""

import argparse
import asyncio
import gc
import re
import sys
from pathlib import Path

from tests.benchmarks import common, crowd, reveal, survey
from tests.benchmarks.campaigns import LARGE, LARGE_AND_OLDER, OLD, USUAL, play_all
from tests.benchmarks.rigs import scratch, yardsticks_running

_PARTS = ["common", "burst", "survey", "reveal", "simulate"]


def _options():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--long", action="store_true", help="add the crowd, and campaigns of up to 300 cycles")
    parser.add_argument("--part", action="append", choices=[*_PARTS, "crowd"], help="run only this part")
    parser.add_argument("--only", default="", type=re.compile, help="survey only the names that match this pattern")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the played campaigns for the next run")
    parser.add_argument("--seconds", type=int, default=600, help="how long the crowd plays")
    return parser.parse_args()


async def _run(options, folder):
    parts = options.part or ([*_PARTS, "crowd"] if options.long else _PARTS)
    sizes = [USUAL, LARGE_AND_OLDER, OLD] if options.long else [USUAL, LARGE]
    played, untimed = await play_all(sizes if {"common", "survey"} & set(parts) else [USUAL], folder), []
    async with yardsticks_running() as yardsticks:
        if "common" in parts:
            await common.commands(played, yardsticks)
        if "burst" in parts:
            await common.burst(played[USUAL], yardsticks)
        for size in sizes[:2] if "survey" in parts else ():
            untimed += await survey.run(size, played[size], yardsticks, options.only.search)
    if "reveal" in parts:
        await reveal.run()
    if "simulate" in parts:
        await common.simulate()
    if "crowd" in parts:
        await crowd.run(played[USUAL], options.seconds)
    return untimed


if __name__ == "__main__":
    chosen = _options()
    # A full collection here, among all that the stand-in for Discord holds, would be timed as the bot's delay.
    gc.set_threshold(*gc.get_threshold()[:2], 1_000_000)
    with scratch() as temporary:
        if failed := asyncio.run(_run(chosen, chosen.keep or temporary)):
            sys.exit("\n".join(["These were not timed. Give each a script in tests/benchmarks/scripts.py.", *failed]))
