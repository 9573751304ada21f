"""Fortify, and Set Traps. Either waits for the next Takeover that the gang defends."""

from engine.model.gang import Fortification, Gang
from engine.rules.kernel.turn import Turn


def already_fortified(gang: Gang, bonus: bool) -> bool:
    """Fortifying does not stack, though traps improve on plain walls."""
    return gang.fortification is Fortification.TRAPPED or (gang.fortification is Fortification.FORTIFIED and not bonus)


def fortify(turn: Turn, gang: Gang, bonus: bool) -> None:
    if already_fortified(gang, bonus):
        turn.tell(gang, "Checked the defences, which were ready already.", headline=True)
        return
    gang.fortification = Fortification.TRAPPED if bonus else Fortification.FORTIFIED
    gang.fortified_in = turn.game.cycle
    turn.tell(gang, f"Fortified{' and set traps' if bonus else ''} against the next Takeover.", headline=True)
