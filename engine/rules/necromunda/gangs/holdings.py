"""What a gang holds, and the reputation that comes with it."""

from engine.model.gang import Gang
from engine.model.gang_types import GangType, GangTypes
from engine.model.invented_tables import is_invented
from engine.model.territory import Territory
from engine.model.territory_cards import Boon, TerritoryCards, boon_of
from engine.rules.kernel.scene import Scene


def type_of(scene: Scene, gang: Gang) -> GangType:
    return scene.tables.of(GangTypes).named(gang.type)


def held_by(scene: Scene, gang: Gang) -> list[Territory]:
    return [territory for territory in scene.game.territories.values() if territory.holder == gang.id]


def all_holdings(scene: Scene) -> dict[int, list[Territory]]:
    """What every gang holds, in one pass."""
    held: dict[int, list[Territory]] = {gang: [] for gang in scene.game.gangs}
    for territory in scene.game.territories.values():
        held.setdefault(territory.holder, []).append(territory)
    return held


def boon_for(scene: Scene, territory: Territory, gang: Gang) -> Boon:
    """What this territory gives this gang."""
    if is_invented(territory.card):
        return scene.tables.of(TerritoryCards).card(territory.card).boon
    return boon_of(territory.card, gang.type, gang.alignment)


def held_reputation(scene: Scene, gang: Gang, held: list[Territory] | None = None) -> int:
    return sum([boon_for(scene, each, gang).reputation for each in (held_by(scene, gang) if held is None else held)])


def reputation_of(scene: Scene, gang: Gang, held: list[Territory] | None = None) -> int:
    return max(1, gang.earned_reputation + held_reputation(scene, gang, held))
