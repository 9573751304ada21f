"""What followed from a wrong result. Each is the Arbitrator's to keep or to reverse.

A reversal is kept in the game as its postings, so it is never made twice, and correcting back can take it back.
A choice to keep is remembered too, and holds whenever the report says the same again.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from engine.model.battle import Battle
from engine.model.correction import Income
from engine.model.fighter import Proceeds
from engine.model.gang import Gang
from engine.model.names import counted, listed
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.settlement.ledger import next_taken_in
from engine.rules.necromunda.trade.purchase import item_label
from engine.rules.running.corrections.difference import Difference
from engine.rules.running.corrections.postings import LOST, STAKE, Amounts, Entry, as_amounts, as_postings, less, summed

_PERILS = ("critical", "captivity")


class Consequence(NamedTuple):
    key: str
    text: str
    reversal: Amounts  # to be posted
    verdict: int  # what the corrected report says of it: whose the income is, or whether the fighter was in peril
    cycle: int = 0  # in which it happened, if that is known


def consequences(scene: Scene, change: Difference, income: list[Income]) -> list[Consequence]:
    return [*_income(scene, change, income), *_losses(scene, change)]


def _reversed_so_far(scene: Scene, key: str) -> Amounts:
    return as_amounts(scene.game.reversals.get(key, []))


def _kept_key(key: str, verdict: int) -> str:
    return f"{key} kept for {verdict:d}"


def _as_kept(scene: Scene, key: str, verdict: int) -> Amounts | None:
    """How far it had been reversed when an Arbitrator last chose to keep it so, under this verdict."""
    kept = scene.game.reversals.get(_kept_key(key, verdict))
    return None if kept is None else as_amounts(kept)


def note_choice(scene: Scene, consequence: Consequence, posted: Amounts | None) -> None:
    """`posted` is None if it was kept."""
    reversals, key = scene.game.reversals, consequence.key
    # It is noted even if nothing was posted, so that later corrections know that it followed from this battle.
    reversals[key] = as_postings(summed(_reversed_so_far(scene, key), posted or {}))
    if posted is None:
        reversals[_kept_key(key, consequence.verdict)] = list(reversals[key])


def stake_passes(change: Difference) -> tuple[int, int] | None:
    """From which gang to which, if the corrected report gives the territory to another. 0 is nobody."""
    if change.original.claimed_by != change.corrected.claimed_by:
        return change.original.claimed_by, change.corrected.claimed_by
    if bool(change.original.taken_from) == bool(change.corrected.taken_from):
        return None
    aggressor, defender = (side.gang for side in change.original.sides)
    return (defender, aggressor) if change.corrected.taken_from else (aggressor, defender)


def _income(scene: Scene, change: Difference, income: list[Income]) -> Iterator[Consequence]:
    """What the stake has paid, until it next changed hands."""
    battle, gangs, passes = change.original, scene.game.gangs, stake_passes(change)
    if not (passes and {0, *gangs} >= set(passes)):
        return
    _, rightful = passes
    held_to_the_wrong_side = any(entry.account == STAKE for entry in change.wanted)
    won_since = next_taken_in(scene.game, battle) <= scene.game.cycle
    taken_by = min((id for id in scene.game.takeovers.get(battle.territory, {}) if id > battle.id), default=inf)
    for paid in sorted(income, key=lambda each: (each.cycle, each.before)):
        if 0 < paid.before <= battle.id:
            continue
        key = f"i{paid.territory}c{paid.cycle}g{paid.gang}{f'b{paid.after}' if paid.after else ''}"
        moved = _reversed_so_far(scene, key)
        too_late = paid.before > taken_by if paid.before else paid.cycle >= next_taken_in(scene.game, battle)
        if too_late or not (paid.gang in passes or key in scene.game.reversals):
            return
        due = {Entry(rightful, "credits"): paid.credits} if rightful else {}
        if (owed := _as_kept(scene, key, rightful)) is None:
            owed = less(due, {Entry(paid.gang, "credits"): paid.credits})
        if owed != moved and (moved or held_to_the_wrong_side or won_since):
            what = f"The income of {battle.stake} in cycle {paid.cycle}, {counted(paid.credits, 'credit')}"
            has_it = next((entry.gang for entry, by in moved.items() if by > 0), 0) if moved else paid.gang
            went_to = gangs[has_it].name if has_it in gangs else "nobody"
            yield Consequence(key, f"{what}, went to {went_to}", less(owed, moved), rightful, paid.cycle)


def _in_peril(battle: Battle, effects: Amounts, gang: int, fighter: int) -> bool:
    """Whether a report leaves them critical or captive."""
    held = gang == battle.sides[0].gang and fighter in battle.captives
    moves = (by for entry, by in effects.items() if entry.subject == (gang, fighter) and entry.account in _PERILS)
    return held + sum(moves) > 0


def _losses(scene: Scene, change: Difference) -> Iterator[Consequence]:
    """Those whom the wrong report left critical or captive, and who have been lost or paid for since."""
    battle = change.original
    for id, fighter in sorted({(each.gang, each.fighter) for each in less(change.right, change.was) if each.fighter}):
        if not (gang := scene.game.gangs.get(id)):
            continue
        key = f"b{battle.id}g{id}f{fighter}"
        was, now = (_in_peril(battle, effects, id, fighter) for effects in (change.was, change.right))
        spared = _reversed_so_far(scene, key)
        if _as_kept(scene, key, now) == spared:
            continue
        if was and not now and not spared and _in_peril(battle, change.borne, id, fighter):
            yield from _loss(scene, change, key, gang, fighter)
        elif now and not was and spared:
            assert change.corrected.circumstances
            name = change.corrected.circumstances.gangs[id].fighters[fighter].name
            yield Consequence(key, f"What became of {name} of {gang.name} was taken back", less({}, spared), now)


def _loss(scene: Scene, change: Difference, key: str, gang: Gang, fighter: int) -> Iterator[Consequence]:
    """The fighter comes back only together with whatever was got for them, so that nothing exists twice."""
    record = gang.fighters.get(fighter) or next((gone for gone in gang.memory.departed if gone.id == fighter), None)
    if record is None:
        return
    lost = fighter not in gang.fighters and Entry(gang.id, LOST, fighter) not in change.right
    reversal, who = Amounts(), f"{record.name} of {gang.name}"
    if lost:
        mended = less(change.right, change.was).items()
        reversal = {e: by for e, by in mended if e.subject == (gang.id, fighter) and e not in change.wanted}
        reversal[Entry(gang.id, LOST, fighter)] = -1
    gainer = scene.game.gangs.get(proceeds.gang) if (proceeds := record.proceeds) else None
    # If the report now kills them, their own gang keeps their gear as its salvage.
    if proceeds and gainer and not (gainer is gang and Entry(gang.id, LOST, fighter) in change.right):
        reversal = less(reversal, {Entry(gainer.id, "credits"): proceeds.credits})
        for item in proceeds.gear:
            reversal = less(reversal, {Entry(gainer.id, "stash", 0, item.name): item.count})
        got = f"{gainer.name} got {_in_words(proceeds)}"
        text = f"{who} has been lost since, and {got}" if lost else f"{got} out of {who}"
        yield Consequence(key, text, reversal, verdict=False)
    elif lost:
        yield Consequence(key, f"{who} has been lost since", reversal, verdict=False)


def _in_words(proceeds: Proceeds) -> str:
    gear = [item_label(item.name, item.count) for item in proceeds.gear]
    return listed(gear) if gear else counted(proceeds.credits, "credit")
