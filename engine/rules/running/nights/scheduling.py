"""The Arbitrator says when the club meets, and moves or skips a night."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from itertools import islice

from engine.model.limits import check_number, read_number
from engine.model.names import counted
from engine.model.nights import MOST_ROUNDS, MOST_TABLES, Calendar, Night, Progress
from engine.model.questions import Field, Form, Option, PickOne, Question, Tone, confirm
from engine.model.recurrences import LONGEST_SCHEDULE, instant, local_time, nights_after, read_night, read_schedule
from engine.model.refusal import Refusal
from engine.model.story import Kind, Line, Lines, Link, as_lines
from engine.model.times import date_in_words
from engine.model.zones import zone_named
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Command, Menu, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.running.nights.letters import correct_briefings
from engine.rules.running.nights.plan import adopt_club_night_order, uncall
from engine.rules.running.nights.roll_call import close_roll_call, post_roll_call
from engine.rules.running.nights.timetable import nights_to_come, start_of

_ANNOUNCED = 3
_OFFERED = 12
_CLUB_NIGHT_ORDER = "Club-night order is now on, so several battles can be played at once."


def _in_full(local: datetime) -> str:
    return f"{date_in_words(local)}, {local:%H:%M}"


def _summary(scene: Scene) -> Lines:
    calendar, zone = scene.campaign.nights, scene.campaign.pace.zone
    if not (coming := list(islice(nights_to_come(scene), _ANNOUNCED))):
        return ["No night is coming."]
    tables = counted(calendar.tables, "table") if calendar.tables else "as many tables as are needed"
    return [
        f"The club meets {calendar.in_words} ({zone} time): {counted(calendar.rounds, 'round')}, {tables}.",
        *(Line("", lead="Then" if place else "Next", time=instant(at, zone)) for place, at in enumerate(coming)),
    ]


@contextmanager
def _changing(turn: Turn, what: str) -> Iterator[Calendar]:
    """Announce a change to the calendar, and make the next night follow it."""
    turn.outlast_undo()
    turn.show(ClubNights().ref)
    yield turn.campaign.nights
    _find_next_night(turn)
    with turn.story(Kind.CAMPAIGN, "Club nights") as card:
        turn.tell(None, what, lead=turn.actor.name)
        if turn.campaign.nights.night and adopt_club_night_order(turn):
            turn.tell(None, _CLUB_NIGHT_ORDER)
        card.lines += as_lines(_summary(turn))
        card.links = [Link("Plan", MenuRole.NIGHT_PLAN.ref())] if turn.campaign.nights.night else []


def _find_next_night(turn: Turn) -> None:
    """A night that has begun is seen through. Answers are kept for as long as the day is the same."""
    calendar, old = turn.campaign.nights, turn.campaign.nights.night
    if old and old.progress >= Progress.ON:
        return
    now = local_time(turn.now, turn.campaign.pace.zone)
    first = next(nights_after(calendar, min(now, start_of(old) - datetime.resolution) if old else now), None)
    if old and first and start_of(old).date() == first.date():
        if start_of(old) != first:
            correct_briefings(turn, old, f"It now starts at {first:%H:%M}.")
        old.at = first.isoformat()
        if old.posted:
            post_roll_call(turn, old)
        return
    if old:
        news = f"This night is off. The next is {_in_full(first)}." if first else "This night is off."
        close_roll_call(turn, old, news)
        correct_briefings(turn, old, news)
    calendar.night = Night(first.isoformat()) if first else None


def _call_off(turn: Turn, local: datetime) -> None:
    calendar, at = turn.campaign.nights, local.isoformat()
    calendar.added = [each for each in calendar.added if each != at]
    calendar.skipped = [*(each for each in calendar.skipped if each > calendar.last_held), at]
    if (night := calendar.night) and night.at == at and night.progress is Progress.ON:
        night.progress = Progress.BRIEFED
        uncall(turn, set(turn.game.gangs))


class ScheduleNights(Command, frozen=True):
    """What is left out stays as it was."""

    access = Access.ARBITRATOR

    when: str = ""
    tables: int | None = None
    rounds: int | None = None
    zone: str = ""

    def run(self, turn: Turn) -> None:
        pace = turn.campaign.pace
        if not (self.when.strip() or turn.campaign.nights.night):
            raise Refusal("Say when the club meets, such as “every other thursday 7pm”.")
        with _changing(turn, "sets the club's nights.") as calendar:
            if self.zone:
                pace.zone = zone_named(self.zone)
            if self.tables is not None:
                calendar.tables = check_number(self.tables, "The number of tables", 0, MOST_TABLES)
            if self.rounds is not None:
                calendar.rounds = check_number(self.rounds, "The number of rounds", 1, MOST_ROUNDS)
            if self.when.strip():
                calendar.in_words, calendar.rule, calendar.added = read_schedule(self.when, turn.now, pace.zone)
                calendar.skipped = []


def _add(turn: Turn, local: datetime) -> None:
    calendar = turn.campaign.nights
    same_day = next(nights_after(calendar, datetime.combine(local, datetime.min.time()) - datetime.resolution), None)
    if same_day and same_day.date() == local.date():
        raise Refusal(f"There is a night on {date_in_words(local)} already. Move that one, or give it more rounds.")
    calendar.added.append(local.isoformat())
    calendar.skipped = [each for each in calendar.skipped if each != local.isoformat()]


def _one_night(turn: Turn, local: datetime) -> Question:
    def move(values: list[str]) -> None:
        to = read_night(values[0], turn.now, turn.campaign.pace.zone, local)
        with _changing(turn, f"moves the night of {date_in_words(local)} to {_in_full(to)}."):
            _call_off(turn, local)
            _add(turn, to)

    def skip() -> None:
        with _changing(turn, f"calls off the night of {date_in_words(local)}."):
            _call_off(turn, local)

    form = Form("Move it to…", [Field("A day, a time or both", "friday 8pm")], move)
    return Question(_in_full(local), [], [Option("skip", "Skip it", skip, tone=Tone.DANGER)], form)


def _extra_night(turn: Turn) -> Question:
    def add(values: list[str]) -> None:
        night = turn.campaign.nights.night
        local = read_night(
            values[0], turn.now, turn.campaign.pace.zone, usual=start_of(night).time() if night else None
        )
        with _changing(turn, f"adds a night on {_in_full(local)}."):
            _add(turn, local)

    return Question("Add a night", entry=Form("Add a night", [Field("When?", "saturday 2pm")], add))


def _schedule_form(turn: Turn) -> Question:
    calendar = turn.campaign.nights

    def submit(values: list[str]) -> None:
        when, tables, rounds, zone = values
        table_count = read_number(tables or "0", "The number of tables", 0, MOST_TABLES)
        ScheduleNights(when, table_count, read_number(rounds, "The number of rounds", 1, MOST_ROUNDS), zone).run(turn)

    asks = "When, or blank to keep the dates" if calendar.night else "When does the club meet?"
    fields = [
        Field(asks, "every other thursday 7pm", required=not calendar.night, longest=LONGEST_SCHEDULE),
        Field("Tables, or blank for enough", "3", str(calendar.tables or ""), required=False),
        Field("Rounds in a night", "2", str(calendar.rounds)),
        Field("Time zone", "Europe/London", turn.campaign.pace.zone),
    ]
    return Question("Club nights", entry=Form("Club nights", fields, submit))


def _stop(turn: Turn) -> None:
    with _changing(turn, "stops the club's nights. Club-night order stays on.") as calendar:
        if calendar.night:
            _call_off(turn, start_of(calendar.night))
        calendar.rule, calendar.added, calendar.skipped = "", [], []


class ClubNights(Menu, frozen=True):
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        nights = [
            Option(f"{local:%Y%m%d%H%M}", _in_full(local), more=partial(_one_night, turn, local))
            for local in islice(nights_to_come(turn), _OFFERED)
        ]
        options = [Option("set", "Set the schedule", more=partial(_schedule_form, turn))]
        if nights:
            sure = partial(confirm, "Stop the club's nights?", ["Battles stay as they are."], partial(_stop, turn))
            options.append(Option("add", "Add a night", more=partial(_extra_night, turn)))
            options.append(Option("stop", "Stop them", more=sure, tone=Tone.DANGER))
        return Question(
            "Club nights", _summary(turn), options, PickOne("night to move or skip", nights) if nights else None
        )
