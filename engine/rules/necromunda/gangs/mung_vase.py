"""A Mung Vase sits in the stash and impresses hired guns, who may steal it. Only the Leader knows where it is kept."""

from engine.model.fighter import Item
from engine.model.gang import Gang
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_credits, stashed, unstash

VASE = "Mung Vase"
_LOWEST_FEE = 10


def lose_the_vase(turn: Turn, gang: Gang, how: str) -> None:
    if vase := stashed(gang, VASE):
        unstash(gang, vase)
        turn.tell(gang, how, lead=f"The {VASE}")


def show_the_vase(turn: Turn, gang: Gang, gun: Item) -> None:
    roll, fee = turn.roll(gang, "D6x10", "vase discount"), gun.paid or 0
    gun.paid = min(fee, max(_LOWEST_FEE, fee - roll.total))
    add_credits(turn, gang, fee - gun.paid, f"{gun.name} is impressed by the {VASE}", roll)


def risk_the_vase(turn: Turn, gang: Gang) -> None:
    """After a battle for which it was shown."""
    roll = turn.roll(gang, "D6", "vase theft")
    turn.tell(gang, f"The hired gun eyes the {VASE}.", roll)
    if roll.total == 1:
        lose_the_vase(turn, gang, "is stolen.")
