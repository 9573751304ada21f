"""A challenge to a Rescue Mission, and when a gang has had its chance of one."""

from engine.model.battle import BattleKind
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.post_battle.captives import captives_of


def held_captive(gang: Gang, captor: int) -> list[Fighter]:
    fighters = gang.fighters.values()
    return [each for each in fighters if each.captivity and each.captivity.captor == captor and not each.captivity.fate]


def rescue_is_on(scene: Scene, gang: int, captor: int) -> bool:
    battles = scene.game.battles.values()
    return any(each.kind is BattleKind.RESCUE and not each.over and each.gangs == [gang, captor] for each in battles)


def keep_safe(gang: Gang, captor: int) -> None:
    """Nobody is sold while a rescue is on."""
    for fighter in held_captive(gang, captor):
        if fighter.captivity:
            fighter.captivity.rescue_spent = False


def _passed_over(fighter: Fighter) -> str:
    return f"passed over the rescue of {fighter.id}"


def rescuable(scene: Scene, gang: Gang) -> list[Fighter]:
    """The captives whom this cycle's challenge could be for. One who was taken in this cycle has until the next."""
    held = (fighter for rival in scene.rivals(gang) for fighter in held_captive(gang, rival.id))
    return [fighter for fighter in held if fighter.captivity and fighter.captivity.rescue_from < scene.game.cycle]


def note_choice(turn: Turn, gang: Gang, rescuing_from: int = 0) -> None:
    """The player has made up their mind about a challenge. Silence never costs a gang its chance of a rescue."""
    gang.used += [mark for mark in map(_passed_over, rescuable(turn, gang)) if mark not in gang.used]
    chosen = set(map(_passed_over, held_captive(gang, rescuing_from)))
    gang.used = [mark for mark in gang.used if mark not in chosen]


def spend_chances(turn: Turn) -> None:
    """As a cycle ends, captives whose gang chose to do something else may be dealt with."""
    for captor in turn.playing():
        for owner, fighter, held in captives_of(turn, captor):
            passed = _passed_over(fighter) in owner.used and held.rescue_from < turn.game.cycle
            if passed and not (held.rescue_spent or rescue_is_on(turn, owner.id, captor.id)):
                held.rescue_spent = True
                turn.tell(owner, f"was not rescued, so {captor.name} may now deal with them.", lead=fighter.name)
