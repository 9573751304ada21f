"""The ways in which people say when a club meets, and the local times that those come to."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import NamedTuple

from dateutil import rrule

from engine.model.names import counted, listed
from engine.model.nights import Calendar
from engine.model.refusal import Refusal
from engine.model.time_phrases import END_OF_DAY, WEEKDAYS, Occasion, Unreadable, read_phrase
from engine.model.times import in_full, read_time
from engine.model.zones import clock_of

LONGEST_SCHEDULE = 400  # characters
FURTHEST_NIGHT_DAYS = 730
USUAL_START = time(19)

_MOST_WEEKS_APART = 8
_WEEKDAY = rf"(?:{'|'.join(day[:3].lower() for day in WEEKDAYS)})[a-z']*"
_PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": -1}
_FIGURES = {"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth"}
_PLACE = "|".join([*_PLACES, *_FIGURES])
_WEEKS_APART = {
    r"(?:every )?other(?: week)?|alternate(?: weeks)?|fortnightly|biweekly|(?:every|once a) fortnight": 2,
    r"every two weeks": 2,
    r"every three weeks": 3,
    r"every four weeks": 4,
    r"(?:every|each|once a) week": 1,
}
_MONTHLY = r"(?:(?:of|in) )?(?:the|each|every|a) month|monthly"
_EXAMPLES = "Try “every other thursday 7pm”, “first monday of the month” or “14 March 7pm, 4 April”."


class Schedule(NamedTuple):
    in_words: str
    rule: str
    dates: list[str]


def local_time(moment: int, zone: str) -> datetime:
    return datetime.fromtimestamp(moment, clock_of(zone)).replace(tzinfo=None)


def instant(local: datetime, zone: str) -> int:
    return int(local.replace(tzinfo=clock_of(zone)).timestamp())


def nights_after(calendar: Calendar, after: datetime) -> Iterator[datetime]:
    nights = rrule.rruleset()
    if calendar.rule:
        nights.rrule(rrule.rrulestr(calendar.rule))  # type: ignore[arg-type]  # one rule, so never a set
    for added in calendar.added:
        nights.rdate(datetime.fromisoformat(added))
    for skipped in calendar.skipped:
        nights.exdate(datetime.fromisoformat(skipped))
    return (night for night in nights if night > after)


def read_schedule(typed: str, now: int, zone: str) -> Schedule:
    if len(typed) > LONGEST_SCHEDULE:
        raise Refusal(f"A schedule can be {counted(LONGEST_SCHEDULE, 'character')} at most.")
    text = " ".join(typed.casefold().split())
    try:
        return _dates(text, now, zone) if _names_dates(text) else _recurring(text, now, zone)
    except Unreadable:
        raise Refusal(f"I cannot read “{typed.strip()}” as club nights. {_EXAMPLES}") from None


def read_night(
    typed: str, now: int, zone: str, instead_of: datetime | None = None, usual: time | None = None
) -> datetime:
    """One evening. A night that is moved keeps its day or its time of day, if the words give only the other."""
    occasion = _occasion(typed, zone)
    if instead_of and occasion.recurs:
        # A weekday is the nearest one, before or after.
        gap = 0 if occasion.weekday is None else (occasion.weekday - instead_of.weekday() + 3) % 7 - 3
        night = datetime.combine(instead_of + timedelta(days=gap), time()) + occasion.time
    else:
        night = local_time(read_time(typed, now, zone, FURTHEST_NIGHT_DAYS), zone)
    if occasion.time == END_OF_DAY:
        night = datetime.combine(night, instead_of.time() if instead_of else usual or USUAL_START)
    if night <= local_time(now, zone):
        raise Refusal(f"{in_full(instant(night, zone), zone)} has gone by. Give a later date or time.")
    return night


def _occasion(text: str, zone: str) -> Occasion:
    phrase = read_phrase(text)
    if not isinstance(phrase, Occasion):
        raise Refusal(f"“{text.strip()}” names no day. Give a weekday or a date.")
    if phrase.zone not in ("", zone):
        raise Refusal(f"Nights keep the campaign's time, which is {zone}. Change it with the zone option.")
    return phrase


def _listed_parts(text: str) -> list[str]:
    """A comma before a time or a year, or after a weekday, is part of one date."""
    text = re.sub(rf"\b({_WEEKDAY}),", r"\1", text)
    text = re.sub(r",(?= ?(?:at |\d{4}\b(?!-)|\d\d?(?::\d\d| ?[ap]m)))", " ", text)
    return [part for part in re.split(r"[,;&]|\band\b", text) if part.strip()]


def _names_dates(text: str) -> bool:
    try:
        first = read_phrase(next(iter(_listed_parts(text)), ""))
    except Refusal:
        return False
    repeats = re.search(rf"\b(?:every|each|weekly|from|{_MONTHLY})\b", text)
    by_place = re.search(rf"\b(?:{_PLACE}) {_WEEKDAY}", text)  # "2nd and 4th thursday" is not the 2nd and the 4th
    return isinstance(first, Occasion) and not (first.recurs or repeats or by_place)


def _dates(text: str, now: int, zone: str) -> Schedule:
    """A date with no time takes that of the first date that has one."""
    parts = _listed_parts(text)
    timed = (read_night(part, now, zone).time() for part in parts if _occasion(part, zone).time != END_OF_DAY)
    usual = next(timed, USUAL_START)
    nights = sorted({read_night(part, now, zone, usual=usual) for part in parts})
    if len({night.date() for night in nights}) < len(nights):
        raise Refusal("Two of those are on one day. Give it once, with more rounds.")
    return Schedule("on set dates", "", [night.isoformat() for night in nights])


def _take(text: str, pattern: str) -> tuple[str, list[str]]:
    """The text without the pattern, and each place where it was found."""
    whole = re.compile(rf"\b(?:{pattern})(?!\w)")
    return whole.sub(" ", text), [found[0] for found in whole.finditer(text)]


def _recurring(text: str, now: int, zone: str) -> Schedule:
    text, *starting = re.split(
        r"\b(?:starting|beginning|from)(?: on| from)? (?!\d\d?(?::\d\d| ?[ap]m))", text, maxsplit=1
    )
    text, weeks = _weeks_apart(text)
    text, said_monthly = _take(text, _MONTHLY)
    text, places = _take(text, _PLACE)
    monthly = bool(said_monthly) or len(places) > 1
    text, named = _take(text, _WEEKDAY)
    days = sorted({day for name in named if (day := _occasion(name, zone).weekday) is not None})
    if not days or (monthly and weeks > 1):
        raise Unreadable
    if monthly and not places:
        raise Refusal(f"Say which {WEEKDAYS[days[0]]} of the month: first, second, third, fourth or last.")
    if places and not monthly:
        raise Refusal(f"“{places[0]}” could count weeks or be a place in the month. {_EXAMPLES}")
    hour = " ".join(_take(text.replace("&", " "), "every|each|on|the|and")[0].split())
    rest = _occasion(f"{WEEKDAYS[days[0]]} {hour}", zone) if hour else Occasion(END_OF_DAY)
    if not rest.recurs:
        raise Refusal("Put “from” before the date of the first night, as in “every other thursday 7pm from 14 March”.")
    start = USUAL_START if rest.time == END_OF_DAY else (datetime.min + rest.time).time()
    if rest.time >= timedelta(days=1):
        raise Refusal("A night must start before midnight.")
    today = local_time(now, zone)
    earliest = read_night(starting[0], now, zone, usual=start) if starting else datetime.combine(today, start)
    if earliest <= today:
        earliest += timedelta(days=1)
    names, at = listed(WEEKDAYS[day] for day in days), f"at {earliest:%H:%M}"
    if monthly:
        places = list(dict.fromkeys(_FIGURES.get(place, place) for place in places))
        if len(places) > 1 and len(days) > 1:
            raise Refusal("Give one weekday, or one place in the month.")
        which = [rrule.weekday(day, _PLACES[place]) for day in days for place in places]
        rule = rrule.rrule(rrule.MONTHLY, earliest, byweekday=which)
        return Schedule(f"on the {listed(places)} {names} of the month {at}", str(rule), [])
    first = rrule.rrule(rrule.WEEKLY, earliest, byweekday=days)[0]  # the weeks count from it, and not from today
    often = {1: "every", 2: "every other"}.get(weeks, f"every {weeks} weeks on")
    return Schedule(f"{often} {names} {at}", str(rrule.rrule(rrule.WEEKLY, first, weeks, byweekday=days)), [])


def _weeks_apart(text: str) -> tuple[str, int]:
    if found := re.search(r"\bevery (\d{1,4}) weeks?\b", text):
        if not 1 <= int(found[1]) <= _MOST_WEEKS_APART:
            raise Refusal(f"Nights can be from 1 to {_MOST_WEEKS_APART} weeks apart. For more, give their dates.")
        return text.replace(found[0], " "), int(found[1])
    for pattern, weeks in _WEEKS_APART.items():
        rest, said = _take(text, pattern)
        if said:
            return rest, weeks
    return text, 1
