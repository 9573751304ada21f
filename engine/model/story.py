"""What the rules say: plain text with an audience. Markup and channels are the bot's business."""

from enum import StrEnum

from msgspec import Raw

from engine.model.sector import Sector
from engine.model.strict import Strict


class Kind(StrEnum):
    """What a card or a log line is about. It sets a card's colour, and the log is filtered by it."""

    CAMPAIGN = "campaign"
    DRAFT = "draft"
    EVENT = "event"
    REVEAL = "reveal"
    BATTLE = "battle"
    DOWNTIME = "downtime"
    EXPLORE = "explore"
    WRAP_UP = "wrap-up"
    TRADE = "trade"
    RAID = "raid"
    TITLES = "titles"
    DIGEST = "digest"
    OVERRIDE = "override"
    GANG = "gang"
    BOARD = "board"
    PROMPT = "prompt"
    STORY = "story"


class Change(Strict, frozen=True, array_like=True):
    """Shown as `Credits 140 → 70`."""

    stat: str
    before: int
    after: int

    @property
    def in_words(self) -> str:
        return f"{self.stat} {self.before:,} → {self.after:,}"


class Line(Strict, frozen=True, omit_defaults=True):
    text: str
    roll: str = ""
    change: Change | None = None
    gang: int = 0
    secret: bool = False  # for the gang's own player alone
    kind: Kind = Kind.CAMPAIGN
    lead: str = ""  # a few words to stress before the text, such as a name
    time: int = 0  # an instant in Unix seconds, shown after the text in the reader's own time zone
    headline: bool = False  # worth a mention in the cycle's digest
    cycle: int | None = None  # in the log, for a line told before its command began another cycle
    user: int = 0  # a person to name after the lead, without pinging them

    @property
    def in_words(self) -> str:
        return f"{self.lead} {self.text}".strip()


Lines = list[Line | str]


def as_lines(lines: Lines) -> list[Line]:
    return [Line(line) if isinstance(line, str) else line for line in lines if line]


class Section(Strict, omit_defaults=True):
    heading: str
    lines: list[Line]
    inline: bool = False


class Link(Strict, frozen=True, omit_defaults=True):
    """Opens a prompt privately for whoever presses it. With no `ref`, their own next move."""

    label: str
    ref: str = ""
    answer: str = ""  # the token of one of that prompt's options, which the press takes at once
    details: str = ""  # instead of a prompt, it opens the details that are recorded under this key


class Card(Strict, omit_defaults=True):
    kind: Kind
    title: str
    lines: list[Line] = []
    sections: list[Section] = []
    footer: str = ""
    links: list[Link] = []
    show_map: bool = False
    details: "Card | None" = None  # every die and sum, behind a button
    folds: bool = False  # a story that is cut down to its results when it ends, with the whole as its details
    gang: int = 0  # the gang that it is about, whose colour and emblem it wears
    picture: str = ""  # the key of an uploaded picture's record

    @property
    def only_gang(self) -> int:
        """The gang whose own story this is, or 0 if it is the campaign's or several gangs'."""
        lines = [*self.lines, *(line for section in self.sections for line in section.lines)]
        gangs = {line.gang for line in lines if line.gang}
        return gangs.pop() if len(gangs) == 1 and self.kind in (Kind.GANG, Kind.EXPLORE, Kind.RAID) else 0

    def add(self, heading: str, lines: Lines) -> None:
        """Add a section, unless it would be empty."""
        if kept := as_lines(lines):
            self.sections.append(Section(heading, kept))


class Audience(StrEnum):
    CHANNEL = "channel"
    GANG = "gang"
    ARBITRATORS = "arbitrators"


class Announcement(Strict, omit_defaults=True):
    card: Card
    audience: Audience = Audience.CHANNEL
    gang: int = 0
    key: str = ""  # a later announcement with the same key edits this one's message
    pings: list[int] = []  # users who must act
    sector: Sector | None = None  # as it stood, for a card that shows the map
    entry: int = 0  # the number of its entry in the log


class RollRecord(Strict, frozen=True, array_like=True):
    gang: int
    purpose: str
    notation: str
    faces: tuple[int, ...]
    secret: bool


DETAILS = "details"  # a kind of record. Its key is a hash of the card, so what a button opens never changes.


class Record(Strict, frozen=True):
    """History that leaves the state for the log, such as a finished battle. A later one with its key replaces it."""

    kind: str
    key: str
    body: Raw  # JSON


class Outcome(Strict):
    """Everything that one command did besides changing the state."""

    lines: list[Line] = []
    rolls: list[RollRecord] = []
    announcements: list[Announcement] = []
    records: list[Record] = []
    reply: Card | None = None  # for the person who gave the command
    outlasts_undo: bool = False
    show: str = ""  # the prompt to show them next, when it is not simply their next move
    show_path: list[str] = []
    prompt_says_all: bool = False  # so the lines told need not be shown above it

    @property
    def public(self) -> bool:
        """Whether anyone else may learn that the command was given at all."""
        return any(not line.secret for line in self.lines) or any(
            announcement.audience is Audience.CHANNEL for announcement in self.announcements
        )
