"""Merging one figure that the player and the campaign may both have changed since the baseline."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from engine.model.fighter import Fighter
from engine.model.names import fold
from engine.model.roster_sync import Stated
from engine.model.tables import Table
from engine.readers.roster import RosterFighter
from engine.readers.spellings import lasting_injuries, skill_key


def merged(base: int, ours: int, theirs: int) -> int:
    """Merge two changes.

    In the same direction they are one change, partly copied. In opposite directions, both apply.
    """
    if (ours - base) * (theirs - base) > 0:
        return max(ours, theirs) if ours > base else min(ours, theirs)
    return max(0, ours + theirs - base)


def merged_counts(base: Mapping[str, int], ours: Mapping[str, int], theirs: Mapping[str, int]) -> Counter[str]:
    names = dict.fromkeys([*ours, *theirs])
    return +Counter({name: merged(base.get(name, 0), ours.get(name, 0), theirs.get(name, 0)) for name in names})


def merged_profile(base: Stated, fighter: Fighter, entry: RosterFighter) -> dict[str, int]:
    ours = entry.profile | fighter.profile
    moved = {stat: merged(base.profile.get(stat, ours[stat]), ours[stat], said) for stat, said in entry.profile.items()}
    return fighter.profile | {stat: max(1, value) for stat, value in moved.items()}


def _additions(base: Sequence[str], ours: Sequence[str], theirs: Sequence[str], key: Callable[[str], str]) -> list[str]:
    """The player's new entries. An import never heals an injury or takes a skill away."""
    was, held, listed = (Counter(map(key, names)) for names in (base, ours, theirs))
    spelling = {key(name): name for name in theirs}
    return [spelling[name] for name in (merged_counts(was, held, listed) - held).elements()]


def new_skills(base: Stated, fighter: Fighter, entry: RosterFighter) -> list[str]:
    return _additions(base.skills, fighter.skills, entry.skills or [], skill_key)


def new_injuries(base: Stated, fighter: Fighter, entry: RosterFighter, table: Table) -> list[str]:
    was, held = (lasting_injuries(names, table) for names in (base.injuries, fighter.injuries))
    return _additions(was, held, entry.injuries or [], fold)
