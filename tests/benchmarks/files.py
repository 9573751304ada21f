"""Reading a 100-fighter roster in each format, and drawing the map and the chronicle."""

import asyncio
import csv
import io
import json
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

from openpyxl import Workbook

from bot.pictures.files import draw_map, write_chronicle
from engine.autoplay.simulation import ARBITRATOR
from engine.model.fighter import STATS
from engine.model.limits import MAX_FIGHTERS
from engine.model.sector_snapshot import sector
from engine.readers.files import read_file
from engine.rules.kernel.scene import Scene
from engine.store.history import History
from engine.views.history import history
from tests.benchmarks.rigs import scratch
from tests.benchmarks.seeding import FIRST, LARGEST, USUAL, resumed, seed
from tests.benchmarks.tables import show_figures
from tests.benchmarks.timing import seconds_of

_PROCESSES = 3
_ROSTER_MILLISECONDS, _CHRONICLE_MILLISECONDS, _UNCHANGED_MILLISECONDS = 100, 3_000, 1
_MAP_MILLISECONDS = {USUAL: 150, LARGEST: 1_000}
_GEAR = ["Autogun", "Stub gun", "Fighting knife", "Mesh armour", "Frag grenades"]


async def run(_yardsticks, _options):
    figures = []
    for name, content in _rosters().items():
        figures += await _afresh(f"{name} of {MAX_FIGHTERS} fighters", _read_roster, name, content)
    with scratch() as folder:
        for size, limit in _MAP_MILLISECONDS.items():
            await seed(size, file := folder / f"{size.gangs}.db")
            figures += await _afresh(f"Map of {size.gangs} gangs", _draw_map, file, limit)
            if size is USUAL:
                figures += await _afresh(f"Chronicle of {size.cycles} cycles", _write_chronicle, file)
    show_figures(f"Files and pictures: the median of {_PROCESSES} new processes", figures)


async def _afresh(name, measure, *arguments):
    """In new processes, since only there is nothing cached."""
    loop = asyncio.get_running_loop()
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = [await loop.run_in_executor(pool, _in_a_loop, measure, *arguments) for _ in range(_PROCESSES)]
    return [(f"{name}, {how}", median(run[how, most] for run in runs) * 1000, "ms", most) for how, most in runs[0]]


def _in_a_loop(measure, *arguments):
    return asyncio.run(measure(*arguments))


async def _read_roster(name, content):
    seconds = {}
    for how in ("cold", "again"):
        began = time.perf_counter()
        roster = read_file(name, content)
        seconds[how, _ROSTER_MILLISECONDS] = time.perf_counter() - began
        assert len(roster.fighters) == MAX_FIGHTERS
    return seconds


async def _draw_map(file, limit):
    async with resumed(file) as players:
        scene = Scene(players.campaign, ARBITRATOR, players.now)

    async def draw():
        await draw_map(sector(scene.game))

    seconds = {("cold", limit): await seconds_of(draw())}
    seconds["unchanged", _UNCHANGED_MILLISECONDS] = await seconds_of(draw())
    taken = list(scene.game.territories.values())[-1]
    taken.holder = next(gang for gang in scene.game.gangs if gang != taken.holder)
    return seconds | {("after a takeover", limit): await seconds_of(draw())}


async def _write_chronicle(file):
    async with resumed(file) as players:

        async def write():
            records = await History(players.database).records(FIRST)
            await write_chronicle(history(Scene(players.campaign, ARBITRATOR, players.now), records))

        return {("cold", _CHRONICLE_MILLISECONDS): await seconds_of(write())}


def _rosters():
    fighters = [(f"Grüb {n}", "Ganger" if n else "Leader", 50 + 5 * n) for n in range(MAX_FIGHTERS)]
    rows = [["Name", "Type", "Cost", *STATS, "XP", "Gear"]]
    rows += ([*fighter, *[4] * len(STATS), 3, ", ".join(_GEAR)] for fighter in fighters)
    profile = {stat.lower(): "4" for stat in STATS} | {"equipment": [{"name": item, "qty": 1} for item in _GEAR]}
    gangers = [{"name": name, "type": rank, "cost": str(cost), **profile} for name, rank, cost in fighters]
    return {
        "yaktribe.json": json.dumps({"gang": {"gang_name": "Rust Rats", "gangers": gangers}}).encode(),
        "utf-8.csv": _delimited(rows, ",").encode(),
        "windows-1252.csv": _delimited(rows, ";").encode("cp1252"),
        "utf-16.tsv": _delimited(rows, "\t").encode("utf-16"),
        "workbook.xlsx": _workbook(rows),
        "lines.txt": "\n".join(f"{name} - {rank} - {cost}" for name, rank, cost in fighters).encode(),
    }


def _delimited(rows, delimiter):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def _workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()
