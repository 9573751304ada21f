"""Recovery, Convalescence, a Critical Injury, and capture with its chance of escape."""

from engine.model import effects as fx
from engine.model.dice import Roll
from engine.model.effects import Subject
from engine.model.fighter import Captivity, Fighter
from engine.model.gang import Gang
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import fighters
from engine.rules.necromunda.gangs.causes import bring_on
from engine.rules.necromunda.tables.protective_gear import escape_tool, lose_gear

_ESCAPES_ON = 4


def try_to_escape(turn: Turn, gang: Gang | None, modifier: int) -> tuple[Roll, bool]:
    roll = turn.roll(gang, "D6", "escape", modifier)
    return roll, roll.total >= _ESCAPES_ON or roll.faces == (6,)


def put_in_condition(turn: Turn, gang: Gang, fighter: Fighter, effect: fx.Condition, subject: Subject) -> None:
    if effect.state == "recovery":
        fighters.send_to_recovery(turn, gang, fighter)
    elif effect.state == "critical":
        fighter.critical = True
    elif effect.state == "captured" and fighter.captivity:
        turn.tell(gang, "was a captive already, so that changes nothing.", lead=fighter.name)
    elif effect.state == "captured" and (captor := turn.game.gangs.get(subject.enemy)):
        tool, bonus = escape_tool(turn, fighter)
        roll, escapes = try_to_escape(turn, gang, subject.escape_modifier + bonus)
        if escapes:
            bring_on(fighter, "convalescing", True, turn.settling)
            turn.tell(gang, "slips away, and convalesces.", roll, lead=fighter.name)
            if tool:
                lose_gear(turn, gang, fighter, tool)
        else:
            # A captive taken after the actions has missed this cycle's rescues.
            fighter.captivity = Captivity(captor.id, turn.game.cycle + turn.game.past_actions(gang.id))
            turn.tell(gang, f"is now held by {captor.name}.", roll, lead=fighter.name, headline=True)
    else:
        bring_on(fighter, "convalescing", True, turn.settling)
        if effect.state == "captured":
            turn.tell(gang, "has nobody to take them captive, and convalesces.", lead=fighter.name)
