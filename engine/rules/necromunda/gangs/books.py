"""Changing a gang's credits, reputation, stash and notes. Each change leaves a line that explains it."""

from engine.model.dice import Roll
from engine.model.fighter import Item
from engine.model.gang import Gang, Note
from engine.model.limits import MAX_NUMBER, MAX_STASH_ENTRIES
from engine.model.names import fold
from engine.model.refusal import Refusal
from engine.model.story import Change
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.holdings import held_reputation, reputation_of
from engine.rules.necromunda.gangs.wares import ware_named

CREDITS = "Credits"
REPUTATION = "Reputation"
_MOST_NOTES = 30


def add_credits(turn: Turn, gang: Gang, amount: int, why: str, roll: Roll | None = None) -> None:
    """A loss takes what there is, and no more."""
    before = gang.credits
    gang.credits = max(0, before + amount)
    turn.tell(gang, why, roll, change=Change(CREDITS, before, gang.credits))


def spend(turn: Turn, gang: Gang, amount: int, why: str, roll: Roll | None = None) -> None:
    if reason := cannot_afford(gang, amount):
        raise Refusal(reason)
    add_credits(turn, gang, -amount, why, roll)


def cannot_afford(gang: Gang, amount: int) -> str:
    return f"That costs {amount:,} credits, and {gang.name} has {gang.credits:,}." if amount > gang.credits else ""


def add_reputation(turn: Turn, gang: Gang, amount: int, why: str, roll: Roll | None = None) -> None:
    """A loss comes off the total, held reputation included, and stops at 1."""
    before = reputation_of(turn, gang)
    after = max(1, before + amount)
    gang.earned_reputation = after - held_reputation(turn, gang)
    turn.tell(gang, why, roll, change=Change(REPUTATION, before, after))


def add_resource(turn: Turn, gang: Gang, name: str, amount: int, why: str, roll: Roll | None = None) -> None:
    """A loss takes what there is, and no more."""
    before = gang.resources.pop(name, 0)
    if after := min(max(0, before + amount), MAX_NUMBER):
        gang.resources[name] = after
    turn.tell(gang, why, roll, change=Change(name, before, after))


def resources_of(scene: Scene, gang: Gang) -> dict[str, int]:
    """How much it has of each resource that is in play."""
    return {name: gang.resources.get(name, 0) for name in scene.game.inventions.resources}


def item_named(scene: Scene, name: str, count: int = 1) -> Item:
    """An item at its list price, or of no known value when the Trading Post does not list it."""
    ware = ware_named(scene, name)
    if ware is None:
        return Item(name, count=count)
    return Item(ware.name, 0 if ware.bound else ware.cost, count, bound=ware.bound)


def stashed(gang: Gang, name: str) -> Item | None:
    return next((item for item in gang.stash if fold(item.name) == fold(name)), None)


def _like(gang: Gang, item: Item) -> Item | None:
    traits = (item.name, item.value, item.paid, item.bound)
    return next((held for held in gang.stash if (held.name, held.value, held.paid, held.bound) == traits), None)


def stash_is_full(gang: Gang, item: Item) -> str:
    full = len(gang.stash) >= MAX_STASH_ENTRIES and not _like(gang, item)
    return f"A stash holds {MAX_STASH_ENTRIES} different entries at most. Sell something first." if full else ""


def stash(gang: Gang, item: Item) -> None:
    """Loot is never turned away, so a purchase must check `stash_is_full` first."""
    if held := _like(gang, item):
        held.count += item.count
    else:
        gang.stash.append(Item(item.name, item.value, item.count, item.paid, item.bound))


def unstash(gang: Gang, held: Item, count: int = 1) -> Item:
    """Take some of a stash entry out."""
    held.count -= count
    gang.stash = [item for item in gang.stash if item.count > 0]
    return Item(held.name, held.value, count, held.paid, held.bound)


def gain_item(turn: Turn, gang: Gang, name: str, count: int = 1, roll: Roll | None = None) -> None:
    item = item_named(turn, name, count)
    stash(gang, item)
    turn.tell(gang, f"To the stash: {item.name}{f' × {count}' if count > 1 else ''}", roll)


def end_of_this_cycle(scene: Scene, gang: Gang) -> int:
    """A gift "for this cycle" lasts through the next one if the gang's own action is spent, by Develop or otherwise."""
    return scene.game.cycle + (scene.game.past_actions(gang.id) or bool(gang.developed_with))


def keep_note(
    turn: Turn, gang: Gang, text: str, roll: Roll | None = None, *, for_a_cycle: bool = False, at_table: bool = False
) -> None:
    until = end_of_this_cycle(turn, gang) if for_a_cycle else 0
    add_note(turn, gang, Note(text, turn.game.cycle, until, at_table), roll)


def add_note(turn: Turn, gang: Gang, note: Note, roll: Roll | None = None) -> None:
    gang.notes = [*gang.notes[1 - _MOST_NOTES :], note]
    turn.tell(gang, note.text, roll)
