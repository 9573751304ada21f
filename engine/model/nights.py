"""The club's evenings. They belong to the people and the calendar, so an undo leaves them alone."""

from enum import IntEnum, StrEnum

from engine.model.strict import Strict

USUAL_ROUNDS = 2
MOST_ROUNDS = 6
MOST_TABLES = 20


class Coming(StrEnum):
    YES = "Yes"
    ONE_GAME = "One game only"
    LATE = "Arriving late"
    NO = "No"


class Progress(IntEnum):
    """How far the clock has taken a night."""

    AHEAD = 0
    ASKED = 1
    BRIEFED = 2
    ON = 3
    OVER = 4


class Slot(Strict, frozen=True, omit_defaults=True):
    """A battle's place in the plan. Rounds and tables count from 1."""

    round: int
    table: int
    taken: bool = False  # the battle has begun there, so no new plan moves it


class Night(Strict, omit_defaults=True):
    at: str  # its start, as a local time
    progress: Progress = Progress.AHEAD
    posted: bool = False  # whether the roll call is in the channel
    briefed: list[int] = []  # gangs
    answers: dict[int, Coming] = {}  # by gang
    plan: dict[int, Slot] = {}  # by battle
    pinned: dict[int, int] = {}  # by battle, the round that an Arbitrator gave it; 0 leaves it off
    never_called: list[int] = []  # the battles that were still in the plan, with no table, when it ended
    played_before: list[int] = []  # the battles that had been played when it began
    results: dict[int, str] = {}  # by battle, in words, since a battle leaves the game with its cycle


class Calendar(Strict, omit_defaults=True):
    """Local times are ISO text with no zone, so 7pm stays 7pm when the clocks or the campaign's zone change."""

    in_words: str = ""
    rule: str = ""  # an iCalendar recurrence, with its start
    added: list[str] = []  # single dates, and those that nights were moved to
    skipped: list[str] = []
    tables: int = 0  # 0 for as many as are needed
    rounds: int = USUAL_ROUNDS
    night: Night | None = None  # the next one, until the morning after it
    last_held: str = ""
    unattended: int = 0  # nights that have gone by since a person last did anything

    def coming(self, gang: int) -> Coming:
        """Silence counts as coming."""
        return self.night.answers.get(gang, Coming.YES) if self.night else Coming.YES
