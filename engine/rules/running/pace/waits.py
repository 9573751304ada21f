"""What the campaign is waiting for. Decisions that share a wait share a deadline.

A gang's choices have a wait of their own, which lasts only while the gang has something to answer. So its time never
runs while it waits for a rival.
"""

from typing import NamedTuple

from engine.model.flow import OpenDecision
from engine.model.pace import Stretch
from engine.rules.kernel.lanes import lane_decisions
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, kind_of
from engine.rules.kernel.turn import gang_lane
from engine.rules.running.nights.timetable import next_night


class Wait(NamedTuple):
    key: str  # made from the game alone, so that an undo cannot leave a deadline on the wrong thing
    stretch: Stretch | None  # None for a ruling, which has no deadline
    battle: int = 0
    gang: int = 0  # 0 where it is not one gang's own: a battle, the draft or a ruling


def wait_of(scene: Scene, decision: OpenDecision) -> Wait:
    game, waiting = scene.game, decision.pending
    kind, gang = kind_of(waiting), waiting.gang
    if not issubclass(kind, Decision):
        return Wait(f"ruling {decision.lane}", None, waiting.fields.get("battle", 0))
    if kind.battle_stretch:
        battle = game.battles[waiting.fields["battle"]]
        return Wait(f"{battle.cycle} {waiting.kind} {decision.lane}", kind.battle_stretch, battle.id)
    if kind.timed_alone:
        return Wait(f"{game.cycle} claim {decision.id}", Stretch.REST, gang=gang)
    if _outside_the_cycle(scene, decision):
        return Wait(f"{decision.lane} {gang}", Stretch.REST, gang=gang)
    stretch = ruleset_of(game).stretch_of(scene, kind)
    if stretch is Stretch.DRAFT:  # every gang can leave a wish list from its start
        return Wait("draft", stretch)
    return Wait(f"{game.cycle} {game.phase.name.lower()} {decision.lane} {gang}", stretch, gang=gang)


def _outside_the_cycle(scene: Scene, decision: OpenDecision) -> bool:
    lane = scene.game.flow.lanes.get(decision.lane)
    return lane is not None and lane.detached


def waits(scene: Scene) -> dict[Wait, list[OpenDecision]]:
    """The current waits. An extra battle has no deadline for playing, but its later steps do, as an opponent waits."""
    found: dict[Wait, list[OpenDecision]] = {}
    for decision in lane_decisions(scene):
        wait = wait_of(scene, decision)
        timed = wait.stretch is not Stretch.BATTLES and wait.stretch in scene.campaign.pace.allowed
        gone_ahead = decision.lane == gang_lane(decision.pending.gang)
        if (timed and not gone_ahead) or not _outside_the_cycle(scene, decision):
            found.setdefault(wait, []).append(decision)
    return found


def is_chased(scene: Scene, wait: Wait) -> bool:
    """Nobody is reminded of a battle while there is a club night to play it on."""
    return wait.stretch is not Stretch.BATTLES or next_night(scene) is None


def answerer(scene: Scene, decision: OpenDecision) -> int:
    """The gang whose player must answer, or 0 for the Arbitrators, who also play the gangs that have nobody."""
    return decision.pending.gang if decision.pending.gang in scene.campaign.seats else 0


def in_words(scene: Scene, wait: Wait) -> str:
    battle = scene.game.battles.get(wait.battle)
    if battle is None:
        return wait.stretch if wait.stretch and wait.stretch is not Stretch.REST else "Open choices"
    return f"The report of {battle.title}" if wait.stretch is Stretch.REPORTS else battle.title
