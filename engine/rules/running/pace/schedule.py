"""After every command: start and stop deadlines and reminders to match the waits, and say when the clock is needed."""

from collections.abc import Iterable
from datetime import datetime

from engine.model.flow import OpenDecision
from engine.model.game import Phase
from engine.model.pace import DAY, HOUR, Deadline, Nudge, Pace, Stretch
from engine.model.recurrences import instant
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line
from engine.model.time_phrases import Span, read_phrase
from engine.model.times import read_time, time_after
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.running.nights.course import next_moment
from engine.rules.running.nights.timetable import next_night, start_of
from engine.rules.running.pace.night_deadlines import due_by_night, hangs_on_a_night, read_hanging, start_of_play
from engine.rules.running.pace.waits import Wait, answerer, is_chased, waits

MOST_REMINDERS = 3
USUAL_REMINDER_DAYS = 2
LONGEST_DEADLINE_DAYS = 90
_LEAST_NOTICE = 6 * HOUR


def deadline_at(due: int, now: int) -> Deadline:
    """A deadline whose warning comes a day before it or, for a short deadline, with a quarter of the time left."""
    return Deadline(due, due - min(DAY, (due - now) // 4))


def pace_time(scene: Scene) -> int:
    """The time that deadlines are measured against. It stands still while they are paused."""
    return scene.campaign.pace.paused_at or scene.now


def next_reminder(pace: Pace, owner: int) -> int:
    """When the next reminder is due, or 0 if there will be no more."""
    nudge, days = pace.nudges[owner], pace.reminder_days.get(owner, USUAL_REMINDER_DAYS)
    return nudge.since + days * DAY if days and nudge.sent < MOST_REMINDERS else 0


def silent_at(pace: Pace, owner: int) -> int:
    """For one who takes no reminders: when the usual ones would have run out. Otherwise 0."""
    never = pace.reminder_days.get(owner) == 0
    return pace.nudges[owner].since + MOST_REMINDERS * USUAL_REMINDER_DAYS * DAY if never else 0


def reschedule(turn: Turn) -> None:
    pace, current = turn.campaign.pace, waits(turn)
    if turn.actor.user:
        pace.attended_in = turn.game.cycle
    _follow_the_night(turn, current)
    if pace.allowed or pace.deadlines:
        _match_deadlines(turn, current)
    _match_nudges(turn, current)
    times = [gang.away_until for gang in turn.game.gangs.values() if turn.game.phase is not Phase.ENDED]
    times.append(next_moment(turn))
    if not pace.paused_at:
        times += (deadline.warn_at or deadline.due for deadline in pace.deadlines.values())
        times += (next_reminder(pace, owner) for owner in pace.nudges)
        times += (silent_at(pace, gang) for gang in pace.nudges if gang and gang not in turn.campaign.reach.reported)
    turn.campaign.wake_at = min(filter(None, times), default=0)


def _follow_the_night(scene: Scene, current: Iterable[Wait]) -> None:
    """When the night that they hang on is moved or skipped, deadlines are worked out again."""
    pace, night, held = scene.campaign.pace, next_night(scene), scene.campaign.nights.last_held
    start = instant(start_of(night), pace.zone) if night else 0
    if start != pace.night and not (held and instant(datetime.fromisoformat(held), pace.zone) == pace.night):
        for wait in current:
            if wait.stretch in pace.allowed and hangs_on_a_night(wait.stretch, pace.allowed[wait.stretch]):
                pace.deadlines.pop(wait.key, None)
    pace.night = start


def counts_from(scene: Scene, stretch: Stretch | None) -> int:
    """A battle's time starts with its club night."""
    return max(pace_time(scene), start_of_play(scene) if stretch is Stretch.BATTLES else 0)


def next_due(scene: Scene, stretch: Stretch) -> int:
    """The deadline of a wait that begins now, or 0 if it has none."""
    pace = scene.campaign.pace
    if hanging := read_hanging(pace.allowed[stretch]):
        return due_by_night(scene, hanging, stretch, pace_time(scene) + _LEAST_NOTICE)
    return _due(pace.allowed[stretch], counts_from(scene, stretch), pace.zone)


def _match_deadlines(turn: Turn, current: dict[Wait, list[OpenDecision]]) -> None:
    pace = turn.campaign.pace
    referred = {wait.battle for wait in current if wait.stretch is None and wait.battle}
    running = {}
    for wait in current:
        if wait.stretch not in pace.allowed or wait.battle in referred:
            continue
        if wait.key in pace.deadlines:
            running[wait.key] = pace.deadlines[wait.key]
        elif due := next_due(turn, wait.stretch):
            running[wait.key] = deadline_at(due, counts_from(turn, wait.stretch))
        else:
            _drop_if_unreadable(turn, wait.stretch)
    pace.deadlines = running


def _drop_if_unreadable(turn: Turn, stretch: Stretch) -> None:
    """Releases up to 0.2.0 guessed at unclear words, and stored them. The Arbitrators are asked what was meant."""
    allowed = turn.campaign.pace.allowed
    try:
        _ = read_hanging(allowed[stretch]) or read_phrase(allowed[stretch])
    except Refusal as refusal:
        del allowed[stretch]
        lines = [Line(str(refusal)), Line("Set it again with /arbitrator deadline.")]
        turn.write_to(None, Card(Kind.CAMPAIGN, f"{stretch}: the deadline needs setting again", lines))


def _due(allowed: str, start: int, zone: str) -> int:
    """When the deadline falls, or 0 if its date is past or cannot be parsed."""
    try:
        soonest, phrase = read_time(allowed, start, zone, LONGEST_DEADLINE_DAYS), read_phrase(allowed)
    except Refusal:
        return 0
    if isinstance(phrase, Span):
        return soonest
    fair = start + _LEAST_NOTICE
    return time_after(phrase, fair, zone) if phrase.recurs else max(soonest, fair)


def _match_nudges(scene: Scene, current: dict[Wait, list[OpenDecision]]) -> None:
    pace, nudges = scene.campaign.pace, dict[int, Nudge]()
    for wait, decisions in current.items():
        for decision in decisions if is_chased(scene, wait) else ():
            owner = answerer(scene, decision)
            if (old := pace.nudges.get(owner)) and old.wait == wait.key:
                nudges[owner] = old
            elif owner not in nudges:
                nudges[owner] = Nudge(wait.key, pace_time(scene))
    reach = scene.campaign.reach
    reach.reported = [gang for gang in reach.reported if gang in nudges and nudges[gang] is pace.nudges.get(gang)]
    pace.nudges = nudges
