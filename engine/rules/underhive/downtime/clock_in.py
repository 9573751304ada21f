"""Clock In, and Overtime Pay."""

from engine.model.gang import Gang
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_credits
from engine.rules.underhive.heat import charge_heat


def clock_in(turn: Turn, gang: Gang, bonus: bool) -> None:
    wages = turn.roll(gang, "D3x10+60" if bonus else "D3x10+30", "clock in")
    add_credits(turn, gang, wages.total, "Overtime Pay" if bonus else "Wages", wages)
    if bonus:
        charge_heat(turn, gang, 1, "Overtime Pay")
    turn.headline(gang, f"{'Worked overtime' if bonus else 'Clocked in'} for {wages.total} credits.")
