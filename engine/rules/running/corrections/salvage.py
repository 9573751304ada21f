"""A fighter whom a correction kills may have parted with their gear since. It must not then reach the stash twice."""

from collections import Counter

from engine.model.battle import Battle
from engine.model.gang import Gang
from engine.readers.cells import item_counts
from engine.rules.kernel.scene import Scene
from engine.rules.running.corrections.postings import LOST, Amounts, Entry, summed


def _still_has(gang: Gang, fighter: int, *, fell_here: bool) -> Counter[str] | None:
    """Their gear now or as they left, less what their leaving put in the stash. None if they are forgotten."""
    gone = next((gone for gone in reversed(gang.memory.departed) if gone.id == fighter), None)
    last_seen = gang.fighters.get(fighter) or (gone and gone.fighter)
    handed_in = gone.proceeds.gear if gone and gone.proceeds and gone.proceeds.gang == gang.id and not fell_here else []
    return Counter(item_counts(last_seen.gear)) - Counter(item_counts(handed_in)) if last_seen else None


def with_true_salvage(scene: Scene, corrected: Battle, right: Amounts, borne: Amounts, wanted: Amounts) -> Amounts:
    """What is wanted, with each stash getting only what that gang's dead still had between them."""
    parted = Counter[Entry]()
    concerned = {entry.gang for entry in wanted if entry.account in (LOST, "stash")}
    for id in sorted(concerned & corrected.applied.keys() & scene.game.gangs.keys()):
        for dead in (change.before for change in corrected.applied[id].fighters if change.after is None):
            entered = item_counts(dead.gear)
            left = _still_has(scene.game.gangs[id], dead.id, fell_here=Entry(id, LOST, dead.id) in borne)
            for gear, sign in ((entered, 1), (entered if left is None else left, -1)):
                parted.update({Entry(id, "stash", 0, name): sign * count for name, count in gear.items()})
    due = {entry: max(0, right[entry] - max(0, count)) for entry, count in parted.items() if right.get(entry, 0) > 0}
    return summed(wanted | {entry: count - borne.get(entry, 0) for entry, count in due.items()})
