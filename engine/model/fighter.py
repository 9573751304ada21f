"""A fighter, as far as the campaign needs to know one."""

from enum import StrEnum

from msgspec.structs import replace

from engine.model.strict import Strict

STATS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Cl", "Wil", "Int")


class Rank(StrEnum):
    LEADER = "leader"
    CHAMPION = "champion"
    PROSPECT = "prospect"
    SPECIALIST = "specialist"
    GANGER = "ganger"
    JUVE = "juve"
    CREW = "crew"
    BRUTE = "brute"
    BEAST = "beast"
    HANGER_ON = "hanger-on"
    HIRED_GUN = "hired gun"
    ALLY = "ally"

    @property
    def label(self) -> str:
        return self.value.capitalize()


OUTSIDERS = frozenset({Rank.HANGER_ON, Rank.HIRED_GUN, Rank.ALLY})


class Item(Strict, omit_defaults=True):
    name: str
    value: int = 0  # the list price of one, which is what counts for wealth
    count: int = 1
    paid: int | None = None  # a bought item never sells for more than this
    bound: bool = False  # cannot be sold or traded


class Captivity(Strict, omit_defaults=True):
    captor: int
    rescue_from: int  # the first cycle in whose Wrap-Up a rescue may be tried
    rescue_spent: bool = False  # the owner has used or passed its chance, so the captor may sell or dispose
    carried: bool = False  # the owner has already put the rescue off once
    mine: int = 0  # the territory where the captive is put to work
    miner_for: int = 0  # the gang that put them to work; a later holder of the mine may ransom them
    fate: str = ""  # what the captor did with them, as words to follow their name; `LandFates` applies it
    released: bool = False  # whether that fate sends them home


class Terms(Strict, frozen=True, omit_defaults=True):
    """What a Favour has attached to a fighter for a while."""

    why: str
    until: int  # the last cycle in which they hold
    survivor_xp: str | int = 0
    stays: bool = False


class Proceeds(Strict, omit_defaults=True):
    """What a gang got out of a fighter's loss, kept so that a correction can take it back."""

    gang: int
    credits: int = 0
    gear: list[Item] = []


class FighterRecord(Strict, frozen=True, omit_defaults=True):
    """What a fighter has done in this campaign's battles."""

    battles: int = 0
    kills: int = 0  # enemies taken Out of Action
    mvps: int = 0

    def plus(self, figure: str, amount: int = 1) -> "FighterRecord":
        record = replace(self, **{figure: max(0, getattr(self, figure) + amount)})
        return NO_RECORD if record == NO_RECORD else record  # only the default itself is left out when stored


NO_RECORD = FighterRecord()


class Fighter(Strict, omit_defaults=True):
    id: int  # unique within its gang
    name: str
    rank: Rank
    cost: int  # with gear and advances
    type: str = ""  # the House's own word, or the kind of hanger-on
    source_id: str = ""  # the fighter's id in a roster app
    xp: int = 0
    xp_saved: int | None = None  # the XP that their player chose not to spend, and is not asked about again
    profile: dict[str, int] = {}  # only the STATS that are known
    skills: list[str] = []
    gear: list[Item] = []
    injuries: list[str] = []
    advances: list[str] = []
    recovery_until: int = 0  # the cycle whose Wrap-Up ends their Recovery; 0 when fit
    convalescing: bool = False
    critical: bool = False
    diseased: bool = False  # fighting on through Disease
    missing: bool = False  # dragged off until the Wrap-Up
    ownerless: bool = False  # a beast that waits for a Leader or Champion to take it
    wanted: bool = False  # has a bounty on their head, though their gang is Law-Abiding
    terms: list[Terms] = []
    speciality: str = ""  # of a hanger-on
    services: int = 0  # a hanger-on's, since their fee was last paid
    captivity: Captivity | None = None
    proceeds: Proceeds | None = None  # paid for a captive who has yet to leave the roster
    record: FighterRecord = NO_RECORD
    causes: dict[str, list[int]] = {}  # of their latest Recovery and Convalescence: battles, and 0 for anything else

    def terms_in(self, cycle: int) -> list[Terms]:
        return [terms for terms in self.terms if terms.until >= cycle]

    @property
    def member(self) -> bool:
        """One of the gang's own, who earns XP and can be caught in a raid."""
        return self.rank not in OUTSIDERS

    @property
    def unfit(self) -> str:
        """Why they cannot fight or explore; empty when they can."""
        if self.captivity:
            return "captive"
        if self.critical:
            return "critically injured"
        if self.missing:
            return "missing"
        if self.ownerless:
            return "without an owner"
        return "in Recovery" if self.recovery_until else ""


class Departed(Strict, omit_defaults=True):
    """Remembered so that importing an old roster does not bring them back."""

    id: int
    name: str
    how: str
    cycle: int
    source_id: str = ""
    dead: bool = True
    proceeds: Proceeds | None = None
    fighter: Fighter | None = None  # as they were when they left, so that an Arbitrator can bring them back
    pets: dict[int, str] = {}  # their beasts, each with the name of its entry in their gear
    owner: int = 0  # of a beast
    entry: Item | None = None  # a beast's, as it was struck from its owner's gear
    killed_in: int = 0  # the id of a battle
    last_battle: FighterRecord = NO_RECORD  # their deeds in the battle that killed them; not in `fighter.record`
