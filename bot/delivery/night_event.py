"""The next club night as one of the server's scheduled events, where the bot may make them."""

from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any

import discord
from msgspec import Struct

from bot.delivery.courier import Courier
from bot.delivery.notes import Note
from bot.delivery.wire import fingerprint
from engine.model.campaign import CLOCK
from engine.referee import Referee
from engine.rules.kernel.scene import Scene
from engine.rules.running.nights.timetable import is_abandoned, next_night, start_of, times_of
from engine.store.directory import Listing

_PLACE = "At the club"
_LEAD_SECONDS = 60  # Discord refuses an event that starts in the past


class _Wanted(Struct, frozen=True):
    name: str
    start: int
    end: int


class _Event(Struct, frozen=True, omit_defaults=True):
    id: int = 0  # 0 if Discord refused it
    start: int = 0
    drawn: str = ""


_EVENT = Note("night event", _Event)


def _wanted(scene: Scene) -> tuple[_Wanted | None, int]:
    night = next_night(scene)
    if night is None or is_abandoned(scene):
        return None, scene.now
    times = times_of(scene, start_of(night))
    return _Wanted(f"Club night: {scene.game.name}", times.start, times.end), scene.now


async def update_night_event(courier: Courier, listing: Listing, allowed: discord.Permissions) -> None:
    """Each change is tried once, so an event that Discord refuses or someone deletes stays away until the next."""
    if not (allowed.create_events or allowed.manage_events):
        return
    memo = courier.referee.memo
    wanted, now = await courier.referee.read(listing.id, CLOCK, _wanted)
    kept, drawn = await _EVENT.get(memo, listing.id), fingerprint(wanted) if wanted else ""
    if drawn == kept.drawn:
        return
    standing = kept.id if kept.start > now else 0  # one that has started ends by itself
    try:
        if wanted and wanted.start > now + _LEAD_SECONDS:
            standing = await _put(courier, listing, standing, wanted)
        elif standing:
            await courier.http.delete_scheduled_event(listing.guild, standing)
            standing = 0
    except discord.HTTPException as error:
        if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR or error.status == HTTPStatus.TOO_MANY_REQUESTS:
            raise
    await _EVENT.set(memo, listing.id, _Event(standing, wanted.start if wanted else 0, drawn))


async def event_to_come(referee: Referee, campaign: int) -> int:
    """The id of the campaign's scheduled event, or 0."""
    kept = await _EVENT.get(referee.memo, campaign)
    return kept.id if kept.start > await referee.read(campaign, CLOCK, lambda scene: scene.now) else 0


async def _put(courier: Courier, listing: Listing, standing: int, wanted: _Wanted) -> int:
    http, start = courier.http, datetime.fromtimestamp(wanted.start, UTC)
    fields: dict[str, Any] = {
        "name": wanted.name,
        "scheduled_start_time": start.isoformat(),
        "scheduled_end_time": datetime.fromtimestamp(wanted.end, UTC).isoformat(),
    }
    if standing:
        with suppress(discord.NotFound):
            await http.edit_scheduled_event(listing.guild, standing, **fields)
            return standing
    for event in await http.get_scheduled_events(listing.guild, False):
        # An earlier try may have arrived without our hearing of it.
        if event["name"] == wanted.name and datetime.fromisoformat(event["scheduled_start_time"]) == start:
            return int(event["id"])
    made = await http.create_guild_scheduled_event(
        listing.guild,
        entity_type=discord.EntityType.external.value,
        privacy_level=discord.PrivacyLevel.guild_only.value,
        entity_metadata={"location": _PLACE},
        description=f"Say whether you are coming in <#{listing.channel}>. /night plan shows the battles.",
        **fields,
    )
    return int(made["id"])
