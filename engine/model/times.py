"""The instant that a typed span, day or time means, on a campaign's own clock."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import count

from dateutil.relativedelta import relativedelta

from engine.model.limits import MAX_NAME
from engine.model.names import counted
from engine.model.pace import DAY
from engine.model.refusal import Refusal
from engine.model.time_phrases import MONTHS, WEEKDAYS, Date, Occasion, Span, read_phrase
from engine.model.zones import clock_of

_YEARS_SEARCHED = 4  # enough to find a 29 February
_LAST_YEAR = 9000  # well inside what a datetime can hold


def read_time(text: str, now: int, zone: str, most_days: int, after: int = 0) -> int:
    """Parse a time that someone typed.

    A span or weekday counts from `after` if given, but "tomorrow" counts from now.
    """
    phrase, start, shown = read_phrase(text), after or now, text[:MAX_NAME]
    names_its_day = isinstance(phrase, Occasion) and not phrase.recurs
    moment = time_after(phrase, now if names_its_day else start, zone)
    if moment <= start:
        raise Refusal(f"“{shown}” is too early: it is {in_full(moment, zone)}. Give a later time.")
    if moment > start + most_days * DAY:
        raise Refusal(f"“{shown}” is more than {counted(most_days, 'day')} away: it is {in_full(moment, zone)}.")
    return moment


def in_full(moment: int, zone: str) -> str:
    """Such as "Friday 15 January 2027, 20:00", which reads back as the same moment."""
    local = datetime.fromtimestamp(moment, clock_of(zone))
    return f"{date_in_words(local)} {local.year}, {local:%H:%M}"


def date_in_words(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]}"


def time_after(phrase: Span | Occasion, start: int, zone: str) -> int:
    """The first instant after `start` that fits the phrase. If it names a day that has gone by, an instant on it."""
    try:
        if isinstance(phrase, Span):
            local = datetime.fromtimestamp(start, clock_of(zone))
            return int(
                (local + relativedelta(months=phrase.months) + phrase.days).timestamp() + phrase.hours.total_seconds()
            )
        return _occasion_after(phrase, start, phrase.zone or zone)
    except (OverflowError, ValueError):
        raise Refusal("That is too far from today.") from None


def _occasion_after(occasion: Occasion, start: int, zone: str) -> int:
    clock = clock_of(zone)
    today = datetime.fromtimestamp(start, clock).date()

    def on(day: date) -> int:
        return int((datetime.combine(day, time(), clock) + occasion.time).timestamp())

    if occasion.date:
        days = list(_days_of(occasion.date, today))
        if not days:
            raise Refusal("The calendar has no such date.")
        day = next((day for day in days if on(day) > start), days[-1])
        if occasion.weekday not in (None, day.weekday()):
            raise Refusal(f"The weekday does not fit the date, which is {date_in_words(day)} {day.year}.")
        return on(day)
    if occasion.said_next:
        return on(_next(occasion, today))
    if occasion.days_ahead is not None:
        weekday = today.weekday() if occasion.weekday is None else occasion.weekday
        return on(today + timedelta(days=(weekday - today.weekday()) % 7 + occasion.days_ahead))
    coming = (today + timedelta(days=ahead) for ahead in count(-1))  # last night may not be over
    return next(on(day) for day in coming if occasion.weekday in (None, day.weekday()) and on(day) > start)


def _days_of(named: Date, today: date) -> Iterator[date]:
    years = [min(named.year, _LAST_YEAR)] if named.year else range(today.year, today.year + _YEARS_SEARCHED + 1)
    for year in years:
        for month in range(1, len(MONTHS) + 1) if named.month is None else [named.month]:
            try:
                yield date(year, month, named.day)
            except ValueError:
                continue


def _next(occasion: Occasion, today: date) -> date:
    """Resolve "next Friday". It is clear on a Saturday, but on a Monday it could mean this week's or next week's."""
    assert occasion.weekday is not None
    this_week = today + timedelta(days=occasion.weekday - today.weekday())
    next_week = this_week + timedelta(weeks=1)
    if this_week > today and occasion.said_next == "next":
        either = f"{date_in_words(this_week)} or {date_in_words(next_week)}"
        raise Refusal(f"“Next {WEEKDAYS[occasion.weekday]}” could be {either}. Give the date.")
    return next_week
