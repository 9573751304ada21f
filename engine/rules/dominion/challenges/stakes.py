"""What a challenge may stake."""

from engine.model.gang import Gang
from engine.model.territory import Territory, TerritoryKind
from engine.rules.dominion.challenges.answering import unstaked
from engine.rules.dominion.phases import CampaignPhase, phase_now
from engine.rules.kernel.scene import Scene


class Stakes:
    """The territories as they stand at one moment."""

    def __init__(self, scene: Scene) -> None:
        free = unstaked(scene)
        self._free = {each.id for each in free}
        occupying = phase_now(scene) is CampaignPhase.OCCUPATION
        self.pool = [each for each in free if not each.holder] if occupying else []
        self._holders = {each.holder for each in free if each.kind is not TerritoryKind.HQ}

    def any_against(self, opponent: Gang) -> bool:
        return bool(self.pool) or opponent.id in self._holders

    def barred(self, territory: Territory, opponent: Gang) -> str:
        """Why a challenge to this opponent cannot stake this territory, if it cannot."""
        if territory.kind is TerritoryKind.HQ:
            return "A Settlement can never be staked."
        if territory.id not in self._free:
            return f"{territory.name} is at stake already."
        if self.pool:
            return (
                f"{territory.name} is held. Stake an unclaimed territory while any is left." if territory.holder else ""
            )
        if not territory.holder:
            return "Unclaimed territory can be staked only in the Occupation phase."
        return "" if territory.holder == opponent.id else f"{opponent.name} does not hold {territory.name}."
