"""A game together with the people and the place that it belongs to. An undo changes only the game."""

from typing import NamedTuple

from msgspec import field

from engine.model.game import Game
from engine.model.inventions import Workshop
from engine.model.nights import Calendar
from engine.model.pace import Pace
from engine.model.reach import Reach
from engine.model.strict import Strict


class Campaign(Strict, omit_defaults=True):
    id: int
    guild: int
    channel: int
    dice_key: bytes
    game: Game
    arbitrators: list[int] = []  # users
    seats: dict[int, int] = {}  # the user who plays each gang; a gang may have none
    one_off: bool = False  # holds a channel's one-off games, and is no campaign to its users
    gangs_founded: int = 0
    decisions_opened: dict[int, int] = {}  # counted per owner, so that a gap in the ids cannot reveal a rival's secret
    redraws: dict[int, int] = {}  # by gang, how often its secret dice were changed because someone had seen them
    pace: Pace = field(default_factory=Pace)
    nights: Calendar = field(default_factory=Calendar)
    wake_at: int = 0  # when the clock next has something to do here, in Unix seconds; 0 for never
    reach: Reach = field(default_factory=Reach)
    workshop: Workshop = field(default_factory=Workshop)

    def __repr__(self) -> str:
        return f"Campaign({self.id})"  # the default would put secrets in a log

    def gang_of(self, user: int) -> int:
        """The id of this user's gang, or 0."""
        for gang, seated in self.seats.items():
            if seated == user and gang in self.game.gangs:
                return gang
        return 0

    def seat(self, gang: int, user: int) -> None:
        """Seat a user. Seats keep the order in which they were taken. A departed gang keeps its seat, because an undo
        may bring it back.
        """
        self.seats.pop(gang, None)
        self.seats[gang] = user


class Actor(Strict, frozen=True, omit_defaults=True):
    """Who gives a command or looks at a view."""

    user: int
    name: str
    for_gang: int = 0  # the gang they mean to act for; only an Arbitrator may name one that is not their own
    manages_server: bool = False


class Moment(NamedTuple):
    """A campaign as one command left it. Its fighters and stashes may be left out."""

    campaign: Campaign
    user: int  # who gave the command
    public: bool  # whether it has an entry in the log


CLOCK = Actor(0, "The clock")
