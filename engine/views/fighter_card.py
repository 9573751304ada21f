"""Finding the fighter that /fighter show means, in any gang."""

from collections import Counter

from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.names import find, fold
from engine.model.refusal import Refusal
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.fighter_cards import FighterCards


def fighters_by_name(scene: Scene) -> dict[str, tuple[Gang, Fighter]]:
    """The actor's own come first. A rival's fighter who shares a name is told apart by their gang's."""
    own = scene.gang_if_any()
    gangs = sorted(scene.game.gangs.values(), key=lambda gang: gang is not own)
    everyone = [(gang, fighter) for gang in gangs for fighter in gang.fighters.values()]
    uses = Counter(fold(fighter.name) for _, fighter in everyone)
    return {
        fighter.name if gang is own or uses[fold(fighter.name)] == 1 else f"{fighter.name} ({gang.name})": (
            gang,
            fighter,
        )
        for gang, fighter in everyone
    }


def fighter_ref(scene: Scene, name: str = "") -> tuple[str, list[str]]:
    """The prompt and path of a fighter's card or, with no name, of the actor's own list."""
    if not name:
        return FighterCards(str(scene.acting_gang().id)).ref, []
    if not (fighters := fighters_by_name(scene)):
        raise Refusal("No gang here has a roster yet.")
    for gang, fighter in fighters.values():  # a gang's name may follow any fighter's
        if fold(name) == fold(f"{fighter.name} ({gang.name})"):
            return FighterCards(str(gang.id)).ref, [str(fighter.id)]
    gang, fighter = fighters[find(name, fighters, str, "fighter")]
    return FighterCards(str(gang.id)).ref, [str(fighter.id)]
