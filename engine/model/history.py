"""What the log keeps of each cycle."""

from engine.model.actions import Attack
from engine.model.game import Standing
from engine.model.strict import Strict
from engine.model.territory import SectorMap, Territory

BATTLE = "battle"  # the kinds of Record
CYCLE = "cycle"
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
