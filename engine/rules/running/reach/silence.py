"""Telling the Arbitrators, once, that a player's reminders have run out, or would have if they were on."""

from engine.model.campaign import CLOCK
from engine.model.gang import Gang
from engine.model.names import counted
from engine.model.story import Card, Kind, Line, Link
from engine.rules.kernel.steps import Upkeep
from engine.rules.kernel.turn import Turn
from engine.rules.running.membership.players import Players
from engine.rules.running.pace.advance import Advance
from engine.rules.running.pace.deadlines import Deadlines
from engine.rules.running.pace.schedule import MOST_REMINDERS, pace_time, reschedule, silent_at
from engine.rules.running.reach.nudging import NudgeMenu


class ReportSilence(Upkeep, frozen=True):
    def run(self, turn: Turn) -> None:
        if turn.actor != CLOCK:  # only the clock sends reminders
            return
        reach = turn.campaign.reach
        silent = [id for id in turn.campaign.pace.nudges if id in turn.game.gangs and _is_silent(turn, id)]
        for id in silent:
            if id not in reach.reported:
                turn.write_to(None, _notice(turn, turn.game.gangs[id]))
        reach.reported = silent
        reschedule(turn)


def _is_silent(turn: Turn, gang: int) -> bool:
    pace = turn.campaign.pace
    return pace.nudges[gang].sent >= MOST_REMINDERS or 0 < silent_at(pace, gang) <= pace_time(turn)


def _notice(turn: Turn, gang: Gang) -> Card:
    ran_out = f"I have sent its player {counted(MOST_REMINDERS, 'reminder')}, and will send no more."
    lines = [
        Line("Its player has turned reminders off." if silent_at(turn.campaign.pace, gang.id) else ran_out),
        Line("The campaign is still waiting for them."),
    ]
    links = [
        Link("Move them on", Advance(str(gang.id)).ref),
        Link("Nudge", NudgeMenu().ref),
        Link("Mark away or free the seat", Players(str(gang.id)).ref),
        Link("Set a deadline", Deadlines().ref),
    ]
    return Card(Kind.OVERRIDE, f"{gang.name} is not answering", lines, footer=turn.game.name, links=links)
