"""What a fighter's line in a roster is compared with: the last thing that its player gave, or was given."""

import zlib
from collections import Counter
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.names import fold
from engine.model.roster_sync import Baseline, Stated, as_enlisted
from engine.model.story import Change
from engine.readers.cells import item_counts
from engine.readers.roster import Roster, RosterFighter

_REMEMBERED = 6
_CHANGES_REMEMBERED = 20


def _checksum(thing: object) -> int:
    return zlib.crc32(msgspec.json.encode(thing, order="sorted"))


def _latest_last(seen: list[int], checksum: int) -> list[int]:
    return [*(other for other in seen if other != checksum), checksum][-_REMEMBERED:]


def as_they_stand(fighter: Fighter) -> Baseline:
    """Beside this, all that a line says is the player's own edit."""
    gear = item_counts(fighter.gear) or None
    return Baseline(
        Stated(fighter.name, fighter.rank, fighter.type, fighter.cost, fighter.xp, fighter.profile, gear=gear)
    )


def _kept_for(gang: Gang, entry: RosterFighter) -> dict[int, Baseline]:
    """A sheet that the bot exported and the player's app have separate baselines, as a player may alternate them."""
    return gang.memory.reimported if entry.exported else gang.memory.imported


def baseline_for(gang: Gang, fighter: Fighter, entry: RosterFighter) -> Baseline:
    last = _kept_for(gang, entry).get(fighter.id) or as_enlisted(fighter)
    if entry.exported and last.export != _checksum(entry.exported):
        return Baseline(entry.exported, lines_seen=last.lines_seen)
    return last


def restated(entry: RosterFighter, earlier: Stated) -> Stated:
    """Where the roster is silent, what it said before stands."""
    return Stated(
        entry.name,
        entry.rank or earlier.rank,
        entry.type or earlier.type,
        entry.cost,
        earlier.xp if entry.xp is None else entry.xp,
        earlier.profile | entry.profile,
        earlier.skills if entry.skills is None else entry.skills,
        earlier.injuries if entry.injuries is None else entry.injuries,
        earlier.gear if entry.gear is None else item_counts(entry.gear),
    )


def is_from_an_old_file(entry: RosterFighter, baseline: Baseline) -> bool:
    """Whether this line was seen before the last import.

    Reverting only a cost or gear counts as fixing a typo instead.
    """
    if _checksum(entry) not in baseline.lines_seen[:-1]:
        return False
    last, said = baseline.stated, restated(entry, baseline.stated)
    superseded = entry.exported is not None and not baseline.export
    return superseded or (said.xp, said.profile, said.skills) != (last.xp, last.profile, last.skills)


def remember(gang: Gang, fighter: Fighter, entry: RosterFighter, baseline: Baseline, copied_cost: int = 0) -> None:
    """`copied_cost` is how much of the campaign's change of cost the line has caught up with."""
    told, line = baseline.told, _checksum(entry)
    if copied_cost:
        told = [step - copied_cost for step in told[told.index(copied_cost) + 1 :]] if copied_cost in told else []
    seen = _latest_last(baseline.lines_seen, line)
    export = _checksum(entry.exported) if entry.exported else 0
    caught_up = entry.cost == fighter.cost and entry.xp in (None, fighter.xp)
    _kept_for(gang, entry)[fighter.id] = Baseline(
        restated(entry, baseline.stated), told, seen, export, not caught_up and baseline.xp_spent
    )


def remember_totals(gang: Gang, roster: Roster) -> None:
    gang.sync.totals_seen = _latest_last(gang.sync.totals_seen, _checksum(roster))


def has_seen_totals(gang: Gang, roster: Roster) -> bool:
    return _checksum(roster) in gang.sync.totals_seen


def baselines_of(gang: Gang, fighter: Fighter) -> list[Baseline]:
    """The fighter's baselines.

    One who has never been imported gets one now, as the player may copy them as they are.
    """
    gang.memory.imported.setdefault(fighter.id, as_enlisted(fighter))
    return [kept[fighter.id] for kept in (gang.memory.imported, gang.memory.reimported) if fighter.id in kept]


def _note_cost(gang: Gang, fighter: Fighter) -> None:
    """Remember this cost, because the player may copy it to their roster and miss a later one."""
    for last in baselines_of(gang, fighter):
        if (step := fighter.cost - last.stated.cost) and step not in last.told[-1:]:
            last.told = [*last.told, step][-_CHANGES_REMEMBERED:]


def note_xp_spent(gang: Gang, fighter: Fighter) -> None:
    """Note that XP was spent, so that a roster line with more XP is read as out of date."""
    for last in baselines_of(gang, fighter):
        last.xp_spent = True


def note_healed(gang: Gang, fighter: Fighter, injuries: Iterable[str]) -> None:
    """A line that has copied one of these injuries is only out of date."""
    for injury in injuries:
        for last in baselines_of(gang, fighter):
            last.healed = [*last.healed, injury][-_CHANGES_REMEMBERED:]


def note_taken_again(gang: Gang, fighter: Fighter, name: str) -> None:
    """Before they take an item that has no price. A line that lacks it may only have copied their giving it up."""
    held = sum(item.count for item in fighter.gear if fold(item.name) == fold(name))
    for last in baselines_of(gang, fighter):
        if listed := last.stated.gear:
            fewer = {each: min(count, held) for each, count in listed.items() if fold(each) == fold(name)}
            last.stated = replace(last.stated, gear=dict(+Counter(listed | fewer)))


def rename(gang: Gang, fighter: Fighter, name: str) -> None:
    """Rename a fighter, so that a roster with the old name still matches them."""
    baselines_of(gang, fighter)
    fighter.name = name


def change_cost(gang: Gang, fighter: Fighter, by: int) -> Change:
    """A rule changes a fighter's cost through this, so that a roster which shows the old one is not billed for it."""
    _note_cost(gang, fighter)
    before, fighter.cost = fighter.cost, max(0, fighter.cost + by)
    return Change("Cost", before, fighter.cost)


def note_checklist(gang: Gang) -> None:
    for fighter in gang.fighters.values():
        _note_cost(gang, fighter)


def forget_the_departed(gang: Gang) -> None:
    """Drop the baselines of forgotten fighters. The remembered keep theirs, to match old rosters or in case they
    return.
    """
    memory = gang.memory
    known = {*gang.fighters, *(gone.id for gone in memory.departed)}
    memory.imported = {id: last for id, last in memory.imported.items() if id in known}
    memory.reimported = {id: last for id, last in memory.reimported.items() if id in known}


def has_had_a_roster(gang: Gang) -> bool:
    return bool(gang.memory.reimported) or any(last.lines_seen for last in gang.memory.imported.values())
