"""A crew waits in its gang's secrets until every crew is in. Then it moves to its side, and into the draft report."""

from engine.model.battle import Battle, Side
from engine.model.crew import Crew
from engine.model.gang import Gang
from engine.model.names import listed
from engine.model.tabletop.tracker import Deed
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.sides import gang_sides
from engine.rules.necromunda.gangs.fighters import picked


def is_in(battle: Battle, gang: Gang) -> bool:
    """Everyone may know this much."""
    return battle.side_of(gang.id).crew is not None or battle.id in gang.secrets.crews


def crew_seen(scene: Scene, battle: Battle, gang: Gang) -> Crew | None:
    """The gang's crew, if the person looking may see it."""
    secret = gang.secrets.crews.get(battle.id) if scene.sees_secrets_of(gang) else None
    return battle.side_of(gang.id).crew or secret


def hand_in(turn: Turn, battle: Battle, gang: Gang, crew: Crew) -> None:
    """Only a gang's first crew is logged, so nobody learns that it has changed its mind."""
    if not is_in(battle, gang):
        turn.tell(gang, f"has its crew in for {battle.title}.", lead=gang.name)
    gang.secrets.crews[battle.id] = crew
    if all(is_in(battle, each) for _, each in gang_sides(turn, battle)):
        for _, each in gang_sides(turn, battle):
            if battle.id in each.secrets.crews:
                reveal(turn, battle, each)


def reveal(turn: Turn, battle: Battle, gang: Gang) -> None:
    side = battle.side_of(gang.id)
    side.crew = gang.secrets.crews.pop(battle.id)
    publish(turn, battle, side, gang, side.crew)


def publish(turn: Turn, battle: Battle, side: Side, gang: Gang, crew: Crew) -> None:
    fighters = picked(gang, crew.fighters)
    turn.tell(gang, f"fields {listed(f.name for f in fighters) if fighters else 'its crew'}.", lead=gang.name)
    if gang.fighters and not battle.played:
        side.report.crew = [*crew.fighters, *arrived(battle, side)]


def arrived(battle: Battle, side: Side) -> list[int]:
    """The reinforcements that the tracker has dealt."""
    return [mark.fighter for mark in battle.tracker.of(Deed.ARRIVED) if battle.sides[mark.side] is side]


def forget_crews(turn: Turn, battle: Battle) -> None:
    """Crews belong to one scenario, one pair of gangs and one evening."""
    for side, gang in gang_sides(turn, battle):
        gang.secrets.crews.pop(battle.id, None)
        if side.crew and not (battle.played or battle.result):
            side.report.crew = None
        side.crew = side.places = None
