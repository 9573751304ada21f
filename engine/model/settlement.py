"""What a battle keeps so that it can be corrected: how it found the campaign, and what corrections have done since."""

from engine.model.bends import Bend
from engine.model.fighter import Captivity, Departed, Fighter, Item, Rank
from engine.model.gang import Alignment, Fortification, Note, Person
from engine.model.inventions import Inventions
from engine.model.settings import Settings
from engine.model.strict import Strict
from engine.model.tables import Table
from engine.model.territory import Territory


class Footing(Strict, omit_defaults=True):
    """One gang's state just before a battle was settled."""

    alignment: Alignment
    credits: int = 0
    earned_reputation: int = 1
    territories: list[Territory] = []
    bends: dict[str, dict[Bend, int]] = {}  # by the name of their source
    people: list[Person] = []
    used: list[str] = []
    notes: list[Note] = []
    fought_against: list[int] = []
    fortification: Fortification = Fortification.NONE
    fortified_in: int = 0
    inspired: bool = False
    inspired_in: int = 0
    fighters: dict[int, Fighter] = {}  # as they were before a report, since corrected, changed them
    titles: list[str] = []
    resources: dict[str, int] = {}


class Circumstances(Strict, omit_defaults=True):
    """All that was in force when a battle was settled or made void."""

    settings: Settings
    gangs: dict[int, Footing]
    tables: dict[str, Table] = {}  # those of its tables that the campaign had replaced
    first_titles: int = 0  # the cycle of the first titles that it counts towards
    unclaimed: Territory | None = None  # its stake, if nobody held that
    inventions: Inventions = Inventions()  # those that bore on it


class Posting(Strict, frozen=True, omit_defaults=True):
    """A change to one line of one gang's books."""

    gang: int
    account: str
    amount: int
    fighter: int = 0
    what: str = ""  # which item, injury or the like; empty for a plain figure


class Struck(Strict, omit_defaults=True):
    """A fighter as they were when a correction took them off the roster."""

    fighter: Fighter
    ranks: dict[int, Rank] = {}  # of the others, if this was their Leader


class Raised(Strict, omit_defaults=True):
    """The details of a fighter's loss, kept when a correction brings them back."""

    departed: Departed
    successor: int = 0  # who had taken over as Leader


class Aside(Strict, omit_defaults=True):
    """What corrections removed from one gang, kept so that correcting back can restore it exactly."""

    items: dict[str, Item] = {}
    people: dict[str, Person] = {}
    captivities: dict[int, dict[int, Captivity]] = {}  # by fighter and captor
    recoveries: dict[int, int] = {}  # by fighter, the shorter one that a longer replaced
    struck: dict[int, Struck] = {}
    raised: dict[int, Raised] = {}
