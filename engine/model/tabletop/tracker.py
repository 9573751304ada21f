"""The round tracker is a list of marks. A tap only adds marks, and each keeps what it replaced in the battle."""

from enum import StrEnum

from engine.model.story import Line
from engine.model.strict import Strict
from engine.model.tabletop.horrors import Horror
from engine.model.tabletop.underhells import Underhells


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
    ALARM = "alarm"
    ARRIVED = "arrived"  # a fighter comes as a reinforcement
    CREW = "crew"  # a side's starting crew is set
    LIMIT = "limit"  # the crew limit is changed
    FORCE = "force"  # the Malstrain are built or deployed
    NAMED = "named"  # a one-off game's casualty is given a name
    HORROR = "horror"  # one is added, changed or left out
    SEAT = "seat"  # someone joins the game, or the Malstrain's seat is freed


ARRANGING = (Deed.HORROR, Deed.SEAT)  # taps that play no part of the battle


class Replaced(Strict, frozen=True, omit_defaults=True):
    """The battle's values before a mark changed them, for taking it back. None means an unanswered question."""

    number: int | None = None  # a starting crew, the crew limit, or the count of crystals
    fighters: tuple[int, ...] | None = None  # the side's casualties, or those who had wounded the Horror
    killers: dict[int, list[int]] = {}  # of the Horror, by side
    winners: tuple[int, ...] | None = None
    forfeit: bool = False
    force: Underhells | None = None
    horror: Horror | None = None
    wounders: dict[int, list[int]] = {}  # of a Horror that is left out, by side
    guests: tuple[int, ...] = ()


class Mark(Strict, omit_defaults=True):
    deed: Deed
    lines: list[Line] = []
    side: int = 0  # a position in Battle.sides
    fighter: int = 0  # 0 for one who is on no roster
    names: list[str] = []  # that fighter, or the cards drawn
    number: int = 0  # a trap marker, a crew's size, or the tap whose casualty is named
    round: int = 0
    tap: int = 0
    force: Underhells | None = None
    left_behind: bool = False  # in a one-off game: to be taken captive, or not, once the result is known
    replaced: Replaced | None = None
    horror: Horror | None = None
    guests: tuple[int, ...] = ()


class Tracker(Strict, omit_defaults=True):
    marks: list[Mark] = []
    taps: int = 0  # never goes down, so that a tap taken back is not mistaken for a later one
    peeked: list[int] = []  # trap markers that were looked at, and the tap then taken back
    tapped_at: int = 0
    taken_back: str = ""  # what the last tap took back, if that is what it did
    arranging_taps: int = 0  # among `taps`

    @property
    def has_played(self) -> bool:
        """Whether any tap has played part of the battle. One that was taken back counts, as its dice were seen."""
        return self.taps > self.arranging_taps

    def count_tap(self, marks: list[Mark]) -> None:
        """Count the tap that has just added these marks, or taken them off."""
        self.taps += 1
        self.arranging_taps += any(mark.deed in ARRANGING for mark in marks)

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
