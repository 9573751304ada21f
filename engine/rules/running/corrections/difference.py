"""The postings that take the books from a battle's current report to its corrected one."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.battle import Battle, Superseded
from engine.model.correction import Correction
from engine.rules.kernel.scene import Scene
from engine.rules.running.corrections.postings import (
    Amounts,
    as_amounts,
    as_postings,
    borne_for,
    effects_of,
    less,
    summed,
)
from engine.rules.running.corrections.replay import NewDice, replay

_REPORTS_KEPT = 6  # between the first and the last, since every preview settles each again


class Difference(NamedTuple):
    original: Battle
    corrected: Battle
    was: Amounts  # what each report does when it is settled afresh
    right: Amounts
    wanted: Amounts  # to be posted to today's books
    new_dice: NewDice


def difference(scene: Scene, correction: Correction) -> Difference:
    """Settle both reports afresh and compare them, so that only the change of report can change the books."""
    original = correction.original
    corrected, new_dice = replay(scene, original, correction.draft)
    right, borne = effects_of(corrected), borne_for(original)
    earlier = _afresh(scene, original, [*original.superseded, _as_superseded(original)])
    was, target = next(earlier)
    if was != right:
        # Returning to an earlier report restores exactly the postings that it had.
        had = next((books for effects, books in earlier if effects == right), None)
        target = _revised(borne, was, right) if had is None and corrected.result else had or {}
    corrected.superseded, corrected.aside = original.superseded, original.aside
    return Difference(original, corrected, was, right, less(target, borne), new_dice)


def _as_superseded(battle: Battle) -> Superseded:
    return Superseded(battle.result, [side.report for side in battle.sides], as_postings(borne_for(battle)))


def _afresh(scene: Scene, battle: Battle, versions: list[Superseded]) -> Iterator[tuple[Amounts, Amounts]]:
    """For each report, newest first: what it would do now, and what was actually posted for it."""
    for version in reversed(versions):
        sides = [replace(side, report=report) for side, report in zip(battle.sides, version.reports, strict=True)]
        settled, _ = replay(scene, battle, replace(battle, result=version.result, sides=sides))
        yield effects_of(settled), as_amounts(version.borne)


def _revised(borne: Amounts, was: Amounts, right: Amounts) -> Amounts:
    """Anything that the two reports treat alike stays as it was first settled."""
    changed = {entry.subject for entry in less(right, was)}
    kept = {entry: amount for entry, amount in borne.items() if entry.subject not in changed}
    return kept | {entry: amount for entry, amount in right.items() if entry.subject in changed}


def close_accounts(change: Difference, posted: Amounts) -> None:
    """Record on the corrected battle what is now posted for it, and what was posted before."""
    original, corrected = change.original, change.corrected
    corrected.variance = as_postings(less(summed(borne_for(original), posted), change.right))
    if change.was != change.right:
        last = _as_superseded(original)
        others = [each for each in original.superseded if (each.result, each.reports) != (last.result, last.reports)]
        corrected.superseded = [*others[:1], *others[1:][-_REPORTS_KEPT:], last]
