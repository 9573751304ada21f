"""Merging one figure that the player and the campaign may both have changed since the baseline."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from engine.model.effects import Effect, Scar, Skill, Stat
from engine.model.fighter import Fighter
from engine.model.names import fold
from engine.model.roster_sync import Baseline, Stated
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


def _harms(injuries: Sequence[str], table: Table) -> list[Effect]:
    scars = [scar for row in filter(None, map(table.named, injuries)) for scar in row.effects if isinstance(scar, Scar)]
    return [harm for scar in scars for harm in (*scar.then, *(scar.again or ()))]


def stats_harmed_by(injuries: Sequence[str], table: Table) -> set[str]:
    return {harm.stat for harm in _harms(injuries, table) if isinstance(harm, Stat)}


def with_healed_injuries(baseline: Baseline, fighter: Fighter, entry: RosterFighter, table: Table) -> Stated:
    """The baseline as it would be, had it seen the injuries that came and went since, and that the line has copied."""
    base = baseline.stated
    had = Counter(lasting_injuries([*fighter.injuries, *baseline.healed], table))
    unseen = (Counter(entry.injuries) & had) - Counter(lasting_injuries(base.injuries, table))
    copied = [name for name in unseen.elements() if name in lasting_injuries(baseline.healed, table)]
    harms, stats = _harms(copied, table), stats_harmed_by(copied, table)
    skills = {skill_key(harm.name) for harm in harms if isinstance(harm, Skill)} - set(map(skill_key, base.skills))
    return replace(
        base,
        injuries=base.injuries + copied,
        profile=base.profile | {stat: said for stat, said in entry.profile.items() if stat in stats},
        skills=base.skills + [skill for skill in entry.skills or [] if skill_key(skill) in skills],
    )


def new_injuries(base: Stated, fighter: Fighter, entry: RosterFighter, table: Table) -> list[str]:
    was, held = (lasting_injuries(names, table) for names in (base.injuries, fighter.injuries))
    return _additions(was, held, entry.injuries or [], fold)
