"""What a gang remembers from earlier cycles: for its roster's sake, and what is still to be settled."""

from engine.model.effects import PutOff
from engine.model.fighter import Departed, Item
from engine.model.roster_sync import Baseline, GangMark
from engine.model.strict import Strict


class Memory(Strict, omit_defaults=True):
    departed: list[Departed] = []
    imported: dict[int, Baseline] = {}  # by fighter, from the player's own roster
    reimported: dict[int, Baseline] = {}  # by fighter, from a sheet that the bot exported
    mark: GangMark | None = None
    last_checklist: list[tuple[str, str]] = []
    put_off: list[PutOff] = []
    consigned: list[Item] = []  # taken on credit, and to be paid for in the Wrap-Up
    suppliers: list[str] = []  # the chems that it can buy without a roll
    shunned_by: list[str] = []  # the kinds of hanger-on that it can no longer hire
    omen_reputation: int = 0  # as of the last Wrap-Up, if it had a Caryatid then
