"""A roster as its file or its player states it, before the campaign has had a say."""

from enum import StrEnum

from engine.model.fighter import Item, Rank
from engine.model.roster_sync import Stated
from engine.model.strict import Strict


class Status(StrEnum):
    ALIVE = "alive"
    RECOVERY = "recovery"
    CAPTIVE = "captive"
    RETIRED = "retired"
    DEAD = "dead"


class RosterFighter(Strict, omit_defaults=True):
    """One fighter as a roster states them. A field is None if the roster does not say."""

    name: str
    rank: Rank | None
    cost: int
    type: str = ""
    status: Status = Status.ALIVE
    source_id: str = ""
    xp: int | None = None
    profile: dict[str, int] = {}
    skills: list[str] | None = None
    gear: list[Item] | None = None
    injuries: list[str] | None = None
    exported: Stated | None = None  # what this line said when the bot wrote it
    # unlabelled words that match no ware, so the import removes no gear because of them
    gear_may_be_a_note: bool = False

    @property
    def gone(self) -> bool:
        return self.status in (Status.DEAD, Status.RETIRED)


class Roster(Strict, omit_defaults=True):
    fighters: list[RosterFighter] = []  # none in a file of totals
    name: str = ""
    type: str = ""
    credits: int | None = None
    reputation: int | None = None
    rating: int | None = None  # as stated, which may not be the sum
    stash: list[Item] = []
    remarks: list[str] = []  # what the player should know about how it was read

    @property
    def living(self) -> list[RosterFighter]:
        return [fighter for fighter in self.fighters if not fighter.gone]

    @property
    def value(self) -> int:
        return sum(fighter.cost for fighter in self.living) if self.fighters else self.rating or 0
