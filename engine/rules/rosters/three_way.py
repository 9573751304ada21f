"""Merging one figure that the player and the campaign may both have changed since the baseline."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine.model.names import fold


def merged(base: int, ours: int, theirs: int) -> int:
    """Two moves the same way are one move, part copied. Moves in opposite ways both happened."""
    if (ours - base) * (theirs - base) > 0:
        return max(ours, theirs) if ours > base else min(ours, theirs)
    return max(0, ours + theirs - base)


def merged_counts(base: Mapping[str, int], ours: Mapping[str, int], theirs: Mapping[str, int]) -> Counter[str]:
    names = dict.fromkeys([*ours, *theirs])
    return +Counter({name: merged(base.get(name, 0), ours.get(name, 0), theirs.get(name, 0)) for name in names})


def additions(base: Sequence[str], ours: Sequence[str], theirs: Sequence[str]) -> list[str]:
    """The player's new entries. An import never heals an injury or takes a skill away."""
    if not theirs or theirs == base:
        return []
    was, held, listed = (Counter(map(fold, names)) for names in (base, ours, theirs))
    spelling = {fold(name): name for name in theirs}
    return [spelling[name] for name in (merged_counts(was, held, listed) - held).elements()]


def copied_part(unexplained: int, steps: Sequence[int]) -> int:
    """Which of the campaign's changes of cost best explains a roster's: an exact one, else the one that leaves least.

    A purchase mistaken for the campaign's change is charged later, when the player does copy that.
    """
    return min(steps, key=lambda step: (unexplained < step, abs(unexplained - step)))
