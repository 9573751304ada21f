"""What the Underhive Campaign offers to inventions: raids, titles and the Random Event."""

from typing import ClassVar

from engine.rules.kernel.turn import Turn
from engine.rules.running.inventions.terms import InventionTerms
from engine.rules.underhive.overrides import replace_event

RAID = "raid"


class UnderhiveTerms(InventionTerms):
    occasions: ClassVar = {RAID: "After each raid, the raided gang"}
    awards_titles = rolls_events = True
    finding = "It is shuffled into the deck, where a gang that explores may find it."

    def end_rolled_event(self, turn: Turn) -> None:
        if turn.game.event:
            replace_event(turn, None)
