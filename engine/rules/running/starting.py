"""Closing the founding of gangs, and handing over to the campaign's own start."""

from engine.model.game import Phase
from engine.model.names import listed
from engine.model.refusal import Refusal
from engine.rules.kernel.lanes import holding_decisions
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn

_FEWEST_GANGS = 2


def require_ready_to_start(scene: Scene) -> None:
    gangs = len(scene.game.gangs)
    if scene.game.phase is not Phase.SETUP:
        raise Refusal("The campaign has already started.")
    if gangs < _FEWEST_GANGS:
        raise Refusal(f"A campaign needs two gangs, and this one has {gangs}. Players join with /gang found.")
    awaited = {decision.pending.gang for decision in holding_decisions(scene)}
    if names := [gang.name for gang in scene.game.gangs.values() if gang.id in awaited]:
        raise Refusal(f"I am still waiting for {listed(names)}. /arbitrator advance gives their choices a default.")


class StartCampaign(Command, frozen=True):
    access = Access.ARBITRATOR

    deal_at_random: bool = False

    def run(self, turn: Turn) -> None:
        require_ready_to_start(turn)
        turn.tell(None, "starts the campaign.", lead=turn.actor.name)
        ruleset_of(turn.game).start(turn, deal_at_random=self.deal_at_random)
