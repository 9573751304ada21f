"""Lie Low, and No Witnesses. Both touch only the Heat that a gang has now, never what it will be billed."""

from engine.model.gang import Gang
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_reputation
from engine.rules.underhive.heat import add_heat


def lie_low(turn: Turn, gang: Gang, bonus: bool) -> None:
    before = gang.heat
    cooling = turn.roll(gang, 3 if bonus else "D3", "lie low")
    add_heat(turn, gang, -cooling.total, "Lying low", cooling)
    gain = ""
    if bonus:
        fear = turn.roll(gang, "D3", "no witnesses")
        add_reputation(turn, gang, fear.total, "No Witnesses", fear)
        gain = f" and gained {fear.total} reputation"
    turn.headline(gang, f"Lay low: lost {before - gang.heat or 'no'} Heat{gain}.")
