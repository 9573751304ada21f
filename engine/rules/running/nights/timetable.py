"""When the next night's moments fall, and which nights follow it."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import NamedTuple

from engine.model.game import Phase
from engine.model.nights import Night, Progress
from engine.model.pace import DAY, HOUR
from engine.model.recurrences import instant, local_time, nights_after
from engine.model.refusal import Refusal
from engine.model.times import date_in_words
from engine.rules.kernel.scene import Scene

_NOTICE = timedelta(days=3)
_MORNING = time(9)
_ROUND = 2 * HOUR
_SLACK = HOUR
_MOST_UNATTENDED = 2


class Times(NamedTuple):
    """A night's moments, in Unix seconds. Indexed by its `Progress`, they give the moment when it next moves on."""

    roll_call: int
    briefing: int
    start: int
    end: int
    morning_after: int


def times_of(scene: Scene, local: datetime) -> Times:
    zone = scene.campaign.pace.zone
    start = instant(local, zone)
    end = start + scene.campaign.nights.rounds * _ROUND + _SLACK
    briefing = min(instant(datetime.combine(local, _MORNING), zone), start - _SLACK)
    morning = instant(datetime.combine(local + timedelta(days=1), _MORNING), zone)
    return Times(instant(local - _NOTICE, zone), briefing, start, end, max(morning, end))


def start_of(night: Night) -> datetime:
    return datetime.fromisoformat(night.at)


def next_night(scene: Scene) -> Night | None:
    """It stays the next one until the morning after it."""
    return None if scene.game.phase is Phase.ENDED else scene.campaign.nights.night


def require_night(scene: Scene) -> Night:
    if night := next_night(scene):
        return night
    raise Refusal("No club night is coming. An Arbitrator sets them with /night schedule.")


def nights_to_come(scene: Scene) -> Iterator[datetime]:
    """The starts of the coming nights, beginning with any that is on now."""
    calendar = scene.campaign.nights
    night, now = calendar.night, local_time(scene.now, scene.campaign.pace.zone)
    after = now - timedelta(days=1)
    if night and night.progress >= Progress.ON:
        after = start_of(night)
        if night.progress is Progress.ON:
            yield after
    elif calendar.last_held:
        after = max(after, datetime.fromisoformat(calendar.last_held))
    yield from (local for local in nights_after(calendar, after) if times_of(scene, local).end > scene.now)


def is_abandoned(scene: Scene) -> bool:
    return scene.campaign.nights.unattended >= _MOST_UNATTENDED


def is_quiet(scene: Scene) -> bool:
    """Nights pass without a word while the campaign is paused, or once nobody is playing it."""
    return bool(scene.campaign.pace.paused_at) or is_abandoned(scene)


def day_of_play(scene: Scene) -> str:
    """When a battle that has not begun is next expected: "Thursday 14 January", or nothing with no night to come."""
    local = next(nights_to_come(scene), None) if next_night(scene) else None
    if local is None:
        return ""
    return "a table tonight" if 0 <= scene.now - times_of(scene, local).start < DAY else date_in_words(local)
