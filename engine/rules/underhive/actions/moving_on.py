"""From the actions to Downtime: all together or, in club-night order, each gang once it has nothing left to fight."""

from engine.model.game import Phase
from engine.model.gang import Gang
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.post_battle.captives import FATES_LANE
from engine.rules.underhive.downtime.choice import ChooseDowntime
from engine.rules.underhive.wrap_up import WrapUp


def _send_on(turn: Turn, gang: Gang, *, early: bool) -> None:
    with turn.in_lane(gang_lane(gang.id)) as lane:
        lane.detached = early
        turn.then_for(gang, ChooseDowntime(), WrapUp())


def go_ahead(turn: Turn, gang: Gang) -> None:
    """Until the actions are over it holds nobody up, so it gets no deadline or reminder and is not advanced."""
    turn.game.gone_ahead.append(gang.id)
    _send_on(turn, gang, early=True)


def begin_downtime(turn: Turn) -> None:
    game = turn.game
    game.phase = Phase.DOWNTIME
    for name in (FATES_LANE, *map(gang_lane, game.gone_ahead)):
        if lane := game.flow.lanes.get(name):
            lane.detached = False
    for gang in turn.playing():
        if gang.id not in game.gone_ahead:
            _send_on(turn, gang, early=False)
