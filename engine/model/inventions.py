"""What a campaign's Arbitrators have invented. Each is known by its name, which is fixed once it is in play."""

from collections.abc import Iterator
from enum import StrEnum
from typing import ClassVar, TypeVar

from engine.model.effects import Effect
from engine.model.names import fold
from engine.model.tables import Data

MAX_INVENTIONS = 100  # retired ones included
MAX_RESOURCES = 8
MAX_EFFECTS = 20
MAX_STORY = 1_000
MAX_TABLE_RULE = 500
MAX_EVENT_CYCLES = 20


class Occasion(StrEnum):
    """When a house rule acts, in any kind of campaign. A `Ruleset` may have more."""

    CYCLE = "cycle"
    WINNER = "winner"
    LOSER = "loser"
    BOTH = "both"
    WRAP_UP = "wrap-up"


AFTER_A_BATTLE = (Occasion.WINNER, Occasion.LOSER, Occasion.BOTH)


class _Invention(Data, frozen=True, kw_only=True, tag_field="kind"):
    noun: ClassVar[str]

    name: str
    story: str = ""
    at_table: str = ""  # its rule, for battle cards
    effects: tuple[Effect, ...] = ()
    retired: bool = False  # kept, since the history names it


class InventedTerritory(_Invention, frozen=True, kw_only=True, tag="territory"):
    """Its effects befall its holder whenever territories pay."""

    noun = "territory"

    reputation: int = 0
    boons: tuple[str, ...] = ()  # keys in data/boons.toml


class InventedEvent(_Invention, frozen=True, kw_only=True, tag="event"):
    """Its effects befall each of its gangs as each of its cycles begins."""

    noun = "event"

    first_cycle: int = 0  # 0 makes it a row of the event table
    cycles: int = 1
    gangs: tuple[int, ...] = ()  # none means all
    instead: bool = False  # no event is rolled while it lasts
    secret: bool = False
    boons: tuple[str, ...] = ()

    def runs_in(self, cycle: int) -> bool:
        return 0 < self.first_cycle <= cycle < self.first_cycle + self.cycles

    def touches(self, gang: int) -> bool:
        return not self.gangs or gang in self.gangs


class HouseRule(_Invention, frozen=True, kw_only=True, tag="house rule"):
    noun = "house rule"

    when: str = ""  # an occasion; none for a rule with no effects
    only: str = ""  # a title or an alignment
    boons: tuple[str, ...] = ()


class InventedResource(_Invention, frozen=True, kw_only=True, tag="resource"):
    """Its effects befall every gang as each cycle begins."""

    noun = "resource"

    title: str = ""  # for the gang with the most


class InventedItem(_Invention, frozen=True, kw_only=True, tag="item"):
    """Its effects, if it has any, befall the fighter who is given it, and use it up."""

    noun = "item"

    cost: int = 0
    rarity: int = 0
    illegal: bool = False


class InventedCrew(Data, frozen=True):
    size: str = ""  # a number or dice; none for as many as the player likes
    random: bool = False


class InventedScenario(_Invention, frozen=True, kw_only=True, tag="scenario"):
    """Its effects befall the winner."""

    noun = "scenario"

    attacker: InventedCrew = InventedCrew()
    defender: InventedCrew = InventedCrew()
    credits: tuple[str, str, str] = ("0", "0", "0")  # for a win, a loss and a draw
    reputation: tuple[str, str, str] = ("0", "0", "0")
    rolled: bool = True  # it has a new row of the scenario table
    replaces: tuple[str, str] | None = None  # or takes over a row: the table's id, and the scenario that was there


Invention = InventedTerritory | InventedEvent | HouseRule | InventedResource | InventedItem | InventedScenario
K = TypeVar("K", bound=Invention)


class Inventions(Data, frozen=True):
    """A campaign's inventions. Any that come from a file must first pass `check_inventions`."""

    made: tuple[Invention, ...] = ()

    def live(self, kind: type[K]) -> Iterator[K]:
        return (each for each in self.made if isinstance(each, kind) and not each.retired)

    def named(self, name: str) -> Invention | None:
        return next((each for each in self.made if fold(each.name) == fold(name)), None)

    def including(self, invention: Invention) -> "Inventions":
        """It takes the place of any that has its name."""
        if old := self.named(invention.name):
            return Inventions(tuple(invention if each is old else each for each in self.made))
        return Inventions((*self.made, invention))

    def without(self, name: str) -> "Inventions":
        return Inventions(tuple(each for each in self.made if fold(each.name) != fold(name)))

    @property
    def resources(self) -> list[str]:
        return [each.name for each in self.live(InventedResource)]

    @property
    def portable(self) -> "Inventions":
        """Those that mean something in another campaign: none that is retired, was a secret, or names its gangs."""
        local = [each for each in self.live(InventedEvent) if each.gangs or each.secret]
        return Inventions(tuple(each for each in self.made if not (each.retired or each in local)))


class Workshop(Data, frozen=True):
    """What only the Arbitrators know. It is outside the game, so no view, undo or export meets it."""

    drafts: Inventions = Inventions()
    secrets: Inventions = Inventions()  # events; one stays here after it begins, in case an undo goes back before that
