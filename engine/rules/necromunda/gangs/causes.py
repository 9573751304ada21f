"""What caused a fighter's Recovery or Convalescence. Neither stacks, so a correction ends one with its last cause."""

from typing import Literal

from engine.model.fighter import Fighter

Condition = Literal["recovery_until", "convalescing"]  # its field in `Fighter`

SOME_BATTLE = -1  # the cause of one that a correction gave, or that was stored without any


def causes_of(fighter: Fighter, condition: Condition) -> list[int]:
    return fighter.causes.get(condition, [SOME_BATTLE]) if getattr(fighter, condition) else []


def bring_on(fighter: Fighter, condition: Condition, value: int, cause: int) -> None:
    """A longer Recovery replaces a shorter one, and a shorter one changes nothing."""
    if value >= getattr(fighter, condition):
        known = causes_of(fighter, condition) if value == getattr(fighter, condition) else []
        if cause == SOME_BATTLE or cause not in known:
            fighter.causes = fighter.causes | {condition: [*known, cause]}
        setattr(fighter, condition, value)


def amend_causes(fighter: Fighter, condition: Condition, value: int, battle: int, amount: int) -> None:
    """Add causes for a corrected battle or, with a negative amount, take that battle's away."""
    for _ in range(abs(amount)):
        left = list(causes_of(fighter, condition))
        if amount > 0:
            bring_on(fighter, condition, value, SOME_BATTLE)
        elif getattr(fighter, condition) == value and {battle, SOME_BATTLE} & {*left}:
            left.remove(battle if battle in left else SOME_BATTLE)
            fighter.causes = fighter.causes | {condition: left}
            setattr(fighter, condition, value if left else type(value)())
