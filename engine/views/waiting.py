"""Who is holding the campaign up."""

from engine.rules.kernel.lanes import holding_decisions
from engine.rules.kernel.scene import Scene


def awaited(scene: Scene) -> list[int]:
    """The gangs with a decision that others wait for. 0 stands for the Arbitrators."""
    return sorted({decision.pending.gang for decision in holding_decisions(scene)})


def waiting_for(scene: Scene) -> list[str]:
    return [scene.game.gangs[gang].name if gang else "the Arbitrator" for gang in awaited(scene)]
