"""What the campaign is waiting for. Decisions that share a wait share a deadline."""

from typing import NamedTuple

from engine.model.flow import OpenDecision
from engine.model.game import Phase
from engine.model.pace import Stretch
from engine.rules.lanes import holding_decisions
from engine.rules.scene import Scene
from engine.rules.steps import Decision, rules_by_name


class Wait(NamedTuple):
    key: str  # made from the game alone, so that an undo cannot leave a deadline on the wrong thing
    stretch: Stretch | None  # None for a ruling, which the clock never makes
    battle: int = 0


def wait_of(scene: Scene, decision: OpenDecision) -> Wait:
    game, waiting = scene.game, decision.pending
    kind = rules_by_name()[waiting.kind]
    if not issubclass(kind, Decision):
        return Wait(f"ruling {decision.lane}", None, waiting.fields.get("battle", 0))
    if stretch := kind.battle_stretch:
        return Wait(f"{game.cycle} {waiting.kind} {decision.lane}", stretch, waiting.fields["battle"])
    if kind.timed_alone:
        return Wait(f"{game.cycle} claim {decision.id}", Stretch.REST)
    if game.phase is Phase.DRAFT:
        return Wait("draft", Stretch.DRAFT)
    if game.phase is Phase.DECLARATIONS:
        return Wait(f"{game.cycle} declarations", Stretch.DECLARATIONS)
    if game.phase is Phase.DOWNTIME:
        return Wait(f"{game.cycle} downtime", Stretch.REST)
    # Actions open one after another, so each has its time from when it opens.
    return Wait(f"{game.cycle} {decision.lane}", Stretch.REST)


def waits(scene: Scene) -> dict[Wait, list[OpenDecision]]:
    found: dict[Wait, list[OpenDecision]] = {}
    for decision in holding_decisions(scene):
        found.setdefault(wait_of(scene, decision), []).append(decision)
    return found


def answerer(scene: Scene, decision: OpenDecision) -> int:
    """The gang whose player must answer, or 0 for the Arbitrators, who also play the gangs that have nobody."""
    return decision.pending.gang if decision.pending.gang in scene.campaign.seats else 0


def in_words(scene: Scene, wait: Wait) -> str:
    battle = scene.game.battles.get(wait.battle)
    if battle is None:
        return wait.stretch if wait.stretch and wait.stretch is not Stretch.REST else "Open choices"
    return f"The report of {battle.title}" if wait.stretch is Stretch.REPORTS else battle.title
