"""The vocabulary in which tables say what a result does. rules/necromunda/tables/effects.py interprets it."""

from typing import Literal

from engine.model.fighter import Rank
from engine.model.strict import Strict
from engine.model.trade import Source

Amount = str | int  # dice or a number


class _Effect(Strict, frozen=True, tag_field="do", omit_defaults=True):
    pass


class Credits(_Effect, frozen=True, tag="credits"):
    amount: Amount


class Reputation(_Effect, frozen=True, tag="reputation"):
    amount: Amount


class Heat(_Effect, frozen=True, tag="heat"):
    """Changes current Heat at once."""

    amount: Amount


class Resource(_Effect, frozen=True, tag="resource"):
    """Changes one of the campaign's invented counters, which stops at 0."""

    name: str
    amount: Amount


class GainItem(_Effect, frozen=True, tag="item"):
    name: str
    count: int = 1


class ChooseItem(_Effect, frozen=True, tag="choose item"):
    """The player picks from the Trading Post's wares that carry a tag."""

    tagged: str
    count: int = 1
    common: bool = False


class CommonGoods(_Effect, frozen=True, tag="common goods"):
    """The player picks Common wares up to a value. A budget is never cash."""

    budget: Amount


class GearBudget(_Effect, frozen=True, tag="budget"):
    """Free gear up to a value, spent before the gang's credits. With a fighter in hand, it is for them alone."""

    amount: Amount
    goods: Source = "any"
    tagged: str = ""  # only wares with this tag
    cycles: int = 0  # how many it lasts, counting this one; 0 keeps it until it is spent


class Choice(Strict, frozen=True, omit_defaults=True):
    label: str
    then: tuple["Effect", ...] = ()


class Either(_Effect, frozen=True, tag="either"):
    """The player picks one of several outcomes. An absent player gets the first."""

    choices: tuple[Choice, ...]
    ask: str = ""


class RollOn(_Effect, frozen=True, tag="roll"):
    table: str
    times: Amount = 1
    reroll: tuple[str, ...] = ()  # ranges that do not count, here or in further rolls on that table


class Say(_Effect, frozen=True, tag="say"):
    """Tells the table something. `{n}` in the text is the amount rolled."""

    text: str
    amount: Amount = 0


class KeepNote(_Effect, frozen=True, tag="note"):
    """Leaves a dated note on the gang. `{n}` is the amount rolled, and `{fighter}` the fighter concerned."""

    text: str
    amount: Amount = 0
    lasts: Literal["cycle", "kept"] = "kept"
    at_table: bool = False
    for_battle: Literal["next", "chosen"] | None = None  # that battle's report uses it up
    risks_xp: bool = False  # a takedown may earn no XP while it holds, so the report asks


class Recruit(_Effect, frozen=True, tag="recruit"):
    """Free fighters. With no `type` they are the gang's own Juves or Gangers, and Gangers if it has no Juves."""

    rank: Rank
    count: Amount = 1
    then: tuple["Effect", ...] = ()
    type: str = ""
    cost: int = 0  # of that type
    only_one: bool = False  # nobody comes if the gang has one of that type


class Fighters(_Effect, frozen=True, tag="fighters"):
    """Applies `then` to some of the party or, when there is none, of the gang's members who are not captive."""

    pick: Literal["each", "random", "chosen"]
    then: tuple["Effect", ...]
    count: Amount = 1
    ranks: tuple[Rank, ...] = ()
    optional: bool = False  # the player may choose fewer
    ask: str = ""


class Xp(_Effect, frozen=True, tag="xp"):
    amount: Amount


class Stat(_Effect, frozen=True, tag="stat"):
    stat: str
    better: int  # negative for worse


class Skill(_Effect, frozen=True, tag="skill"):
    name: str


class Learn(_Effect, frozen=True, tag="learn"):
    """A skill or power from a set. If the roll is one that the fighter has, the player picks another from that set."""

    set: str = ""  # if none, the player names one of `sets`
    chosen: bool = False
    sets: str = "Primary or Secondary"
    rolls_again: bool = False  # instead of picking


class Profile(_Effect, frozen=True, tag="profile"):
    """Rolls a D6 for each of these characteristics, which takes the value listed for that face."""

    stats: dict[str, tuple[int, ...]]


class Gear(_Effect, frozen=True, tag="gear"):
    """The fighter gains an item, and its cost is added to theirs."""

    name: str
    cost: int = 0


class Upgrade(_Effect, frozen=True, tag="upgrade"):
    """The player picks from a list in data/upgrades.toml."""

    list: str


class Identify(_Effect, frozen=True, tag="identify"):
    """The item in hand turns out to be of this kind, which joins its name."""

    kind: str


class UseUp(_Effect, frozen=True, tag="use up"):
    """The item in hand is gone."""


class ForACycle(_Effect, frozen=True, tag="for a cycle"):
    """Terms that hold for a fighter for as long as a note "for this cycle" does."""

    survivor_xp: Amount = 0  # for each battle that they end on their feet
    stays: bool = False  # cannot be retired


class Condition(_Effect, frozen=True, tag="condition"):
    state: Literal["convalescence", "recovery", "critical", "captured"]


class Lose(_Effect, frozen=True, tag="lose"):
    """The fighter is struck from the roster."""

    how: str = "is killed"
    gear: Literal["lost", "salvaged", "kept"] = "lost"  # salvaged leaves the armour behind
    dead: bool = True


class Scar(_Effect, frozen=True, tag="scar"):
    """Records the result as a lasting injury. `again`, when given, replaces `then` for one who has it already."""

    then: tuple["Effect", ...] = ()
    again: tuple["Effect", ...] | None = None


class Special(_Effect, frozen=True, tag="rule"):
    """Hands over to a rule that is written in code."""

    name: str


FigureEffect = Credits | Reputation | Heat | Resource | Xp  # each adds an amount
FighterEffect = (
    Xp | Stat | Skill | Learn | Profile | Gear | Upgrade | Identify | UseUp | ForACycle | Condition | Lose | Scar
)
Effect = (
    Credits
    | Reputation
    | Heat
    | Resource
    | GainItem
    | ChooseItem
    | CommonGoods
    | GearBudget
    | Either
    | RollOn
    | Say
    | KeepNote
    | Recruit
    | Fighters
    | FighterEffect
    | Special
)


class Subject(Strict, frozen=True, omit_defaults=True):
    """Whom and what a table's result concerns."""

    why: str = ""  # the result's name
    party: tuple[int, ...] | None = None
    fighter: int = 0
    enemy: int = 0  # the gang that would take a captive
    escape_modifier: int = 0
    gear_lost: bool = False  # nobody is left to salvage a dead fighter's gear
    injured: bool = False  # a lasting injury is being applied, so any further rolls are part of that injury
    excluded: dict[str, tuple[str, ...]] = {}  # ranges to re-roll, by table
    second_chance: tuple[str, ...] = ()  # tables whose results the player may re-roll once
    depth: int = 0
    source: str = ""  # what led to the table; the log gives it as the reason for a change, in place of `why`
    item: str = ""  # the one in hand, among the fighter's gear


class PutOff(Strict, frozen=True):
    """A choice that an absent player is asked again in a later cycle."""

    effect: Effect
    subject: Subject
    cycle: int
