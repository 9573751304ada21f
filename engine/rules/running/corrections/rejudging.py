"""Judging again, after a correction, whatever a campaign has already awarded."""

from collections.abc import Callable
from typing import NamedTuple

from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.running.corrections.difference import Difference


class Figures(NamedTuple):
    """What counts for a title, territory apart."""

    wealth: int
    reputation: int
    battles_fought: int
    resources: dict[str, int]


class WrongTitle(NamedTuple):
    key: str
    text: str
    put_right: Callable[[], None]
    keep: Callable[[], None]


def figures(scene: Scene) -> dict[int, Figures]:
    return {
        id: Figures(g.wealth, g.earned_reputation, g.battles_fought, dict(g.resources))
        for id, g in scene.game.gangs.items()
    }


class Judge:
    """A campaign that awards anything before its end has a subclass."""

    def rejudge(
        self, turn: Turn, change: Difference, before: dict[int, Figures], later_credits: Callable[[int, int], int]
    ) -> list[WrongTitle]:
        """Called once the books are corrected. `later_credits` is what a gang got that dates from after a cycle."""
        raise NotImplementedError
