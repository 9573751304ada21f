"""Time zones, as people name them."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from engine.model.names import find, fold
from engine.model.refusal import Refusal

_OFFSET = re.compile(r"(?:gmt|utc)? *([+−-]) *(\d{1,2})(?:[:.]?([0-5]\d))?", re.IGNORECASE)
_WIDEST_OFFSET = timedelta(hours=14)


@cache
def _zones() -> list[str]:
    """The known time zones, except those like "Etc/GMT+1", whose sign is the opposite of what people mean."""
    names = available_timezones() - {"localtime", "Factory"}
    return sorted(name for name in names if not re.search(r"GMT[+-]", name))


def _offset(name: str) -> timezone | None:
    if not (written := _OFFSET.fullmatch(name)):
        return None
    sign, hours, minutes = written.groups()
    ahead = timedelta(hours=int(hours), minutes=int(minutes or 0))
    if ahead > _WIDEST_OFFSET:
        raise Refusal(f"No time zone is as far from UTC as “{name}”.")
    return timezone(ahead if sign == "+" else -ahead)


def zone_named(name: str) -> str:
    """By its full name, "Europe/London", its city alone, or its offset: "GMT+1" is an hour ahead of UTC."""
    name = name.strip()
    if offset := _offset(name):
        return str(offset)
    if fold(name) in ("utc", "gmt"):
        return name.upper()
    if name.isalpha() and len(name) <= 3:
        raise Refusal(f"“{name}” does not say when the clocks change. Name a city, such as London or New York.")
    cities = [zone for zone in _zones() if fold(name) in (fold(zone), fold(zone.rpartition("/")[2]))]
    exact = [zone for zone in cities if fold(zone) == fold(name)]
    return (exact or cities)[0] if cities else find(name, _zones(), str, "time zone")


def clock_of(zone: str) -> tzinfo:
    """For a name that `zone_named` gave."""
    return _offset(zone) or ZoneInfo(zone)
