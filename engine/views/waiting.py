"""Who, or what night, is holding the campaign up."""

from engine.model.flow import OpenDecision
from engine.rules.kernel.lanes import holding_decisions
from engine.rules.kernel.scene import Scene
from engine.rules.running.nights.timetable import day_of_play
from engine.rules.running.pace.waits import is_chased, wait_of


def _waits_for_its_night(scene: Scene, decision: OpenDecision) -> bool:
    wait = wait_of(scene, decision)
    battle = scene.game.battles.get(wait.battle)
    return battle is not None and not (is_chased(scene, wait) or battle.called or battle.begun)


def awaited(scene: Scene) -> list[int]:
    """The gangs with a decision that others wait for. 0 stands for the Arbitrators."""
    return sorted({each.pending.gang for each in holding_decisions(scene) if not _waits_for_its_night(scene, each)})


def waiting_for(scene: Scene) -> list[str]:
    names = [scene.game.gangs[gang].name if gang else "the Arbitrator" for gang in awaited(scene)]
    if any(_waits_for_its_night(scene, decision) for decision in holding_decisions(scene)):
        names.append(day_of_play(scene) or "the club night to end")
    return names
