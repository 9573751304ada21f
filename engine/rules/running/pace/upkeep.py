"""What keeps a campaign moving after every command."""

from engine.rules.kernel.steps import Upkeep
from engine.rules.kernel.turn import Turn
from engine.rules.running.nights.course import follow_the_plan
from engine.rules.running.pace.obeying import obey_standing_orders
from engine.rules.running.pace.schedule import reschedule


class KeepPace(Upkeep, frozen=True):
    def run(self, turn: Turn) -> None:
        if not turn.campaign.one_off:
            obey_standing_orders(turn)
            while follow_the_plan(turn):
                obey_standing_orders(turn)
            reschedule(turn)
