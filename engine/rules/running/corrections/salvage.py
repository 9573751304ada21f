"""A fighter whom a correction kills may have parted with their gear since. It must not then reach the stash twice."""

from collections import Counter

from engine.model.battle import Battle
from engine.model.fighter import Fighter, Item
from engine.model.gang import Gang
from engine.rules.kernel.scene import Scene
from engine.rules.running.corrections.postings import LOST, Amounts, Entry


def _counted(gear: list[Item]) -> Counter[str]:
    return sum((Counter({item.name: item.count}) for item in gear), Counter())


def _parted_with(gang: Gang, entered: Fighter, *, fell_here: bool) -> Counter[str]:
    gone = next((gone for gone in reversed(gang.memory.departed) if gone.id == entered.id), None)
    last_seen = gang.fighters.get(entered.id) or (gone and gone.fighter) or entered
    handed_in = gone.proceeds.gear if gone and gone.proceeds and not fell_here else []
    return _counted(entered.gear) - (_counted(last_seen.gear) - _counted(handed_in))


def salvaged_already(scene: Scene, corrected: Battle, right: Amounts, borne: Amounts, wanted: Amounts) -> Amounts:
    """The part of what is wanted for the stashes that the dead no longer had to leave."""
    parted = Counter[Entry]()
    for id in corrected.applied.keys() & scene.game.gangs.keys():
        for entered in (change.before for change in corrected.applied[id].fighters if change.after is None):
            gear = _parted_with(scene.game.gangs[id], entered, fell_here=Entry(id, LOST, entered.id) in borne)
            parted.update({Entry(id, "stash", 0, name): count for name, count in gear.items()})
    due = {entry: max(0, right.get(entry, 0) - count - borne.get(entry, 0)) for entry, count in parted.items()}
    return {entry: wanted[entry] - most for entry, most in due.items() if wanted.get(entry, 0) > most}
