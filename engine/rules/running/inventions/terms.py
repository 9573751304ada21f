"""What one kind of campaign offers to inventions, beyond what all share."""

from collections.abc import Mapping
from typing import ClassVar

from engine.model.game import Game
from engine.model.inventions import InventedEvent, Invention
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.turn import Turn


class InventionTerms:
    """A campaign subclasses this in its own package."""

    occasions: ClassVar[Mapping[str, str]] = {}  # its own moments for house rules, each as the start of a sentence
    awards_titles: ClassVar[bool] = False
    rolls_events: ClassVar[bool] = False
    finding: ClassVar[str] = ""  # how a gang can come by a territory that is still in the deck

    def end_rolled_event(self, turn: Turn) -> None:
        """An invented event takes its place in the middle of a cycle."""


def terms_of(game: Game) -> InventionTerms:
    return next(iter(ruleset_of(game).own(InventionTerms)), InventionTerms)()


def noun_of(game: Game, invention: Invention) -> str:
    """A campaign with no events of its own has another word for an invented one."""
    return "twist" if isinstance(invention, InventedEvent) and not terms_of(game).rolls_events else invention.noun
