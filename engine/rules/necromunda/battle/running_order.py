"""The order in which battles are played, and what keeps one from being played now."""

from engine.model.battle import Battle, Stage
from engine.model.names import listed
from engine.model.nights import Coming
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Step, kind_of, rule_of
from engine.rules.kernel.turn import CAMPAIGN_LANE, Turn
from engine.rules.necromunda.battle.waiting import gangs_involved

PLAY_NOW = "Play this now"


class RunningOrder(Step, frozen=True):
    """A campaign with an order of its own keeps one of these in its lane. Otherwise battles rank as they were made."""

    def ranked(self, scene: Scene) -> list[Battle]:
        """The unsettled battles that the cycle waits for, first to last."""
        battles = scene.game.battles.values()
        return [each for each in battles if each.holds_the_cycle and not (each.over or each.stage is Stage.POSTPONED)]

    def is_strict(self, scene: Scene) -> bool:
        """Whether no battle may be played ahead of its place."""
        return False

    def held_up_by(self, scene: Scene, battle: Battle) -> str:
        """Anything besides another battle that this one cannot go ahead of."""
        return ""

    def comes_after(self, scene: Scene, battle: Battle) -> str:
        """Anything besides another battle that comes first, unless this one is called ahead of it."""
        return ""

    def bring_forward(self, turn: Turn, battle: Battle) -> None:
        """Open a battle that has been called, if this order was holding it back."""


def running_order(scene: Scene) -> RunningOrder:
    lane = scene.game.flow.lanes.get(CAMPAIGN_LANE)
    for waiting in lane.steps if lane else ():
        if issubclass(kind_of(waiting), RunningOrder) and isinstance(rule := rule_of(waiting), RunningOrder):
            return rule
    return RunningOrder()


def _ahead_of(battle: Battle, ranked: list[Battle]) -> list[Battle]:
    ids = [each.id for each in ranked]
    return ranked[: ids.index(battle.id)] if battle.id in ids else []


def earlier_claims(battle: Battle, ranked: list[Battle]) -> list[Battle]:
    """Claims on one territory are never reordered."""
    return (
        [each for each in _ahead_of(battle, ranked) if each.territory == battle.territory] if battle.territory else []
    )


def _sharing_a_gang(scene: Scene, battle: Battle, others: list[Battle]) -> list[Battle]:
    gangs = gangs_involved(scene, battle)
    return [other for other in others if other is not battle and gangs & gangs_involved(scene, other)]


def is_being_played(scene: Scene, battle: Battle) -> bool:
    """One that was left half done does not count while one of its players is not coming."""
    nights = scene.campaign.nights
    attended = battle.called or all(nights.coming(gang) is not Coming.NO for gang in battle.gangs)
    return battle.played or (battle.begun and attended)


def _unfinished(battle: Battle) -> str:
    if battle.stage is Stage.REPORTED:
        return f"{listed(battle.side_of(gang).name for gang in battle.unconfirmed)} to confirm {battle.title}"
    if battle.stage is Stage.DISPUTED:
        return f"the Arbitrator's ruling on {battle.title}"
    return f"{battle.title} to be {'settled' if battle.stage is Stage.SETTLING else 'reported'}"


def obstacle(scene: Scene, battle: Battle) -> str:
    """What a battle must wait for even if its players want it now, to follow the words "waiting for"."""
    order = running_order(scene)
    ranked = order.ranked(scene)
    if away := [gang.name for gang in map(scene.game.gangs.get, battle.gangs) if gang and gang.away_until]:
        return f"{listed(away)} to come back"
    if claims := earlier_claims(battle, ranked):
        return f"{claims[-1].title}, the earlier claim on {battle.stake}"
    busy = (other for other in _sharing_a_gang(scene, battle, ranked) if is_being_played(scene, other))
    return next(map(_unfinished, busy), "") or order.held_up_by(scene, battle)


def waiting_for(scene: Scene, battle: Battle) -> str:
    """Why a queued battle has not opened by itself, to follow the words "waiting for"."""
    order = running_order(scene)
    ranked = order.ranked(scene)
    if reason := obstacle(scene, battle):
        return reason
    ahead = _ahead_of(battle, ranked)
    if not order.is_strict(scene):
        ahead = _sharing_a_gang(
            scene, battle, [*ahead, *(each for each in ranked if each.called or each.stage is Stage.OPEN)]
        )
    if ahead:
        return ahead[-1].title
    asked = (each.pending for each in scene.game.flow.decisions.values() if each.lane)
    choosing = [each.gang for each in asked if each.gang in battle.gangs and each.fields.get("battle") == battle.id]
    if choosing:
        return f"a choice by {battle.side_of(choosing[0]).name}"
    return order.comes_after(scene, battle) or "both gangs to be free"


def can_be_called(scene: Scene, battle: Battle) -> bool:
    """Whether Play this now is on offer, though an obstacle may bar it."""
    waits = battle.stage is Stage.QUEUED and battle.holds_the_cycle and not battle.called
    return waits and not running_order(scene).is_strict(scene)


def cannot_play_now(scene: Scene, battle: Battle) -> str:
    reason = obstacle(scene, battle)
    return f"{battle.title} must wait for {reason}." if reason else ""


def call(turn: Turn, battle: Battle) -> None:
    """Put a battle on now, ahead of any others of its gangs."""
    order = running_order(turn)
    for other in _sharing_a_gang(turn, battle, order.ranked(turn)):
        other.called = False
    battle.called = True
    order.bring_forward(turn, battle)
