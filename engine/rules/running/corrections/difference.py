"""The postings that take the books from a battle's current report to its corrected one."""

from typing import NamedTuple

from engine.model.battle import Battle, Superseded
from engine.model.correction import Correction
from engine.rules.kernel.scene import Scene
from engine.rules.running.corrections.postings import Amounts, as_amounts, as_postings, effects_of, less, summed
from engine.rules.running.corrections.replay import NewDice, replay
from engine.rules.running.corrections.salvage import with_true_salvage


class Difference(NamedTuple):
    original: Battle
    corrected: Battle
    was: Amounts  # what each report does when it is settled afresh
    right: Amounts
    borne: Amounts  # what today's books hold for the original
    wanted: Amounts  # to be posted to today's books
    new_dice: NewDice


def difference(scene: Scene, correction: Correction) -> Difference:
    """Settle both reports afresh and compare them, so that only the change of report can change the books."""
    original = correction.original
    corrected, new_dice = replay(scene, original, correction.draft)
    was, right = effects_of(replay(scene, original, original)[0]), effects_of(corrected)
    target = borne = summed(effects_of(original), as_amounts(original.variance))
    if was != right:
        # Returning to an earlier report restores exactly the postings that it had.
        earlier = next((each for each in reversed(original.superseded) if _is_alike(each, corrected, right)), None)
        target = as_amounts(earlier.borne) if earlier else _revised(borne, was, right) if corrected.result else {}
    corrected.superseded, corrected.aside = original.superseded, original.aside
    wanted = with_true_salvage(scene, corrected, right, borne, less(target, borne))
    return Difference(original, corrected, was, right, borne, wanted, new_dice)


def _is_alike(earlier: Superseded, battle: Battle, effects: Amounts) -> bool:
    same_report = (earlier.result, earlier.reports) == (battle.result, [side.report for side in battle.sides])
    return same_report or as_amounts(earlier.effects) == effects


def _revised(borne: Amounts, was: Amounts, right: Amounts) -> Amounts:
    """Anything that the two reports treat alike stays as it was first settled."""
    changed = {entry.subject for entry in less(right, was)}
    kept = {entry: amount for entry, amount in borne.items() if entry.subject not in changed}
    return kept | {entry: amount for entry, amount in right.items() if entry.subject in changed}


def close_accounts(change: Difference, posted: Amounts) -> None:
    """Record on the corrected battle what is now posted for it, and what was posted before."""
    original, corrected = change.original, change.corrected
    corrected.variance = as_postings(less(summed(change.borne, posted), change.right))
    if change.was != change.right:
        reports, borne = [side.report for side in original.sides], as_postings(change.borne)
        others = [each for each in original.superseded if not _is_alike(each, original, change.was)]
        corrected.superseded = [*others, Superseded(original.result, reports, borne, as_postings(change.was))]
