"""A battle, from its scenario roll to the effects that its report had."""

from enum import StrEnum

from msgspec import field

from engine.model.crew import Crew, Places
from engine.model.fighter import Fighter, Item
from engine.model.gang import Fortification, HeatCharge, Note
from engine.model.names import counted
from engine.model.settlement import Aside, Circumstances, Posting
from engine.model.story import Line
from engine.model.strict import Strict
from engine.model.tabletop.gateway import Gateway
from engine.model.tabletop.horrors import Horror
from engine.model.tabletop.tracker import Tracker
from engine.model.tabletop.underhells import Underhells

_MOST_NAMED = 3  # sides in the title of a Gateway to Hell


class BattleKind(StrEnum):
    TAKEOVER = "Takeover"
    SKIRMISH = "Skirmish"
    CHALLENGE = "Challenge"
    RESCUE = "Rescue"
    EXTRA = "Battle"  # staged by the Arbitrator, or a one-off game
    PICK_UP = "Pick-up game"
    GATEWAY = "Gateway to Hell"
    UNDERHELLS = "Underhells"


class Stage(StrEnum):
    QUEUED = "queued"  # revealed, and waiting for its place in the order
    OPEN = "open"
    REPORTED = "reported"
    DISPUTED = "disputed"
    SETTLING = "settling"
    POSTPONED = "postponed"
    FINISHED = "finished"
    VOID = "void"


class Role(StrEnum):
    ATTACKER = "Attacker"
    DEFENDER = "Defender"


class Casualty(Strict, omit_defaults=True):
    fighter: int
    d66: int = 0  # as rolled at the table; 0 has the bot roll


class Rewards(Strict, frozen=True, omit_defaults=True):
    """What the scenario pays one side, as dice or numbers."""

    credits: str = "0"
    reputation: str = "0"


class SideReport(Strict, omit_defaults=True):
    """What one side did and suffered. None means not answered."""

    casualties: list[Casualty] | None = None
    seriously_injured: list[int] | None = None  # at the end, so a D6 decides whether there is an injury
    webbed: list[int] | None = None
    illegal_gear: int | None = None  # how many items were used
    illegal_items: list[str] = []  # which, when they are to be confiscated
    crew: list[int] | None = None
    takedowns: dict[str, int] | None = None  # for each enemy casualty, this side's fighter who did it, or 0
    unrewarded: list[str] | None = None  # the takedowns that earned no XP
    favour_used: bool | None = None
    used_up: list[str] | None = None  # chems and other one-use gear
    rescuers: dict[str, int] | None = None  # the same, for each captive who was freed
    feats: dict[str, dict[int, int]] | None = None  # for each, how often each fighter did it
    scenario_feats: dict[str, dict[int, int]] | None = None  # the same; fighter 0 is the Leader
    bonus_xp: dict[int, int] | None = None  # by fighter, beyond what the rest of the report gives
    mvp: int | None = None  # this side's fighter, named by its opponent
    rewards: Rewards | None = None
    extras: dict[str, int] | None = None  # the scenario's counts and outcomes
    bottled: bool | None = None
    left_the_field: bool | None = None  # nobody remained to gather the gear of the dead
    killed_hivers: bool | None = None
    fielded_psyker: bool | None = None
    vanished: list[int] | None = None
    freed: list[int] | None = None  # captives who got out, in a rescue
    people_lost: list[str] | None = None
    story: str | None = None
    wounded_horror: list[int] | None = None
    killed_horror: list[int] | None = None  # one fighter at most
    defender_bottled: bool | None = None  # at the Ash Gate
    crystals: int | None = None
    ticked: list[str] = []  # fields that a draft has ticked as having something to report, yet to be filled in


class Toll(Strict, frozen=True):
    to: int  # the gang that was paid
    fee: int


class Side(Strict, omit_defaults=True):
    name: str
    role: Role
    gang: int = 0  # 0 for a side that is not a gang of the campaign
    report: SideReport = field(default_factory=SideReport)
    fit: list[int] = []  # the fighters who could have fought, as of the report
    dosed: list[int] = []  # those who took a remedy for their injury, so that a correction gives it again
    passed_on: dict[int, int] = {}  # for each who passed their injury to another, who that was
    hired: list[Item] = []  # hired guns, each with the value it adds to the crew
    prepared: list[Line] = []  # dice rolled for this side beforehand
    prepared_in: int = 0  # the cycle in which they were, since a battle can open twice
    spent: list[str] = []  # once-a-battle abilities
    toll: Toll | None = None  # paid for Priority in the first round
    shift: int = 0  # how far this side has moved the scenario roll
    rating: int = 0  # as typed for a one-off game, or as it stood when a Gateway to Hell was staged
    starting_crew: int = 0  # of a side that runs for the Ash Gate
    places: Places | None = None
    crew: Crew | None = None  # once it is revealed
    free_scum: Item | None = None  # lent by a person or territory; the value is of them all


class Result(Strict, frozen=True, omit_defaults=True):
    winners: tuple[int, ...] = ()  # positions in Battle.sides; none is a draw
    forfeit: bool = False


class FighterChange(Strict, frozen=True, omit_defaults=True):
    before: Fighter
    after: Fighter | None  # None when they left the roster
    survived: bool = False  # they left it alive, as an injured hanger-on does


class Applied(Strict, omit_defaults=True):
    """What a battle did to one gang's books, so that it can be corrected later."""

    had_credits: int = 0  # these three are only in battles that have no Circumstances
    had_reputation: int = 1
    had_used: list[str] = []
    credits: int = 0
    reputation: int = 0  # the earned part
    heat: int = 0
    battles_fought: int = 0
    enemies_taken_out: int = 0
    corpses: int = 0
    heat_due: list[HeatCharge] = []
    stash: dict[str, int] = {}  # items gained or lost, by name
    fighters: list[FighterChange] = []
    people_lost: list[str] = []
    notes_spent: list[Note] = []
    first_met: list[int] = []
    used: list[str] = []
    fortification: Fortification = Fortification.NONE  # the one it used up
    inspired: bool = False  # whether it used up a speech
    resources: dict[str, int] = {}


class Superseded(Strict, omit_defaults=True):
    """A report that a correction replaced, and the changes that it had made to the books."""

    result: Result | None
    reports: list[SideReport]
    borne: list[Posting] = []  # what the books really took of it
    effects: list[Posting] = []  # what settling it gives. Two reports with the same effects count as one


class Battle(Strict, omit_defaults=True):
    id: int
    kind: BattleKind
    cycle: int
    sides: list[Side]  # the Aggressor first
    stage: Stage = Stage.QUEUED
    territory: int = 0
    stake: str = ""  # the territory's name, for the history
    scenario: str = ""
    scenario_table: str = ""  # empty when the scenario was set, not rolled
    scenario_roll: int = 0
    scenario_rolls: int = 0
    underdog: int = 0  # the gang that chose the Underdog table
    scenario_lines: list[Line] = []
    prepared: list[Line] = []  # dice rolled for the table beforehand
    hivers: list[Line] = []  # the roll for bystanders, which depends on the scenario
    hivers_about: bool = False  # whether that roll brought any
    captives: list[int] = []  # the first side's fighters whom a rescue is for
    result: Result | None = None
    rewards_asked: bool = False
    called: bool = False  # put on a table by a night's plan, or by Play this now
    played: bool = False  # a report has been sent, even if it was reopened since
    reporter: int = 0
    unconfirmed: list[int] = []  # gangs that have yet to agree to the report
    dispute: str = ""
    aftermath: list[Line] = []
    applied: dict[int, Applied] = {}
    faces: dict[str, int] = {}  # every die of its settlement, so that a correction rolls only what is new
    dice_name: str = ""  # labels its dice in place of its id, if that id depends on who clicked first
    event: str = ""  # in force when it opened or, once it is played, when it was first reported
    settled_in: int = 0  # the cycle, which is later than its own for a staged battle that was slow to be agreed
    in_wrap_up: bool = False  # whether it was settled after the cycle's actions
    gone_ahead: list[int] = []  # those of its gangs that had begun their Downtime early by then
    taken_from: int = 0  # the gang that lost the territory
    tracker: Tracker = field(default_factory=Tracker)
    guests: list[int] = []  # users who play a side that is not a gang
    horror: Horror | None = None  # known to the players
    surprise: Horror | None = None  # known only to the Arbitrators, until it appears
    gateway: Gateway | None = None
    underhells: Underhells | None = None
    circumstances: Circumstances | None = None
    variance: list[Posting] = []  # how the books differ from `applied`, since a correction takes only what there is
    superseded: list[Superseded] = []  # oldest first
    aside: dict[int, Aside] = {}  # by gang
    claimed_by: int = 0  # the gang that won a territory which nobody held

    @property
    def gangs(self) -> list[int]:
        return [side.gang for side in self.sides if side.gang]

    @property
    def title(self) -> str:
        if not self.gateway or len(self.sides) <= _MOST_NAMED:
            return " v ".join(side.name for side in self.sides)
        camps = ([side.name for side in self.sides if side.role is role] for role in Role)
        return " v ".join(names[0] if len(names) == 1 else counted(len(names), "gang") for names in camps)

    @property
    def over(self) -> bool:
        return self.stage in (Stage.FINISHED, Stage.VOID)

    @property
    def begun(self) -> bool:
        """Whether there is any sign of it from the table: a tracked round, or the start of a report."""
        return self.played or (self.stage is Stage.OPEN and bool(self.tracker.round or self.result))

    @property
    def was_fought(self) -> bool:
        """Whether the battle was played. Only a played battle's report can be added to."""
        return self.result is not None and not self.result.forfeit

    @property
    def declared(self) -> bool:
        return self.kind in (BattleKind.TAKEOVER, BattleKind.SKIRMISH, BattleKind.CHALLENGE)

    @property
    def finale(self) -> bool:
        return self.gateway is not None and self.gateway.finale

    @property
    def holds_the_cycle(self) -> bool:
        """Whether the cycle waits for this battle. Among staged battles, it waits only for a finale."""
        return self.declared or self.kind is BattleKind.RESCUE or self.finale

    def dice_scope(self, part: str) -> str:
        return f"{self.dice_name or f'battle {self.id}'} {part}"

    def side_of(self, gang: int) -> Side:
        for side in self.sides:  # not `next`, which takes three times as long, on every decision after every command
            if side.gang == gang:
                return side
        raise LookupError(f"Gang {gang} is not in battle {self.id}")
