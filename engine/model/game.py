"""The state of the game: all that an undo restores. History is in the log, never here."""

from enum import StrEnum

from msgspec import field

from engine.model.actions import Action, Attack
from engine.model.battle import Battle
from engine.model.challenge import Challenge
from engine.model.correction import Correction, Income
from engine.model.dice import TableDice
from engine.model.flow import Flow
from engine.model.gang import Gang
from engine.model.inventions import Inventions
from engine.model.settings import Settings
from engine.model.settlement import Posting
from engine.model.strict import Strict
from engine.model.tables import Table
from engine.model.tales import Tale
from engine.model.territory import SectorMap, Territory
from engine.model.trade import Ware

DEFAULT_RULESET = "Underhive"


class Phase(StrEnum):
    """The stretches between the points where everyone waits for everyone."""

    SETUP = "Setup"
    DRAFT = "Territory draft"
    DECLARATIONS = "Declarations"
    ACTIONS = "Action Phase"
    DOWNTIME = "Downtime and Wrap-Up"
    CHALLENGES = "Challenges"
    BATTLES = "Battles"
    CLOSING = "The cycle is ending"
    RESPITE = "Downtime"  # a whole cycle of it
    ENDED = "Ended"


class Standing(Strict, frozen=True, omit_defaults=True):
    """A gang's figures at one moment."""

    name: str
    credits: int
    wealth: int
    reputation: int
    heat: int
    battles_fought: int
    territories: list[int]
    titles: list[str]
    resources: dict[str, int] = {}


class Award(Strict, omit_defaults=True):
    """The latest titles, and what they were judged on. A correction moves these figures, and judges them again."""

    cycle: int
    settings: Settings
    figures: dict[int, Standing]  # with the titles that each gang held before
    titles: dict[int, list[str]]
    stakes_moved: dict[int, int] = {}  # by battle, the gang from whose figures its correction took the stake
    kept: dict[str, list[int]] = {}  # the holders whom an Arbitrator let stand, by the title and who had earned it


class Game(Strict, omit_defaults=True):
    name: str
    settings: Settings = field(default_factory=Settings)
    cycle: int = 0
    phase: Phase = Phase.SETUP
    event: str = ""
    order: list[int] = []  # gangs, by initiative
    actions: list[Action] = []  # revealed and not yet resolved, in order
    attacks: list[Attack] = []  # all that were revealed this cycle
    challenges: dict[int, Challenge] = {}  # issued and yet to bind, by challenger
    club_night: bool = False  # for this cycle alone
    gone_ahead: list[int] = []  # gangs that began this cycle's Downtime before the actions were over
    gangs: dict[int, Gang] = {}
    territories: dict[int, Territory] = {}
    territories_made: int = 0
    deck: list[str] = []  # territory cards not yet drawn
    map: SectorMap = field(default_factory=SectorMap)
    battles: dict[int, Battle] = {}
    battles_made: int = 0
    corrections: dict[int, Correction] = {}  # by battle
    income: list[Income] = []  # from each territory that has paid this cycle, though it paid no credits
    reversals: dict[str, list[Posting]] = {}  # what corrections have done about each thing that followed a battle
    takeovers: dict[int, dict[int, int]] = {}  # by territory, the last few battles that took it, and their cycles
    award: Award | None = None
    opening: dict[int, Standing] = {}  # as this cycle began
    # at the start of the actions, then at their end, so that order of play cannot change an Appeal
    ratings: dict[int, int] = {}
    wares: dict[str, Ware] = {}  # added to the Trading Post by this campaign, by folded name
    tables: dict[str, Table] = {}  # dice tables replaced by this campaign
    dice_thrown: dict[str, int] = {}  # this cycle, by gang and purpose
    table_dice: list[TableDice] = []
    dice_salt: str = ""  # changed, in the open, to make every die that is yet to be rolled fall anew
    flow: Flow = field(default_factory=Flow)
    # These two have factories because msgspec omits a default only if it is the very same object, which a reload loses.
    ruleset: str = field(default_factory=lambda: DEFAULT_RULESET)  # the name of its `Ruleset`
    inventions: Inventions = field(default_factory=Inventions)
    tales: list[Tale] = []

    def past_actions(self, gang: int) -> bool:
        """Whether a gang has gone on to its Downtime and Wrap-Up."""
        return self.phase is Phase.DOWNTIME or gang in self.gone_ahead
