"""What a campaign's inventions say on a battle's card, and do when it is settled."""

from msgspec.structs import replace

from engine.model.battle import Battle, Side
from engine.model.gang import Gang
from engine.model.invented_tables import card_key
from engine.model.inventions import (
    AFTER_A_BATTLE,
    HouseRule,
    InventedEvent,
    InventedItem,
    InventedResource,
    InventedScenario,
    InventedTerritory,
    Invention,
    Inventions,
    Occasion,
)
from engine.model.names import fold
from engine.model.story import Line
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.sides import event_name, gang_sides, won
from engine.rules.necromunda.gangs.influences import house_rules_for, invented_events, is_bound_by


def _scenario(scene: Scene, battle: Battle) -> list[InventedScenario]:
    return [each for each in scene.game.inventions.live(InventedScenario) if each.name == battle.scenario]


def rules_for_the_table(scene: Scene, battle: Battle) -> list[Line]:
    """A rule that is not for every gang in the battle says whom it is for."""
    inventions, gangs = scene.game.inventions, [gang for _, gang in gang_sides(scene, battle)]
    if not (inventions.made and gangs):
        return []
    in_force: list[tuple[Invention, list[Gang]]] = [(each, gangs) for each in _scenario(scene, battle)]
    events = () if battle.underhells else invented_events(scene)
    in_force += ((event, [gang for gang in gangs if event.touches(gang.id)]) for event in events)
    in_force += ((rule, [gang for gang in gangs if is_bound_by(gang, rule)]) for rule in inventions.live(HouseRule))
    in_force += ((resource, gangs) for resource in inventions.live(InventedResource))
    in_force += ((item, [gang for gang in gangs if _carries(gang, item)]) for item in inventions.live(InventedItem))
    return [
        Line(each.at_table, lead=f"{each.name}{'' if bound == gangs else f' ({_names(bound)})'}:")
        for each, bound in in_force
        if each.at_table and bound
    ]


def _names(gangs: list[Gang]) -> str:
    return ", ".join(gang.name for gang in gangs)


def _carries(gang: Gang, item: InventedItem) -> bool:
    return any(fold(held.name) == fold(item.name) for fighter in gang.fighters.values() for held in fighter.gear)


def due_after(scene: Scene, battle: Battle, side: Side, gang: Gang) -> list[Invention]:
    """The inventions whose effects this gang has earned."""
    due: list[Invention] = [*house_rules_for(scene, gang, Occasion.BOTH)]
    if won(battle, side):
        return [*due, *house_rules_for(scene, gang, Occasion.WINNER), *_scenario(scene, battle)]
    return [*due, *house_rules_for(scene, gang, Occasion.LOSER)] if battle.result and battle.result.winners else due


def bearing_on(scene: Scene, battle: Battle) -> Inventions:
    """The inventions that settling this battle can depend on, less their words."""
    cards = {each.card for each in scene.game.territories.values() if each.holder in battle.gangs}

    def bears(each: Invention) -> bool:
        match each:
            case HouseRule():
                return each.when in AFTER_A_BATTLE and not each.retired
            case InventedTerritory():
                return card_key(each) in cards
            case InventedEvent():
                return each.name == event_name(scene, battle)
        return isinstance(each, InventedScenario) and each.name == battle.scenario

    return Inventions(tuple(replace(each, story="", at_table="") for each in scene.game.inventions.made if bears(each)))


def as_it_was(today: Inventions, then: Inventions) -> Inventions:
    """A house rule that is newer than a battle never touches it. A correction may still name a newer scenario."""
    inventions = Inventions(tuple(each for each in today.made if not isinstance(each, HouseRule)))
    for each in then.made:
        inventions = inventions.including(each)
    return inventions
