"""The ways in which people write a span, a day and a time. No clock is needed here; `times` finds the instant.

Each part that is recognised is cut out of the text. Anything left over is refused, so nothing is ever guessed.
"""

import re
from dataclasses import dataclass
from datetime import timedelta

from engine.model.limits import MAX_NAME
from engine.model.refusal import Refusal
from engine.model.zones import zone_named

END_OF_DAY = timedelta(hours=23, minutes=59)  # how a day with no time is read
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_REWORDINGS = {
    **{word: str(number) for number, word in enumerate(_NUMBERS, 1)},
    r"half an hour": "30 minutes",
    r"half a day": "12 hours",
    r"(?:a )?couple(?: of)?": "2",
    r"(?:an?|^every)(?= (?:hour|week|fortnight|month|year)\b)|a(?= day\b)": "1",
    r"(?<=day )week": "1 week",  # "friday week"
    r"(?:the )?day after tomorrow": "2 days from today",
    r"tmrw?|tmw|tomoz|tom+or+ow": "tomorrow",
    r"tonight|tonite": "today night",
    r"this(?= morning| afternoon| evening)": "today",
    r"(?:every|each) night|nightly": "daily night",
    r"(?:every|each) day|everyday": "daily",
    r"(?:the )?end of (?:the )?day|eod": "23:59",
    r"(?:12(?::00)? ?)?(?:noon|midday)": "12pm",
    r"(?:12(?::00)? ?)?midnight": "24:00",
    r"half (?:past )?(\d\d?)": r"\1:30",
    r"(?:a )?quarter past (\d\d?)": r"\1:15",
}
_ZONES = {
    "utc|gmt|z": "UTC",
    "bst|uk": "Europe/London",
    "wes?t": "Europe/Lisbon",
    "ces?t": "Europe/Paris",
    "ees?t": "Europe/Athens",
    "jst": "Asia/Tokyo",
    "awst": "Australia/Perth",
    "e[sd]?t|eastern": "America/New_York",
    "c[sd]?t|central": "America/Chicago",
    "m[sd]?t|mountain": "America/Denver",
    "p[sd]?t|pacific": "America/Los_Angeles",
    "ae[sd]t": "Australia/Sydney",
    "nz[sd]?t": "Pacific/Auckland",
}
_OFFSET = re.compile(r"(?:gmt|utc) ?[+-] ?\d[\d:]*|(?:(?<=:\d\d)|(?<=[ap]m)) ?\+\d\d:?\d\d|(?<=:\d\d)-0\d:?\d\d")
_FILLER = re.compile(
    "at|on|by|in|the|of|and|from|now|after|before|until|till?|to|for|within|time|local|sharp|weekly|every|each|this|"
    "coming|end|later|more|another|about|just|[-+/]"
)
_UNITS = {
    "fortnights?": timedelta(weeks=2),
    "weeks?|wks?|w": timedelta(weeks=1),
    "days?|d": timedelta(days=1),
    "hours?|hrs?|h": timedelta(hours=1),
    "minutes?|mins?|m": timedelta(minutes=1),
}
_MONTHS_IN = {"months?|mo": 1, "years?|yrs?": 12}
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tomorrow": 1}


def _shortenings(names: tuple[str, ...]) -> str:
    return "|".join(name[:length].lower() for name in names for length in range(len(name), 2, -1))


_WEEKDAY = rf"({_shortenings(WEEKDAYS)})'?s?\.?"
_MONTH = rf"({_shortenings(MONTHS)})\.?"
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?: (20[2-9]\d|[3-9]\d{3}))?"  # "14 march 1900" has a time, and no year
_NOT_A_TIME = r"(?! ?[ap]m\b)"
_NOT_A_SPAN = rf"(?! ?(?:{'|'.join(_UNITS)})\b)"


@dataclass(frozen=True, slots=True)
class Span:
    """Such as "3 days" or "36 hours"."""

    months: int
    days: timedelta  # by the wall clock, so it ends at the same hour after the clocks change
    hours: timedelta


@dataclass(frozen=True, slots=True)
class Date:
    day: int
    month: int | None = None
    year: int | None = None


@dataclass(frozen=True, slots=True)
class Occasion:
    """Such as "friday 8pm", "tomorrow" or "14 March". With no day, it is every day."""

    time: timedelta  # from the start of the day, which "midnight" and "1 at night" outlast
    weekday: int | None = None  # Monday is 0
    date: Date | None = None
    days_ahead: int | None = None  # from today or, with a weekday, from that day: "a week on friday"
    said_next: str = ""  # beside a weekday: "next", or "next week"
    zone: str = ""  # where it names its own

    @property
    def recurs(self) -> bool:
        return self.date is None and self.days_ahead is None and not self.said_next


class Unreadable(Refusal):
    """The words make no sense as a time. Other refusals say what is unclear about them."""


class _Text:
    def __init__(self, typed: str) -> None:
        self.typed = typed.strip()[:MAX_NAME]
        text = re.sub(r"(?<![a-z])([ap])\.? ?m\b\.?", r"\1m", typed.casefold().replace("’", "'").replace("−", "-"))
        text = re.sub(r"(?<=\d)t(?=\d\d:)|(?<=\d)(?=z$)|[,;|()\[\]!~\"“”]|^'|'$|\.$", " ", text)
        self.left = " ".join(text.replace("@", " at ").split())
        for said, plain in _REWORDINGS.items():
            self.left = re.sub(rf"\b(?:{said})\b", plain, self.left)

    def find(self, pattern: str) -> re.Match[str] | None:
        return re.search(rf"(?<![\w:./])(?:{pattern})(?![\w:/]|\.\d)", self.left)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.find(pattern):
            self.left = " ".join(f"{self.left[: found.start()]} {self.left[found.end() :]}".split())
        return found

    def unclear(self, why: str) -> Refusal:
        return Refusal(f"“{self.typed}” {why}")

    def unreadable(self) -> Refusal:
        return Unreadable(f"I cannot read “{self.typed}” as a time. Try “3 days”, “friday 8pm” or “14 March”.")


def read_phrase(typed: str) -> Span | Occasion:
    text = _Text(typed)
    if text.find(r"every (?:other|second|2nd|third|3rd)|alternate|fortnightly|biweekly"):
        raise text.unclear("does not say which weeks. Give a weekday, a date, or a span such as “2 weeks”.")
    if text.find(r"end of (?:\w+ )?(?:week|month|year)|(?:day|week|month)s? before|^- ?\d+"):
        raise text.unclear("counts back from another day. Give the day itself.")
    zone, weekday, date = _zone(text), _weekday(text), _date(text)
    relative = text.take("|".join(_DAYS_AHEAD))
    daily = text.take("daily")
    said_next = text.take("next week|next") if weekday is not None else None
    names_a_day = bool(weekday is not None or date or relative or daily)
    span = _span(text, hours_are_times=names_a_day)
    time = _time(text, names_a_day=names_a_day or span is not None)
    if not all(map(_FILLER.fullmatch, text.left.split())):
        raise text.unreadable()
    if span and not names_a_day and time is None:
        return span
    if (
        (not names_a_day and time is None)
        or (span and (span.months or span.hours or date or said_next))
        or (date and relative)
    ):
        raise text.unreadable()
    ahead = (_DAYS_AHEAD[relative[0]] if relative else 0) + (span.days.days if span else 0)
    if relative and weekday is not None:
        raise text.unclear("names two days. Give one.")
    days_ahead = ahead if relative or span else None
    return Occasion(
        END_OF_DAY if time is None else time, weekday, date, days_ahead, said_next[0] if said_next else "", zone
    )


def _zone(text: _Text) -> str:
    if offset := _OFFSET.search(text.left):
        text.left = text.left.replace(offset[0], " ")
        return zone_named(offset[0])
    return next((zone for names, zone in _ZONES.items() if text.take(names)), "")


def _position(word: str, names: tuple[str, ...]) -> int:
    return [name[:3].lower() for name in names].index(word[:3])


def _weekday(text: _Text) -> int | None:
    found = text.take(_WEEKDAY)
    if found and text.find(_WEEKDAY):
        raise text.unclear("names two days. Give one.")
    return _position(found[1], WEEKDAYS) if found else None


def _date(text: _Text) -> Date | None:
    if found := text.take(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)"):
        return Date(int(found[4]), int(found[3]), int(found[1]))
    figures = text.take(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)")
    if found := figures or text.take(rf"(\d\d?)(?:[-/]|\.(?=\d\b))(\d\d?)()\.?{_NOT_A_TIME}{_NOT_A_SPAN}"):
        day, month = int(found[1]), int(found[2])
        year = int(found[3]) + (2000 if len(found[3]) == 2 else 0) if found[3] else None
        return Date(month, day, year) if month > len(MONTHS) else Date(day, month, year)
    if found := text.take(rf"{_DAY}(?: of |[ -])?{_MONTH}{_YEAR}"):
        return Date(int(found[1]), _position(found[2], MONTHS) + 1, int(found[3]) if found[3] else None)
    if found := text.take(rf"{_MONTH} ?(?:the )?{_DAY}{_NOT_A_TIME}{_YEAR}"):
        return Date(int(found[2]), _position(found[1], MONTHS) + 1, int(found[3]) if found[3] else None)
    found = text.take(r"(\d\d?)(?:st|nd|rd|th)")
    return Date(int(found[1])) if found else None


def _span(text: _Text, *, hours_are_times: bool) -> Span | None:
    """Beside a day, "20h" is a time."""
    text.left = re.sub(r"(?<=\d[wd])(?=\d)|(?<=\dh)(?=\d+m)", " ", text.left)
    text.left = re.sub(r"\bnext (?=week|month)", "1 ", text.left)
    whole = {size: text.take(rf"(\d{{1,4}}) ?(?:{names})") for names, size in _MONTHS_IN.items()}
    months, lengths = sum(size * int(found[1]) for size, found in whole.items() if found), []
    for names, unit in _UNITS.items():
        if not (hours_are_times and unit.days == 0) and (found := text.take(rf"(\d{{1,4}}(?:\.\d+)?) ?(?:{names})")):
            lengths.append((unit, float(found[1]) * unit))
    if not (months or lengths):
        return None
    sign = -1 if text.take("ago") else 1
    days = timedelta(days=sum(length.days for unit, length in lengths if unit.days))
    return Span(sign * months, sign * days, sign * (sum((length for _, length in lengths), timedelta()) - days))


def _time(text: _Text, *, names_a_day: bool) -> timedelta | None:
    named = text.take("(morning|afternoon|evening|eve|night)s?")
    part = named[1] if named else ""
    found = text.take(r"(at )?(\d\d?)(?:([:.h ]?)([0-5]\d))?(?::\d\d)? ?(am|pm|a|p|h|hrs|hours|o'? ?clock)?")
    if found is None:
        if part and part != "night":
            raise text.unclear("does not say at what time. Add one, such as 7pm.")
        return None
    at, digits, separator, minutes, mark = (group or "" for group in found.groups())
    hour, minute, half = int(digits), int(minutes or 0), mark[:1] if mark[:1] in ("a", "p") else ""
    if not (at or minutes or mark or part) and (hour > 12 or not names_a_day):
        raise text.unclear("has a number that could be an hour, a date or a span. Write 7pm, the 7th or 7 days.")
    if separator == "." and 1 <= minute <= len(MONTHS) and not (at or mark or part or names_a_day):
        raise text.unclear(f"could be a date or a time. Write {hour}/{minute} or {hour}:{minutes}.")
    if hour * 60 + minute > 24 * 60 or (half == "a" and hour > 12):
        raise text.unreadable()
    in_24_hours = digits.startswith("0") or mark.startswith("h") or (len(digits) == 2 and minutes)
    if half or part or not in_24_hours:
        hour = _on_the_24_hour_clock(text, hour, minutes, half, part)
    return timedelta(hours=hour, minutes=minute)


def _on_the_24_hour_clock(text: _Text, hour: int, minutes: str, half: str, part: str) -> int:
    if hour > 12:
        return hour
    if part == "night" and half != "p" and hour % 12 < 6:
        return 24 + hour % 12  # the small hours belong to the night before
    if hour == 12 and half == "a":
        raise text.unclear("could be the start of the day or its end. Write “midnight” for the end, or 00:00.")
    if not (half or part):
        shown = f"{hour}:{minutes}" if minutes else hour
        raise text.unclear(f"could be morning or evening. Write {shown}am or {shown}pm.")
    return hour % 12 + (0 if half == "a" or (part == "morning" and not half) else 12)
