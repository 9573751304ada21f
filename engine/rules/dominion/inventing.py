"""What the Dominion Campaign offers to inventions: the pool of unclaimed territory."""

from engine.rules.dominion.phases import CampaignPhase, phase_now
from engine.rules.kernel.scene import Scene
from engine.rules.running.inventions.terms import InventionTerms


class DominionTerms(InventionTerms):
    def can_leave_unclaimed(self, scene: Scene) -> bool:
        return phase_now(scene) is CampaignPhase.OCCUPATION
