"""Where the cycle has got to, as data: lanes of steps still to run, and the decisions that are open."""

from typing import Any

from engine.model.story import Card
from engine.model.strict import Strict


class Pending(Strict, omit_defaults=True):
    """A step or a decision, under the name of its class."""

    kind: str
    fields: dict[str, Any] = {}
    gang: int = 0


class Lane(Strict, omit_defaults=True):
    steps: list[Pending] = []
    story: Card | None = None  # gathers what happens in this lane until it is announced
    detached: bool = False  # no waiting point waits for it


class OpenDecision(Strict, omit_defaults=True):
    id: str  # never reused, even after an undo
    pending: Pending  # with no gang, it is the Arbitrators'
    lane: str = ""  # the lane that it holds up, if any
    quiet: bool = False  # may be answered, but is not worth a notification
    opened_at: int = 0
    opened_by: int = 0  # of a private decision: the user who brought it about, from whom it is no secret


class Flow(Strict, omit_defaults=True):
    lanes: dict[str, Lane] = {}
    decisions: dict[str, OpenDecision] = {}
