"""Which of the gang's fighters each line of a roster means."""

from collections.abc import Callable

from engine.model.fighter import Departed, Fighter, Rank
from engine.model.gang import Gang
from engine.model.names import fold
from engine.readers.roster import Roster, RosterFighter


def _same_id(entry: RosterFighter, other: Fighter | Departed) -> bool:
    return bool(entry.source_id) and entry.source_id == other.source_id


def _same_name(entry: RosterFighter, other: Fighter | Departed) -> bool:
    return fold(entry.name) == fold(other.name)


def _as_last_imported(gang: Gang, entry: RosterFighter, other: Fighter | Departed) -> bool:
    """They may have been renamed here since."""
    known = (kept[other.id] for kept in (gang.memory.imported, gang.memory.reimported) if other.id in kept)
    return any(fold(last.stated.name) == fold(entry.name) for last in known)


def _goes_by_kind(entry: RosterFighter, other: Fighter | Departed) -> bool:
    """Whether the campaign named this fighter only by their kind, such as "New Juve" or "Rogue Doc"."""
    kind = fold(other.name.rstrip("0123456789 "))
    if entry.rank is None:
        return False
    if entry.rank is Rank.HANGER_ON and entry.type:
        return kind == fold(entry.type)
    return kind == fold(f"New {entry.rank.label}")


def departed_as(gang: Gang, entry: RosterFighter) -> Departed | None:
    """The departed fighter that a roster line means, if any. A namesake with a different id is someone else."""
    for gone in gang.memory.departed:
        named = _same_name(entry, gone) or _as_last_imported(gang, entry, gone)
        if _same_id(entry, gone) or (named and not (entry.source_id and gone.source_id)):
            return gone
    return None


def unnamed_departure(gang: Gang, entry: RosterFighter) -> Departed | None:
    """Someone who was named only in the roster, and has left since the last import."""
    lately = (gone for gone in gang.memory.departed if gone.cycle >= gang.sync.imported_in and gone.dead)
    return next((gone for gone in lately if _goes_by_kind(entry, gone) and not gone.source_id), None)


def _means_a_lost_namesake(gang: Gang, roster: Roster, entry: RosterFighter, fighter: Fighter) -> bool:
    """A roster may still list someone who has left, after their name was given to another fighter here."""
    if any(_same_id(entry, gone) for gone in gang.memory.departed):
        return True
    if not (gone := departed_as(gang, entry)) or _as_last_imported(gang, entry, fighter):
        return False
    listed_too = any(_as_last_imported(gang, other, fighter) for other in roster.fighters)
    return listed_too or (gone.fighter is not None and entry.rank is gone.fighter.rank is not fighter.rank)


def match_fighters(gang: Gang, roster: Roster) -> dict[int, Fighter]:
    """By position in the roster. Ids come first, then names, former names, and recruits that the player has named."""

    def by_name(entry: RosterFighter, fighter: Fighter) -> bool:
        return _same_name(entry, fighter) and not _means_a_lost_namesake(gang, roster, entry, fighter)

    def by_former_name(entry: RosterFighter, fighter: Fighter) -> bool:
        return _as_last_imported(gang, entry, fighter) and not departed_as(gang, entry)

    def newly_named(entry: RosterFighter, fighter: Fighter) -> bool:
        return _goes_by_kind(entry, fighter) and not entry.gone and not departed_as(gang, entry)

    tests: list[Callable[[RosterFighter, Fighter], bool]] = [
        _same_id,
        lambda entry, fighter: not entry.gone and by_name(entry, fighter),
        lambda entry, fighter: by_name(entry, fighter) and not departed_as(gang, entry),
        by_former_name,
        newly_named,
    ]
    matched: dict[int, Fighter] = {}
    left = dict(gang.fighters)
    for test in tests:
        for position, entry in enumerate(roster.fighters):
            if position not in matched and (found := next((f for f in left.values() if test(entry, f)), None)):
                matched[position] = left.pop(found.id)
    return matched
