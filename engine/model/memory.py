"""What a gang remembers for its roster's sake."""

from engine.model.fighter import Departed
from engine.model.roster_sync import Baseline, GangMark
from engine.model.strict import Strict


class Memory(Strict, omit_defaults=True):
    departed: list[Departed] = []
    imported: dict[int, Baseline] = {}  # by fighter, from the player's own roster
    reimported: dict[int, Baseline] = {}  # by fighter, from a sheet that the bot exported
    mark: GangMark | None = None
    last_checklist: list[tuple[str, str]] = []
