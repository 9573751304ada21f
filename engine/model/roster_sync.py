"""What keeps a gang in step with its player's roster app."""

from typing import Annotated

from msgspec import Meta

from engine.model.fighter import Fighter
from engine.model.settings import STANDARD_CREDITS
from engine.model.strict import Strict

Figure = Annotated[int, Meta(ge=0, le=1_000_000_000)]


class Stated(Strict, frozen=True, array_like=True):
    """A fighter as a roster stated them. Any difference in the next roster is the player's edit."""

    name: str
    rank: str = ""
    type: str = ""
    cost: Figure = 0
    xp: Figure = 0
    profile: dict[str, Figure] = {}
    skills: list[str] = []
    injuries: list[str] = []
    gear: dict[str, Figure] | None = None  # None until a roster has listed it


class Baseline(Strict, array_like=True):
    """What earlier imports said of one fighter, for comparison with the next import."""

    stated: Stated
    told: list[int] = []  # each cost that they have had in the campaign since, minus the stated cost
    lines_seen: list[int] = []  # checksums, the latest last, by which an old file is known
    export: int = 0  # the checksum of the exported line that this one grew from
    xp_spent: bool | None = None  # whether they have spent XP here that the line has yet to show, if that is known
    healed: list[str] = []  # injuries that they have lost since, which the player may have copied first


def as_enlisted(fighter: Fighter) -> Baseline:
    """The baseline of a fighter whom no roster has listed yet."""
    return Baseline(Stated(fighter.name, fighter.rank, fighter.type, fighter.cost), xp_spent=False)


class FighterMark(Strict, array_like=True):
    """A fighter as the checklist began."""

    name: str
    rank: str
    cost: int
    xp: int
    unfit: str
    profile: list[int]  # in the order of STATS; 0 where unknown
    advances: int
    skills: list[str]
    injuries: list[str]
    gear: dict[str, int]


class GangMark(Strict, array_like=True):
    """A gang as the checklist began."""

    credits: int
    reputation: int
    alignment: str
    stash: dict[str, int]
    fighters: dict[int, FighterMark]


class RosterSync(Strict, omit_defaults=True):
    unlisted_value: int = 0  # spent on fighters and gear that no roster has shown yet; it counts for rating
    costed: bool = False  # whether its first fighters have been paid for
    founding_credits: int = 0  # how far founding has moved its credits from what it was granted
    founding_reputation: int = 1
    totalled: int = 0  # the part of the unlisted value that a file of totals has shown
    totals_seen: list[int] = []  # checksums of such files, the latest last
    owed: int = 0  # value gained that the player has yet to pay for or explain
    itemised: bool = False  # whether recruits and priced gear explain all that is owed
    debt: int = 0  # agreed to be owed, but more than the gang had
    prepaid: int = 0  # declared spending that a roster left unused; it no longer counts for rating
    fallen: int = 0  # value lost with no refund, which may come back without charge
    stated_stash: dict[str, int] = {}
    imported_in: int = 0  # the cycle of the last import
    not_fighters: list[str] = []  # lines that were taken for fighters, and are not to be again
    unranked: list[int] = []  # fighters who count as Gangers until their player says
    granted: int = STANDARD_CREDITS  # the starting credits that it was founded with
    veteran: bool = False  # carried over from an earlier campaign, so its founding is long past
