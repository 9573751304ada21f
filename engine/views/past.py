"""Past cycles as the books now have them. A cycle is recorded once, and corrections and revivals come later."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from engine.model.battle import Battle
from engine.model.gang import Gang
from engine.model.history import CYCLE, CycleRecord, Fallen
from engine.model.story import Record
from engine.rules.headlines import headlines
from engine.rules.scene import Scene
from engine.rules.standings import fallen_in


def recorded_cycles(records: Iterable[Record]) -> dict[int, CycleRecord]:
    cycles = (msgspec.json.decode(record.body, type=CycleRecord) for record in records if record.kind == CYCLE)
    return {cycle.cycle: cycle for cycle in cycles}


def as_it_stands(scene: Scene, cycle: CycleRecord, battles: list[Battle]) -> CycleRecord:
    """With its battles' headlines, and without the deaths of those who have come back since."""
    gangs = scene.game.gangs
    back = [dead for dead in cycle.fallen if dead.gang in gangs and _came_back(dead, cycle.cycle, gangs[dead.gang])]
    untrue = {(dead.gang, f"{dead.name} {dead.how}.") for dead in back}
    news = {
        gang: [text for text in headlines(gang, cycle.headlines.get(gang, ()), battles) if (gang, text) not in untrue]
        for gang in cycle.standings
    }
    fallen = [dead for dead in cycle.fallen if dead not in back]
    return replace(cycle, fallen=fallen, headlines={gang: lines for gang, lines in news.items() if lines})


def _came_back(dead: Fallen, cycle: int, gang: Gang) -> bool:
    """A gang remembers only so many departures, so one that it lacks may just be an old one."""
    if any(each.name == dead.name and dead.fighter in (0, each.fighter) for each in fallen_in(cycle, gang)):
        return False
    departed = gang.memory.departed
    ever = {fighter.id: fighter.name for fighter in gang.fighters.values()} | {gone.id: gone.name for gone in departed}
    return dead.fighter in ever or dead.name in ever.values()
