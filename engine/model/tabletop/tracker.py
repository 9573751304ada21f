"""The round tracker is a list of marks. All else is counted from them, so taking back a tap is dropping its marks."""

from enum import StrEnum

from engine.model.story import Line
from engine.model.strict import Strict


class Deed(StrEnum):
    ROUND = "round"  # a round begins
    END_PHASE = "end"
    TEST = "test"  # dice that change nothing which the tracker counts
    OUT = "out"  # a fighter goes Out of Action
    FLED = "fled"
    GONE = "gone"  # a side has nobody left on the table
    TRAP = "trap"
    FRAG = "frag"
    APPEARED = "appeared"
    NO_ROOM = "noroom"
    WOUND = "wound"
    KILL = "kill"
    ESCAPED = "escaped"
    PLAY_ON = "playon"
    ENDED = "ended"
    HARVEST = "harvest"
    REINFORCED = "reinforced"


class Mark(Strict, omit_defaults=True):
    deed: Deed
    lines: list[Line] = []
    side: int = 0  # a position in Battle.sides
    fighter: int = 0  # 0 for one who is on no roster
    names: list[str] = []  # that fighter, or the cards drawn
    number: int = 0  # a trap marker
    round: int = 0
    tap: int = 0


class Tracker(Strict, omit_defaults=True):
    marks: list[Mark] = []
    taps: int = 0  # never goes down, so that a tap taken back is not mistaken for a later one
    peeked: list[int] = []  # trap markers that were looked at, and the tap then taken back
    tapped_at: int = 0

    @property
    def round(self) -> int:
        """0 before the battle begins."""
        return len(self.of(Deed.ROUND))

    def of(self, *deeds: Deed, side: int | None = None) -> list[Mark]:
        return [mark for mark in self.marks if mark.deed in deeds and side in (None, mark.side)]

    def has(self, *deeds: Deed, side: int | None = None) -> bool:
        return bool(self.of(*deeds, side=side))

    def last_tap(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.tap == self.marks[-1].tap]
