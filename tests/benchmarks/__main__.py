"""python -m tests.benchmarks [SECTION ...]"""

import argparse
import asyncio
import gc
import shutil

from tests.benchmarks import ageing, crowd, everything, files, headline
from tests.benchmarks.rigs import yardsticks_running
from tests.benchmarks.seeding import SEEDS

_SECTIONS = {"headline": headline, "everything": everything, "ageing": ageing, "files": files, "crowd": crowd}
_BY_DEFAULT = [name for name in _SECTIONS if name != "crowd"]


def _options():
    sections = "\n".join(f"  {name:12}{section.__doc__}" for name, section in _SECTIONS.items())
    parser = argparse.ArgumentParser(
        "python -m tests.benchmarks", epilog=f"sections:\n{sections}", formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="by default, all but crowd")
    parser.add_argument("--list-all", action="store_true", help="everything: list all, not only the slowest ten")
    parser.add_argument("--only", default="", metavar="PATTERN", help="everything: only the names that match")
    parser.add_argument("--size", choices=everything.SIZES, help="everything: only this size")
    parser.add_argument("--seconds", type=int, default=60, help="crowd: how long to keep up the load")
    parser.add_argument("--reseed", action="store_true", help="play the campaigns afresh, after the rules have changed")
    options = parser.parse_args()
    for name in set(options.sections) - _SECTIONS.keys():
        parser.error(f"there is no section {name}; choose from {', '.join(_SECTIONS)}")
    return options


async def _run(options):
    print("Reads are set against a handler that only answers; durable commands, against one that uses an ORM.\n")
    async with yardsticks_running() as yardsticks:
        for name in options.sections or _BY_DEFAULT:
            await _SECTIONS[name].run(yardsticks, options)


if __name__ == "__main__":
    chosen = _options()
    if chosen.reseed:
        shutil.rmtree(SEEDS, ignore_errors=True)
    # A full collection here, among all that the stand-in holds, would be timed as the bot's delay.
    gc.set_threshold(*gc.get_threshold()[:2], 1_000_000)
    asyncio.run(_run(chosen))
