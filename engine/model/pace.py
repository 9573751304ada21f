"""Deadlines and reminders. They belong to the people and the calendar, so an undo leaves them alone."""

from enum import StrEnum

from engine.model.strict import Strict

HOUR = 3_600
DAY = 24 * HOUR


class Stretch(StrEnum):
    """The parts of a campaign that can each have a deadline."""

    DRAFT = "The draft"
    DECLARATIONS = "Declarations"
    CHALLENGES = "Challenges"
    BATTLES = "Battles"
    REPORTS = "Confirming a report"
    REST = "The rest of the cycle"


class Deadline(Strict, omit_defaults=True):
    due: int
    warn_at: int = 0  # 0 once the warning has been given


class Nudge(Strict, omit_defaults=True):
    """How many reminders have gone to someone who is holding things up, and when."""

    wait: str
    since: int  # when the wait began, or the last reminder went
    sent: int = 0


class Pace(Strict, omit_defaults=True):
    zone: str = "UTC"
    allowed: dict[Stretch, str] = {}  # as the Arbitrator typed it: "3 days", "friday 8pm"
    deadlines: dict[str, Deadline] = {}  # those that are running, by wait
    night: int = 0  # the start of the club night from which they were worked out
    paused_at: int = 0
    nudges: dict[int, Nudge] = {}  # by gang; 0 for the Arbitrators
    reminder_days: dict[int, int] = {}  # between reminders, by gang (0 for the Arbitrators); 0 days for none
    attended_in: int = 0  # the cycle in which a person last did anything

    def forget_player(self, gang: int) -> None:
        self.nudges.pop(gang, None)
        self.reminder_days.pop(gang, None)
