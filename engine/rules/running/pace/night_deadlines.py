"""Deadlines that hang on a club night, such as "the day before"."""

import re
from datetime import datetime, timedelta
from itertools import chain
from typing import NamedTuple

from engine.model.pace import Stretch
from engine.model.recurrences import instant
from engine.model.refusal import Refusal
from engine.model.time_phrases import Occasion, Span, read_phrase
from engine.rules.kernel.scene import Scene
from engine.rules.running.nights.timetable import next_night, nights_to_come

_HANGING = re.compile(
    r"(?:(?P<early>.+?) (?:on )?(?=the day))?(?P<gap>.+?) (?P<side>before|after)"
    r"(?P<night> (?:the |each |every )?(?:club )?night)?"
    r"(?:,? (?P<late>(?:at )?(?:\d.*|noon|midday|midnight)))?"
)
_FURTHEST = timedelta(days=28)


class Hanging(NamedTuple):
    days: timedelta
    time: timedelta | None  # of that day; None for the time at which the night starts
    hours: timedelta
    in_words: str  # which says "the night", so that it reads the same once there are no nights

    def due(self, night: datetime, zone: str) -> int:
        day = night + self.days
        local = day if self.time is None else datetime.combine(day, datetime.min.time()) + self.time
        return instant(local, zone) + int(self.hours.total_seconds())


def read_hanging(text: str, *, has_nights: bool = False) -> Hanging | None:
    """None if these words are about no night. "2 days before" is, but only for a club that has nights."""
    found = _HANGING.fullmatch(text.casefold())
    if found is None or not (found["night"] or has_nights or found["gap"].endswith("the day")):
        return None
    gap, at = read_phrase(found["gap"].replace("the day", "1 day")), found["early"] or found["late"]
    if not isinstance(gap, Span) or gap.months or not timedelta() < gap.days + gap.hours <= _FURTHEST:
        raise Refusal("Give a gap of up to 4 weeks, such as “the day before” or “3 hours before the night”.")
    day = read_phrase(f"today {at or ''}")
    if not isinstance(day, Occasion) or (at and gap.hours):
        raise Refusal("Give a gap in days with a time, as in “the day before at 8pm”, or a gap in hours alone.")
    sign = -1 if found["side"] == "before" else 1
    in_words = f"{found['gap']} {found['side']} the night {at or ''}".strip()
    return Hanging(sign * gap.days, None if gap.hours else day.time, sign * gap.hours, in_words)


def due_by_night(scene: Scene, hanging: Hanging, stretch: Stretch, soonest: int) -> int:
    """The first that is no sooner than this, or 0. A battle cannot have been meant for a night that is over."""
    calendar, zone = scene.campaign.nights, scene.campaign.pace.zone
    past = [] if stretch is Stretch.BATTLES else [calendar.last_held, calendar.night.at if calendar.night else ""]
    nights = chain(map(datetime.fromisoformat, filter(None, past)), nights_to_come(scene))
    return next((due for night in nights if (due := hanging.due(night, zone)) >= soonest), 0)


def hangs_on_a_night(stretch: Stretch, allowed: str) -> bool:
    """A battle's time always runs from its night."""
    return stretch is Stretch.BATTLES or read_hanging(allowed) is not None


def start_of_play(scene: Scene) -> int:
    """When the battles that are open now can next be played, or 0 with no night to come."""
    night = next(nights_to_come(scene), None) if next_night(scene) else None
    return instant(night, scene.campaign.pace.zone) if night else 0
