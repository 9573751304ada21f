"""What the clock does when a campaign's time comes."""

from engine.model.flow import OpenDecision
from engine.model.names import listed
from engine.model.pace import DAY, Deadline, Stretch
from engine.model.story import Kind, Line, Link
from engine.rules.kernel.lanes import run_lanes
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn
from engine.rules.running.nights.course import keep_time
from engine.rules.running.pace.absence import come_back
from engine.rules.running.pace.deadlines import Deadlines
from engine.rules.running.pace.defaults import take_defaults
from engine.rules.running.pace.late_battles import RuleOnLateBattle
from engine.rules.running.pace.obeying import obey_standing_orders
from engine.rules.running.pace.reminders import remind
from engine.rules.running.pace.schedule import reschedule
from engine.rules.running.pace.waits import Wait, in_words, waits

_FRESH_WARNING = DAY


class Tick(Command, frozen=True):
    access = Access.CLOCK
    after_the_end = True

    awake_since: int = 0  # a deadline before this passed while nobody could answer

    def run(self, turn: Turn) -> None:
        pace = turn.campaign.pace
        for gang in turn.game.gangs.values():
            if 0 < gang.away_until <= turn.now:
                come_back(turn, gang)
        if pace.paused_at:
            keep_time(turn)
            return
        near, missed, passed = list[Wait](), list[Wait](), list[Wait]()
        for wait in waits(turn):
            if (deadline := pace.deadlines.get(wait.key)) is None:
                continue
            if deadline.due < self.awake_since:
                missed.append(wait)
            elif deadline.due <= turn.now:
                passed.append(wait)
            elif 0 < deadline.warn_at <= turn.now:
                deadline.warn_at = 0
                near.append(wait)
        if missed:
            _put_back(turn, missed)
        if passed:
            _expire(turn, passed)
        run_lanes(turn)
        obey_standing_orders(turn)
        keep_time(turn)
        reschedule(turn)
        if not pace.paused_at:
            remind(turn, near + missed, late=bool(missed))


def _put_back(turn: Turn, missed: list[Wait]) -> None:
    due = turn.now + _FRESH_WARNING
    turn.campaign.pace.deadlines |= {wait.key: Deadline(due) for wait in missed}
    with turn.story(Kind.CAMPAIGN, "A deadline is put back") as card:
        for what in dict.fromkeys(in_words(turn, wait) for wait in missed):
            turn.tell(None, "the deadline passed while I was offline.", lead=f"{what}:")
        card.lines.append(Line("It is now", time=due))


def _expire(turn: Turn, passed: list[Wait]) -> None:
    """Take defaults for these waits only. A gang that they held up starts its own wait, with its full time."""

    def overdue() -> list[OpenDecision]:
        return [decision for wait, decisions in waits(turn).items() if wait in defaulting for decision in decisions]

    if turn.game.cycle > turn.campaign.pace.attended_in + 1:
        _give_up(turn)
        return
    current, silent = waits(turn), dict[str, list[str]]()
    defaulting = [wait for wait in passed if wait.stretch is not Stretch.BATTLES]
    with turn.story(Kind.CAMPAIGN, "A deadline has passed"):
        for wait in passed:
            del turn.campaign.pace.deadlines[wait.key]
            if wait in defaulting:
                names = silent.setdefault(in_words(turn, wait), [])
                names += (turn.game.gangs[decision.pending.gang].name for decision in current[wait])
            else:
                turn.tell(None, "not played in time, so it goes to the Arbitrator.", lead=f"{in_words(turn, wait)}:")
                turn.open(None, RuleOnLateBattle(wait.battle), lane=current[wait][0].lane)
        for what, names in silent.items():
            turn.tell(None, f"I take the safe defaults for {listed(dict.fromkeys(names))}.", lead=f"{what}:")
    take_defaults(turn, overdue)


def _give_up(turn: Turn) -> None:
    turn.campaign.pace.paused_at = turn.now
    with turn.story(Kind.CAMPAIGN, "Deadlines are paused") as card:
        turn.tell(None, "Nobody has played for a whole cycle. An Arbitrator can resume with /arbitrator deadline.")
        card.links = [Link("Deadlines", Deadlines().ref)]
