"""Past cycles as the books now have them. A cycle is recorded once, and corrections and revivals come later."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from engine.model.battle import Battle
from engine.model.gang import Gang
from engine.model.history import AMENDMENT, CYCLE, Amendment, CycleRecord, Fallen, Handover, Shift
from engine.model.story import Record
from engine.rules.kernel.scene import Scene
from engine.rules.running.headlines import headlines
from engine.rules.running.standings import fallen_in


def recorded_cycles(records: Iterable[Record]) -> dict[int, CycleRecord]:
    """With the territory, figures, titles and dead that every correction since has given them."""
    cycles, amendments = dict[int, CycleRecord](), []
    for record in records:
        if record.kind == CYCLE:
            cycle = msgspec.json.decode(record.body, type=CycleRecord)
            cycles[cycle.cycle] = cycle
        elif record.kind == AMENDMENT:
            amendments.append(msgspec.json.decode(record.body, type=Amendment))
    moved_on: dict[int, int] = {}  # by battle, the cycle in which its stake changed hands for some other reason
    for amendment in amendments:
        earlier = [cycles[number] for number in sorted(cycles) if number < amendment.made_in]
        for shift in amendment.shifts:
            for cycle in earlier:
                _shift(cycle, shift)
        if handover := amendment.handover:
            for cycle in earlier:
                follows = handover.since <= cycle.cycle < moved_on.get(amendment.battle, amendment.made_in)
                if follows and not _hand_over(cycle, handover):
                    moved_on[amendment.battle] = cycle.cycle
        if last := cycles.get(amendment.made_in - 1):
            for gang in amendment.titles.keys() & last.standings.keys():
                last.standings[gang] = replace(last.standings[gang], titles=amendment.titles[gang])
        if then := cycles.get(amendment.fell_in):
            _strike_from_the_fallen(then, amendment.revived)
            then.fallen += [dead for dead in amendment.fallen if not any(_same(dead, each) for each in then.fallen)]
    return cycles


def _same(dead: Fallen, listed: Fallen) -> bool:
    return (dead.gang, dead.name) == (listed.gang, listed.name) and listed.fighter in (0, dead.fighter)


def _strike_from_the_fallen(cycle: CycleRecord, back: list[Fallen]) -> None:
    for dead in back:
        cycle.fallen = [each for each in cycle.fallen if not _same(dead, each)]
        told = cycle.headlines.get(dead.gang, [])
        told[:] = [text for text in told if text != f"{dead.name} {dead.how}."]


def _shift(cycle: CycleRecord, shift: Shift) -> None:
    if cycle.cycle >= shift.since and (standing := cycle.standings.get(shift.gang)):
        cycle.standings[shift.gang] = replace(
            standing,
            wealth=standing.wealth + shift.wealth,
            reputation=standing.reputation + shift.reputation,
            battles_fought=standing.battles_fought + shift.battles_fought,
        )


def _hand_over(cycle: CycleRecord, handover: Handover) -> bool:
    """False if the territory had left the wrong gang by then, or either gang had left the campaign."""
    wrong, rightful = handover.wrong, handover.rightful
    stake = next((each for each in cycle.territories if (each.id, each.holder) == (handover.territory, wrong)), None)
    if stake is None or not {0, *cycle.standings} >= {wrong, rightful}:
        return False
    stake.holder = rightful
    for gang, sign in (each for each in ((wrong, -1), (rightful, 1)) if each[0]):
        held = [each.id for each in cycle.territories if each.holder == gang]
        reputation = cycle.standings[gang].reputation + sign * handover.reputation.get(gang, 0)
        cycle.standings[gang] = replace(cycle.standings[gang], territories=held, reputation=reputation)
    return True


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
    """Whether a dead fighter was revived. Gangs forget old departures, so a missing one is no proof."""
    if any(each.name == dead.name and dead.fighter in (0, each.fighter) for each in fallen_in(cycle, gang)):
        return False
    departed = gang.memory.departed
    ever = {fighter.id: fighter.name for fighter in gang.fighters.values()} | {gone.id: gone.name for gone in departed}
    return dead.fighter in ever if dead.fighter else dead.name in ever.values()
