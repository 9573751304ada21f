"""What the crews are worth, and what the battle card says of them."""

from engine.model.battle import Battle, Side
from engine.model.crew import Crew
from engine.model.fighter import Item
from engine.model.gang import Gang
from engine.model.names import counted, listed
from engine.model.story import Line, Lines
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.crews.rules import crew_rule
from engine.rules.necromunda.battle.crews.secrecy import arrived, is_in
from engine.rules.necromunda.battle.sides import gang_sides
from engine.rules.necromunda.gangs.fighters import picked

_CREDITS_A_CARD = 100


def hired_guns(side: Side) -> list[Item]:
    """Each with the value of them all."""
    return [*side.hired, *([side.free_scum] if side.free_scum and side.free_scum.value else [])]


def crew_value(side: Side, gang: Gang, crew: Crew) -> int:
    own = sum(fighter.cost for fighter in picked(gang, crew.fighters))
    return own + crew.stated_value + sum(gun.value for gun in hired_guns(side))


def extra_tactics(scene: Scene, battle: Battle, gang: Gang) -> int:
    """0 until both crews are revealed. The supplements have no such cards."""
    values = {each.id: crew_value(side, each, side.crew) for side, each in gang_sides(scene, battle) if side.crew}
    if battle.gateway or len(values) != len(battle.sides):
        return 0
    return (max(values.values()) - values[gang.id]) // _CREDITS_A_CARD


def crew_lines(scene: Scene, battle: Battle, gang: Gang, crew: Crew) -> Lines:
    side = battle.side_of(gang.id)
    names = [fighter.name for fighter in picked(gang, crew.fighters)] + [gun.name for gun in hired_guns(side)]
    lines: Lines = [
        Line(listed(names), lead="Sentries:" if crew_rule(scene, battle, side).sentries else "Crew:") if names else "",
        Line(f"{crew_value(side, gang, crew):,}", lead="Crew value:"),
    ]
    if extra := extra_tactics(scene, battle, gang):
        lines.append(Line(f"{counted(extra, 'card')}, at random", lead="Extra tactics:"))
    for lead, fighters in (("Set aside:", crew.set_aside), ("Reinforced by:", arrived(battle, side))):
        if fighters:
            lines.append(Line(listed(fighter.name for fighter in picked(gang, fighters)), lead=lead))
    return lines


def public_crew_lines(scene: Scene, battle: Battle, side: Side, gang: Gang) -> Lines:
    lines: Lines = [*side.places.lines] if side.places else []
    if crew_rule(scene, battle, side).home_turf:
        lines.append(Line("Bottle checks use the lower of two dice, and Rally tests get +1.", lead="Home turf:"))
    if side.crew:
        lines += crew_lines(scene, battle, gang, side.crew)
    elif is_in(battle, gang):
        lines.append(Line("in, and secret until every crew is", lead="Crew:"))
    return lines
