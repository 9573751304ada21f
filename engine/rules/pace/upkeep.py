"""What keeps a campaign moving after every command."""

from engine.rules.pace.obeying import obey_standing_orders
from engine.rules.pace.schedule import reschedule
from engine.rules.steps import Upkeep
from engine.rules.turn import Turn


class KeepPace(Upkeep, frozen=True):
    def run(self, turn: Turn) -> None:
        if not turn.campaign.one_off:
            obey_standing_orders(turn)
            reschedule(turn)
