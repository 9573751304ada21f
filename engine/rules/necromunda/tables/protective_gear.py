"""Gear that softens a lasting injury: bionics take the blow, and a hidden blade cuts a captive free."""

from msgspec.structs import replace

from engine.model.catalogues import Skills, Wares
from engine.model.fighter import Fighter, Item
from engine.model.gang import Gang
from engine.model.names import fold
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.abilities import carried
from engine.rules.necromunda.gangs.fighters import change_stat, remove_fighter
from engine.rules.necromunda.gangs.wares import bionic_named
from engine.rules.necromunda.roster_sync.baselines import change_cost

_BIONIC_IS_HIT_ON = 4
_GRAFT = "Grafted Bionic"


def lose_gear(turn: Turn, gang: Gang, fighter: Fighter, item: Item) -> None:
    """One of an entry, with its share of the fighter's cost."""
    left = [replace(item, count=item.count - 1)] if item.count > 1 else []
    place = fighter.gear.index(item)
    fighter.gear[place : place + 1] = left
    change_cost(gang, fighter, -item.value)
    turn.tell(gang, f"loses their {item.name}.", lead=fighter.name)


def escape_tool(scene: Scene, fighter: Fighter) -> tuple[Item | None, int]:
    """What they carry that helps a captive to escape, and by how much."""
    bonuses = {fold(name): bonus for name, bonus in scene.tables.of(Skills).escape_bonus.items()}
    tools = ((item, bonuses[fold(item.name)]) for item in fighter.gear if fold(item.name) in bonuses)
    return next(tools, (None, 0))


def armour_grafts_a_bionic(turn: Turn, gang: Gang, fighter: Fighter, injury: str) -> bool:
    """Whether the fighter's armour turns this injury into a bionic, which improves nothing and cannot be wrecked."""
    grafter = turn.tables.of(Skills).grafter
    mendable = any(bionic.mends == injury for bionic in turn.tables.of(Wares).bionics.values())
    if not (mendable and carried(fighter, grafter.name)):
        return False
    graft = f"{_GRAFT} ({injury})"
    mended = [bionic.mends for item in fighter.gear if (bionic := bionic_named(item.name))]
    if carried(fighter, graft) or injury in mended:
        turn.tell(gang, "has a bionic there already, so the injury is ignored.", lead=fighter.name)
        return True
    fighter.gear.append(Item(graft))
    turn.tell(gang, f"gains a bionic from their {grafter.name}, instead of the injury.", lead=fighter.name)
    if len(mended) + sum(item.name.startswith(_GRAFT) for item in fighter.gear) >= grafter.most:
        remove_fighter(turn, gang, fighter, "is more machine than not, and walks off into the dark", dead=False)
    return True


def bionic_takes_the_blow(turn: Turn, gang: Gang, fighter: Fighter, injury: str) -> bool:
    """Whether a fresh injury to a replaced part is ignored. A wrecked bionic brings the old injury back as well."""
    fitted = ((item, bionic_named(item.name)) for item in fighter.gear)
    item, bionic = next(((item, kind) for item, kind in fitted if kind and kind.mends == injury), (None, None))
    if not item or not bionic:
        return False
    where = turn.roll(gang, "D6", "bionic hit")
    if where.total < _BIONIC_IS_HIT_ON:
        turn.tell(gang, f"is hit where their {item.name} is no help.", where, lead=fighter.name)
        return False
    turn.tell(gang, f"takes the blow on their {item.name}.", where, lead=fighter.name)
    damage = turn.roll(gang, "D6", "bionic damage")
    if damage.total > 1:
        turn.tell(gang, "It is only dented, so the injury is ignored.", damage)
        return True
    turn.tell(gang, "It is wrecked, so the old injury is back as well as the new.", damage)
    lose_gear(turn, gang, fighter, item)
    if injury not in fighter.injuries:  # a roster app goes on listing a mended one
        fighter.injuries.append(injury)
    for stat in bionic.restored_by(item.name):
        change_stat(turn, gang, fighter, stat, -1)
    return False
