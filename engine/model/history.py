"""What the log keeps of each cycle."""

from engine.model.actions import Attack
from engine.model.game import Standing
from engine.model.strict import Strict
from engine.model.territory import SectorMap, Territory

BATTLE = "battle"  # the kinds of Record
CYCLE = "cycle"
AMENDMENT = "amendment"
INCOME = "income"  # a list of Income


class Fallen(Strict, frozen=True):
    gang: int
    name: str
    how: str
    fighter: int = 0  # 0 in records of 0.2.0 and before


class CycleRecord(Strict, omit_defaults=True):
    """A cycle as it ended. Cycle 0 is the end of the draft."""

    cycle: int
    event: str
    standings: dict[int, Standing]
    territories: list[Territory]
    map: SectorMap
    attacks: list[Attack] = []
    fallen: list[Fallen] = []
    headlines: dict[int, list[str]] = {}  # apart from its battles' own
    played: bool | None = None  # whether it saw a battle or Downtime; None in records of 0.2.0 and before

    @property
    def was_played(self) -> bool:
        return bool(self.headlines) if self.played is None else self.played


class Shift(Strict, frozen=True, omit_defaults=True):
    """How far a gang's figures were out, from the end of one cycle on."""

    gang: int
    since: int
    wealth: int = 0
    reputation: int = 0  # the earned part
    battles_fought: int = 0


class Handover(Strict, frozen=True, omit_defaults=True):
    """A territory that a wrong report left with the wrong gang."""

    territory: int
    since: int
    wrong: int
    rightful: int
    reputation: dict[int, int] = {}  # what it is worth to each of them


class Amendment(Strict, frozen=True, omit_defaults=True):
    """What a correction, or a revival, changes in the cycles that were recorded before it."""

    battle: int
    made_in: int
    shifts: list[Shift] = []
    handover: Handover | None = None
    titles: dict[int, list[str]] = {}  # by gang, where the cycle before `made_in` awarded the wrong ones
    fallen: list[Fallen] = []  # in the cycle `fell_in`, though its record lacks them
    revived: list[Fallen] = []  # those whom that record lists as fallen, but who are back
    fell_in: int = 0
