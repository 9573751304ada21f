"""Decisions whose very existence is a secret, such as an offer, and who may know of one."""

from typing import cast

from engine.model.flow import OpenDecision
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, kind_of, rule_of


def is_private(decision: OpenDecision) -> bool:
    kind = kind_of(decision.pending)
    return issubclass(kind, Decision) and kind.private


def parties(decision: OpenDecision) -> tuple[int, ...]:
    """The gangs that share a private decision."""
    return decision.pending.gang, *cast("Decision", rule_of(decision.pending)).other_parties()


def knows_of(scene: Scene, decision: OpenDecision) -> bool:
    """Acting for a gang shows none of its private decisions, unless it has no player to answer them."""
    if not is_private(decision) or decision.opened_by == scene.actor.user:
        return True
    players = {scene.campaign.seats.get(gang) for gang in parties(decision)}
    return scene.actor.user in players or (scene.is_arbitrator and None in players)
