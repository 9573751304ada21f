"""Heat: deeds are billed in the next Initiative Phase, and too much at a cycle's end brings a raid."""

from engine.model.bends import Bend
from engine.model.dice import Roll
from engine.model.gang import Gang, HeatCharge
from engine.model.story import Change
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.holdings import reputation_of
from engine.rules.necromunda.gangs.influences import bend_value, bender

HEAT = "Heat"
SAFE_HEAT = 10
REPUTATION_PER_HEAT = 5


def add_heat(turn: Turn, gang: Gang, amount: int, why: str, roll: Roll | None = None) -> None:
    """Change current Heat. The cycle's event scales a gain, and never a reduction."""
    if amount > 0 and (source := bender(turn, gang, Bend.HEAT_PERCENT)):
        percent = source.bends[Bend.HEAT_PERCENT]
        amount, why = amount * percent // 100, why + _scaled(percent)
    set_heat(turn, gang, gang.heat + amount, why, roll)


def set_heat(turn: Turn, gang: Gang, heat: int, why: str, roll: Roll | None = None) -> None:
    before, gang.heat = gang.heat, max(0, heat)
    turn.tell(gang, why, roll, change=Change(HEAT, before, gang.heat))


def charge_heat(turn: Turn, gang: Gang, amount: str | int, why: str) -> None:
    """Note a deed for the next Initiative Phase's bill."""
    percent = bend_value(turn, gang, Bend.HEAT_PERCENT, 100)
    if percent:
        gang.heat_due.append(HeatCharge(why, str(amount), percent))
        turn.tell(gang, f"{why}: +{amount} Heat next cycle{_scaled(percent)}.")


def bill_heat(turn: Turn, gang: Gang) -> None:
    """Call this before the new event is drawn: the last cycle's event scales the reputation part too."""
    for charge in gang.heat_due:
        roll = turn.roll(gang, charge.amount, "heat bill")
        set_heat(turn, gang, gang.heat + roll.total * charge.percent // 100, charge.why + _scaled(charge.percent), roll)
    gang.heat_due = []
    reputation = reputation_of(turn, gang)
    if reputation >= REPUTATION_PER_HEAT:
        add_heat(turn, gang, reputation // REPUTATION_PER_HEAT, f"A reputation of {reputation} draws notice")


def _scaled(percent: int) -> str:
    return {100: "", 200: " (doubled)", 0: " (nobody is watching)"}.get(percent, f" (at {percent}%)")
