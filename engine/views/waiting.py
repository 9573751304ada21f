"""Who, or what night, is holding the campaign up."""

import sys

from engine.model.battle import Stage
from engine.model.game import Phase
from engine.model.names import counted, listed
from engine.rules.kernel.lanes import holding_decisions
from engine.rules.kernel.scene import Scene
from engine.rules.running.nights.timetable import day_of_play
from engine.rules.running.pace.waits import is_chased, wait_of

_MOST_NAMED = 4
_THE_NIGHT = sys.maxsize  # in place of a gang's id, so that it is named last
_TASKS = {
    Phase.DRAFT: "to pick a territory",
    Phase.DECLARATIONS: "to declare",
    Phase.ACTIONS: "to finish the Action Phase",
    Phase.DOWNTIME: "to finish Downtime and the Wrap-Up",
    Phase.CHALLENGES: "to challenge",
    Phase.RESPITE: "to finish Downtime",
}


def _holding_up(scene: Scene) -> dict[int, set[int]]:
    """Whoever is awaited, in order, with the battles for which they are."""
    found: dict[int, set[int]] = {}
    for decision in holding_decisions(scene):
        wait = wait_of(scene, decision)
        battle = scene.game.battles.get(wait.battle)
        for_its_night = battle and not (is_chased(scene, wait) or battle.called or battle.begun)
        found.setdefault(_THE_NIGHT if for_its_night else decision.pending.gang, set()).add(wait.battle)
    return dict(sorted(found.items()))


def awaited(scene: Scene) -> list[int]:
    """The gangs with a decision that others wait for. 0 stands for the Arbitrators."""
    return [who for who in _holding_up(scene) if who != _THE_NIGHT]


def waiting_for(scene: Scene) -> list[str]:
    return [_name(scene, who) for who in _holding_up(scene)]


def wait_in_words(scene: Scene) -> str:
    """Who is awaited, and for what. It says no more than the phase and the battles' cards, so it tells no secret."""
    tasks: dict[str, list[str]] = {}
    for who, battles in _holding_up(scene).items():
        tasks.setdefault(_task(scene, who, battles), []).append(_name(scene, who))
    waits = (f"{_named_or_counted(names)} {task}".strip() for task, names in tasks.items())
    return f"Waiting for {', and for '.join(waits) or 'nobody'}."


def _name(scene: Scene, who: int) -> str:
    if who == _THE_NIGHT:
        return day_of_play(scene) or "the club night to end"
    return scene.game.gangs[who].name if who else "the Arbitrator"


def _named_or_counted(names: list[str]) -> str:
    """A long list is only counted, since the board names them all."""
    return listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "gang")


def _task(scene: Scene, gang: int, battles: set[int]) -> str:
    if gang in (0, _THE_NIGHT):
        return "" if gang else "to rule"
    for battle in (scene.game.battles[id] for id in sorted(battles & scene.game.battles.keys())):
        if battle.stage is Stage.REPORTED and gang in battle.unconfirmed:
            return "to confirm a report"
        if battle.stage is Stage.OPEN and gang in battle.gangs:
            return "to fight"
    return _TASKS.get(scene.game.phase, "to move")
