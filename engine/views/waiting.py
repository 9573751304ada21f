"""Who, or what night, is holding the campaign up."""

from itertools import zip_longest

from engine.model.battle import Stage
from engine.model.flow import OpenDecision
from engine.model.game import Phase
from engine.model.names import counted, listed
from engine.rules.kernel.lanes import holding_decisions
from engine.rules.kernel.scene import Scene
from engine.rules.running.nights.timetable import day_of_play
from engine.rules.running.pace.waits import is_chased, wait_of

_MOST_NAMED = 4
_TASKS = {
    Phase.DRAFT: "to pick a territory",
    Phase.DECLARATIONS: "to declare",
    Phase.ACTIONS: "to finish the Action Phase",
    Phase.DOWNTIME: "to finish Downtime and the Wrap-Up",
    Phase.CHALLENGES: "to challenge",
    Phase.RESPITE: "to finish Downtime",
}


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


def wait_in_words(scene: Scene) -> str:
    """Who is awaited, and for what. It says no more than the phase and the battles' cards, so it tells no secret."""
    gangs = awaited(scene)
    tasks: dict[str, list[str]] = {}
    for gang, name in zip_longest(gangs, waiting_for(scene)):
        tasks.setdefault("" if gang is None else _task(scene, gang), []).append(name)
    waits = (f"{_named_or_counted(names)} {task}".strip() for task, names in tasks.items())
    return f"Waiting for {', and for '.join(waits) or 'nobody'}."


def _named_or_counted(names: list[str]) -> str:
    """A long list is only counted, since the board names them all."""
    return listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "gang")


def _task(scene: Scene, gang: int) -> str:
    if not gang:
        return "to rule"
    held = {wait_of(scene, each).battle for each in holding_decisions(scene) if each.pending.gang == gang}
    for battle in (battle for battle in scene.game.battles.values() if battle.id in held):
        if battle.stage is Stage.REPORTED and gang in battle.unconfirmed:
            return "to confirm a report"
        if battle.stage is Stage.OPEN and gang in battle.gangs:
            return "to fight"
    return _TASKS.get(scene.game.phase, "to move")
