"""A die for each fighter, where only a 1 matters."""

from engine.model.dice import Roll
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.rules.kernel.turn import Turn


def single_out(turn: Turn, gang: Gang, fighters: list[Fighter], die: str, purpose: str) -> tuple[Roll, list[Fighter]]:
    """All the dice as one roll to show, and the fighters who rolled a 1."""
    faces = tuple(turn.roll(gang, die, purpose).total for _ in fighters)
    unlucky = [fighter for fighter, face in zip(fighters, faces, strict=True) if face == 1]
    return Roll(len(unlucky), faces, f"{die} each: {' '.join(map(str, faces))}" if faces else ""), unlucky
