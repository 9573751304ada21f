"""The Arbitrator's deadlines: setting, extending and pausing them, and the time zone that they are read in."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial

from engine.model.names import listed
from engine.model.pace import DAY, Stretch
from engine.model.questions import Field, Form, Option, PickOne, Question
from engine.model.refusal import Refusal
from engine.model.story import Line, Lines
from engine.model.time_phrases import Occasion, read_phrase
from engine.model.times import in_full, read_time
from engine.model.zones import zone_named
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.running.nights.timetable import next_night
from engine.rules.running.pace.night_deadlines import due_by_night, hangs_on_a_night, read_hanging
from engine.rules.running.pace.reminders import reminder_option
from engine.rules.running.pace.schedule import LONGEST_DEADLINE_DAYS, counts_from, deadline_at, next_due, pace_time
from engine.rules.running.pace.waits import Wait, in_words, waits

_NONE = ("", "none", "off")
_SHARED = {
    Stretch.BATTLES: "Each battle has this long from when it opens, and then goes to the Arbitrator.",
    Stretch.REPORTS: "At the deadline, the report is accepted.",
    Stretch.REST: "At the deadline, open choices take their safe defaults. Time spent waiting does not count.",
}


def deadline_effects(scene: Scene) -> dict[Stretch, str]:
    """The deadlines that this kind of campaign has."""
    return {**ruleset_of(scene.game).stretches, **_SHARED}


def _running(scene: Scene) -> list[Wait]:
    return [wait for wait in waits(scene) if wait.key in scene.campaign.pace.deadlines]


def running_deadlines(scene: Scene) -> Lines:
    pace = scene.campaign.pace
    if pace.paused_at:
        return ["Paused."]
    return [*_due_lines(scene, _running(scene))]


def _due_lines(scene: Scene, running: Iterable[Wait]) -> list[Line]:
    """Gangs are named only where their times differ."""
    whose: dict[str, dict[int, list[int]]] = {}
    for wait in running:
        due = scene.campaign.pace.deadlines[wait.key].due
        whose.setdefault(in_words(scene, wait), {}).setdefault(due, []).append(wait.gang)
    lines = []
    for what, dues in whose.items():
        for due, gangs in dues.items():
            names = listed(scene.game.gangs[gang].name for gang in dict.fromkeys(gangs) if gang)
            lines.append(Line("", lead=f"{what} for {names}:" if names and len(dues) > 1 else f"{what}:", time=due))
    return lines


def _as_it_stands(scene: Scene, stretch: Stretch) -> str:
    pace = scene.campaign.pace
    if stretch not in pace.allowed:
        return "no deadline"
    if read_hanging(pace.allowed[stretch]):
        return pace.allowed[stretch] + ("" if next_due(scene, stretch) else ", but no such night is coming")
    try:
        read_time(pace.allowed[stretch], pace_time(scene), pace.zone, LONGEST_DEADLINE_DAYS)
    except Refusal as refusal:
        return f"no new deadline starts until you set it again. {refusal}"
    return pace.allowed[stretch]


class Deadlines(Menu, frozen=True):
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        pace = turn.campaign.pace
        allowed = {stretch: pace.allowed.get(stretch, "no deadline") for stretch in deadline_effects(turn)}
        lines: Lines = [Line(_as_it_stands(turn, stretch), lead=f"{stretch}:") for stretch in deadline_effects(turn)]
        lines.append(Line(pace.zone, lead="Time zone:"))
        if running := running_deadlines(turn):
            lines += ["Running now:", *running]
        idle = "" if pace.deadlines else "No deadline is running."
        # The key names the deadlines, so that a second tap cannot extend them twice.
        extend = f"extend {sorted({deadline.due for deadline in pace.deadlines.values()})}"
        options = [
            Option(extend, "Extend", more=partial(_extension, turn), barred=idle),
            Option("resume", "Resume", partial(_resume, turn))
            if pace.paused_at
            else Option("pause", "Pause", partial(_pause, turn)),
            Option("zone", "Time zone", more=partial(_zone, turn)),
            reminder_option(turn, 0),
        ]
        choices = [
            Option(stretch.name, stretch, more=partial(_allowance, turn, stretch), detail=text)
            for stretch, text in allowed.items()
        ]
        return Question("Deadlines", lines, options, PickOne("deadline to set", choices))


def _move(turn: Turn, dues: dict[Wait, int]) -> list[Line]:
    for wait, due in dues.items():
        turn.campaign.pace.deadlines[wait.key] = deadline_at(due, min(due, counts_from(turn, wait.stretch)))
    return _due_lines(turn, dues)


def _read_allowance(scene: Scene, stretch: Stretch, text: str) -> tuple[int, bool, str]:
    """When it next falls, whether that is the only time, and the words to keep."""
    zone, now = scene.campaign.pace.zone, pace_time(scene)
    if hanging := read_hanging(text, has_nights=next_night(scene) is not None):
        if stretch is Stretch.BATTLES and hanging.days + hanging.hours < timedelta():
            raise Refusal("Battles are played on the night, so their deadline must come after it.")
        if not (due := due_by_night(scene, hanging, stretch, now + 1)):
            raise Refusal("No club night is coming for that to hang on. Set the nights with /night schedule.")
        return due, False, hanging.in_words
    phrase = read_phrase(text)
    if isinstance(phrase, Occasion) and not phrase.recurs:
        due = read_time(text, now, zone, LONGEST_DEADLINE_DAYS)
        return due, True, in_full(due, zone)  # "tomorrow" must not move on with the calendar
    return read_time(text, counts_from(scene, stretch), zone, LONGEST_DEADLINE_DAYS), False, text


def _allowance(turn: Turn, stretch: Stretch) -> Question:
    pace = turn.campaign.pace

    def allow(values: list[str]) -> None:
        text = " ".join(values[0].split())
        if text.casefold() in _NONE:
            if pace.allowed.pop(stretch, ""):
                turn.outlast_undo()
                with turn.override(f"{stretch}: no deadline", "It takes as long as it takes."):
                    pass
            return
        due, once, pace.allowed[stretch] = _read_allowance(turn, stretch, text)
        moment = in_full(due, pace.zone)
        turn.outlast_undo()
        with turn.override(f"{stretch}: the deadline is {text}", deadline_effects(turn)[stretch]) as card:
            reading = "That is" if once else "Counting from now, that is"
            if not once and next_night(turn) and hangs_on_a_night(stretch, pace.allowed[stretch]):
                reading = "Going by the club's nights, that is"
            card.lines.append(Line(f"{reading} {moment} ({pace.zone}).", time=due))
            card.lines += _move(turn, {wait: due for wait in waits(turn) if wait.stretch is stretch})

    asked = Field("3 days, friday 8pm, or blank for none", "3 days", pace.allowed.get(stretch, ""), required=False)
    lines: Lines = [deadline_effects(turn)[stretch], "It applies now, and every time from now on."]
    return Question(stretch, lines, entry=Form(f"Deadline: {stretch.lower()}", [asked], allow))


def _extension(turn: Turn) -> Question:
    pace = turn.campaign.pace

    def extend(values: list[str]) -> None:
        turn.outlast_undo()
        with turn.override("More time", "This once; later deadlines are as they were.") as card:
            dues = {
                wait: read_time(values[0], turn.now, pace.zone, LONGEST_DEADLINE_DAYS, pace.deadlines[wait.key].due)
                for wait in _running(turn)
            }
            card.lines += _move(turn, dues)

    form = Form("Extend the running deadlines", [Field("By how long, or until when?", "2 days")], extend)
    return Question("Extend", running_deadlines(turn), entry=form)


def _pause(turn: Turn) -> None:
    turn.outlast_undo()
    with turn.override("Deadlines are paused", "So are reminders. Play goes on."):
        turn.campaign.pace.paused_at = turn.now


def _after_a_pause(scene: Scene, wait: Wait, paused_for: int) -> int:
    """The nights were not paused, so a deadline that hangs on one is worked out again."""
    pace, stretch = scene.campaign.pace, wait.stretch
    hangs = stretch and next_night(scene) and hangs_on_a_night(stretch, pace.allowed[stretch])
    return (stretch and hangs and next_due(scene, stretch)) or pace.deadlines[wait.key].due + paused_for


def _resume(turn: Turn) -> None:
    pace = turn.campaign.pace
    paused_for, pace.paused_at = turn.now - pace.paused_at, 0
    for nudge in pace.nudges.values():
        nudge.since += paused_for
    turn.outlast_undo()
    with turn.override("Deadlines are running again", "Each has the time that it had left.") as card:
        dues = {wait: _after_a_pause(turn, wait, paused_for) for wait in _running(turn)}
        # A deadline that had already run out, as after an automatic pause, gets one more day.
        dues = {wait: due if due > turn.now else turn.now + DAY for wait, due in dues.items()}
        card.lines += _move(turn, dues)


def _zone(turn: Turn) -> Question:
    pace = turn.campaign.pace

    def change(values: list[str]) -> None:
        pace.zone = zone_named(values[0])
        turn.outlast_undo()
        with turn.override(
            f"The time zone is {pace.zone}", "Deadlines that are already running stay as they are."
        ) as card:
            card.lines.append(Line(f"There, it is now {in_full(turn.now, pace.zone)}."))

    asked = Field("A city, a zone or an offset such as GMT+1", "Europe/London", pace.zone)
    return Question("Time zone", entry=Form("The campaign's time zone", [asked], change))
