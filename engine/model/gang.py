"""A gang's books."""

from enum import StrEnum
from typing import Literal

from msgspec import field

from engine.model.actions import Declaration
from engine.model.crew import Crew
from engine.model.fighter import Fighter, Item, Rank
from engine.model.memory import Memory
from engine.model.roster_sync import RosterSync
from engine.model.standing_orders import NO_ORDERS, StandingOrders
from engine.model.story import Line
from engine.model.strict import Strict
from engine.model.trade import Budget, TradingVisit


class Alignment(StrEnum):
    LAW_ABIDING = "Law-Abiding"
    OUTLAW = "Outlaw"

    @property
    def opposite(self) -> "Alignment":
        return Alignment.OUTLAW if self is Alignment.LAW_ABIDING else Alignment.LAW_ABIDING


class Fortification(StrEnum):
    NONE = "none"
    FORTIFIED = "fortified"
    TRAPPED = "trapped"


class HeatCharge(Strict, frozen=True, omit_defaults=True):
    """A deed that becomes Heat in the next Initiative Phase."""

    why: str
    amount: str  # dice or a number
    percent: int = 100  # how the event of the deed's own cycle scales it


class Person(Strict, omit_defaults=True):
    name: str
    since: int  # cycle


class Rumour(Strict, frozen=True, omit_defaults=True):
    """A rumour that a gang spreads about a rival. It takes effect just before the titles."""

    target: int
    smear: bool = False  # costs reputation, where a plain rumour brings Heat


class Note(Strict, frozen=True, omit_defaults=True):
    """Something the books cannot express, kept in words."""

    text: str
    cycle: int
    until: int = 0  # the last cycle in which it applies; 0 keeps it until the player strikes it out
    at_table: bool = False  # belongs on battle cards
    for_battle: Literal["next", "chosen"] | None = None  # that battle's report uses it up
    risks_xp: bool = False  # a takedown may earn no XP while it holds
    source: str = ""  # the Favour that gave it


class Secrets(Strict, omit_defaults=True):
    """All that only the gang's own player may see, apart from secret lines of its news."""

    declaration: Declaration | None = None
    standing: Declaration | None = None  # declared for it as each cycle begins
    wishes: list[int] = []  # territories, best first
    tactics: list[str] = []
    traps: dict[int, list[int]] = {}  # the real markers, by battle
    hands: dict[int, list[str]] = {}  # the tactics cards drawn, by battle
    crews: dict[int, Crew] = {}  # by battle, until they are revealed


class Gang(Strict, omit_defaults=True):
    id: int
    name: str
    type: str
    alignment: Alignment
    credits: int = 0
    earned_reputation: int = 1  # territories add to this while they are held
    heat: int = 0
    heat_due: list[HeatCharge] = []
    fighters_made: int = 0
    titles: list[str] = []
    people: list[Person] = []
    rumours: list[Rumour] = []
    notes: list[Note] = []
    budgets: list[Budget] = []
    battles_fought: int = 0
    enemies_taken_out: int = 0  # enemy fighters who went Out of Action against it
    fought_against: list[int] = []
    battle_order: list[int] = []  # as fought, with 0 for a Downtime; kept where each of those ends Recovery
    corpses: int = 0  # deaths on any side of its battles since its last income
    fortification: Fortification = Fortification.NONE
    fortified_in: int = 0  # the cycle, which tells one Fortify from the next
    inspired: bool = False
    inspired_in: int = 0
    event_vote: bool | None = None
    orders: StandingOrders = NO_ORDERS
    away_until: int = 0  # in Unix seconds; 0 unless it is away
    drafts_itself: bool = False
    plays_from: int = 0  # a late joiner's first cycle
    developed_with: str = ""  # the Downtime action taken with Develop this cycle
    used: list[str] = []  # once-a-cycle abilities spent this cycle
    visit: TradingVisit = field(default_factory=TradingVisit)
    sync: RosterSync = field(default_factory=RosterSync)
    news: list[Line] = []  # what has happened since its player last answered
    headlines: list[str] = []  # for this cycle's digest
    secrets: Secrets = field(default_factory=Secrets)
    fighters: dict[int, Fighter] = {}
    stash: list[Item] = []
    memory: Memory = field(default_factory=Memory)
    emblem: str = ""  # the digest of the picture that it uploaded, which is kept as a record
    resources: dict[str, int] = {}  # invented counters, by name; never holds a zero

    @property
    def leader(self) -> Fighter | None:
        return next((fighter for fighter in self.fighters.values() if fighter.rank is Rank.LEADER), None)

    @property
    def fit_fighters(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if not fighter.unfit]

    @property
    def rating(self) -> int:
        return sum([fighter.cost for fighter in self.fighters.values()]) + self.sync.unlisted_value

    @property
    def wealth(self) -> int:
        """What a roster shows and the gang has yet to pay for is not counted twice."""
        unpaid = self.sync.owed + self.sync.debt
        return self.rating + self.credits + sum([item.value * item.count for item in self.stash]) - unpaid
