"""What each person has just been shown by their own commands and clicks, so that nobody is told twice."""

import time
from typing import NamedTuple

from cachetools import LRUCache

from engine.model.story import Line
from engine.rules.kernel.scene import Scene
from engine.views.prompts import Prompt, agenda

_MOST_REMEMBERED = 5_000


def pressing(scene: Scene) -> frozenset[str]:
    """The decisions that are worth notifying this person of."""
    return frozenset(decision.id for decision in agenda(scene) if not decision.quiet)


class Sighting(NamedTuple):
    at: int = 0  # in nanoseconds, only ever compared for equality
    decisions: frozenset[str] = frozenset()
    news: tuple[Line, ...] = ()
    message: int = 0  # the message that they clicked in
    browsing: bool = False  # they are part of the way through a choice


class Glimpse(NamedTuple):
    """What a prompt tells the person who is shown it."""

    refs: frozenset[str]
    open_now: frozenset[str]
    news: tuple[Line, ...] | None  # None for another gang's prompt
    browsing: bool


def glimpse_of(scene: Scene, shown: Prompt) -> Glimpse:
    open_now = frozenset(scene.game.flow.decisions)
    own = scene.game.gangs.get(scene.campaign.gang_of(scene.actor.user))
    return Glimpse(
        frozenset([shown.ref, *(link.ref for link in shown.others)]),
        open_now,
        tuple(own.news) if own and shown.gang in (0, own.id) else None,
        bool(shown.path or (shown.ref and shown.ref not in open_now)),
    )


class Attention:
    def __init__(self) -> None:
        self._sightings = LRUCache[tuple[int, int], Sighting](_MOST_REMEMBERED)

    def saw(self, campaign: int, user: int, glimpse: Glimpse, message: int) -> None:
        earlier = self.of(campaign, user)
        decisions = (glimpse.refs | earlier.decisions) & glimpse.open_now
        news = earlier.news if glimpse.news is None else glimpse.news
        self._sightings[campaign, user] = Sighting(time.time_ns(), decisions, news, message, glimpse.browsing)

    def of(self, campaign: int, user: int) -> Sighting:
        return self._sightings.get((campaign, user)) or Sighting()
