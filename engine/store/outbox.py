"""Announcements that are committed and not yet delivered, in order for each destination."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import msgpack
from sqlalchemy import func, select

from engine.model.story import Announcement, Audience
from engine.model.strict import Strict
from engine.store.database import Database
from engine.store.memo import GLOBAL, Memo
from engine.store.restores import ERAS_MEMO, Eras, eras_in
from engine.store.schema import Do, Write, outbox

_MOST_HELD = 32  # for each destination; a longer backlog is read from the database
_announcement = msgpack.Decoder(Announcement)


class Destination(NamedTuple):
    audience: Audience
    gang: int = 0


class Post(Strict, frozen=True):
    campaign: int
    destination: Destination
    serial: int  # counts this destination's announcements alone, from 1
    announcement: Announcement
    at: int  # when its command was given
    maybe_sent: bool  # it was pending when the bot last stopped: look for its serial before sending it
    era: str = ""  # tells it from a post with the same serial that a restore left behind

    def write(self) -> Write:
        body = msgpack.encode(self.announcement)
        _announcement.decode(body)  # one that would not load would block its destination for good
        return Do.POST, {**_place(self.campaign, self.destination), "serial": self.serial, "at": self.at, "body": body}


@dataclass(slots=True)
class _Queue:
    first: int
    last: int
    unsure_until: int = 0
    held: dict[int, tuple[int, bytes]] = field(default_factory=dict)


class Outbox:
    def __init__(self, database: Database, memo: Memo) -> None:
        self._database = database
        self._memo = memo
        self._queues: dict[int, dict[Destination, _Queue]] = {}
        self._eras: Eras = []

    def era(self, at: int | None = None) -> str:
        """At an instant, or now. It is empty until a backup has been restored."""
        for since, name in self._eras:
            if at is None or at >= since:
                return name
        return ""

    def backlog(self) -> list[int]:
        """The campaigns with something to deliver."""
        return [campaign for campaign in self._queues if self.destinations(campaign)]

    def destinations(self, campaign: int) -> list[Destination]:
        """Where this campaign has something to deliver."""
        return [where for where, queue in self._queues.get(campaign, {}).items() if queue.first <= queue.last]

    async def pending(self, campaign: int, destination: Destination, limit: int = 20) -> list[Post]:
        """The oldest that are not done."""
        queue = self._queues.get(campaign, {}).get(destination)
        if queue is None or queue.first > queue.last:
            return []
        serials = range(queue.first, min(queue.last + 1, queue.first + limit))
        found = queue.held
        if any(serial not in found for serial in serials):
            query = select(outbox).filter_by(**_place(campaign, destination))
            rows = await self._database.rows(query.where(outbox.c.serial.between(serials[0], serials[-1])))
            found = {row.serial: (row.at, row.body) for row in rows}
            queue.held |= found  # so that retries in a blocked channel do not keep the database awake
        return [
            Post(
                campaign,
                destination,
                serial,
                _announcement.decode(body),
                at,
                serial <= queue.unsure_until,
                self.era(at),
            )
            for serial, (at, body) in sorted(found.items())
            if serial in serials and serial >= queue.first
        ]

    async def done(self, post: Post, memo: Mapping[str, bytes | None] | None = None) -> None:
        """Strike out a post and all before it, and set the campaign's memos in the same transaction."""
        if queue := self._queues.get(post.campaign, {}).get(post.destination):
            queue.first = max(queue.first, post.serial + 1)
            queue.held = {serial: held for serial, held in queue.held.items() if serial >= queue.first}
            strike = Do.STRIKE_POSTS, {**_place(post.campaign, post.destination), "serial": post.serial}
            await self._database.jot([strike, *self._memo.stage(post.campaign, memo or {})])

    def committed(self, writes: list[Write]) -> None:
        for do, row in writes:
            if do is Do.POST:
                queue = self._queue(row["campaign"], row["audience"], row["gang"], row["serial"])
                queue.last = row["serial"]
                if len(queue.held) < _MOST_HELD:
                    queue.held[queue.last] = row["at"], row["body"]

    async def load(self, campaign: int | None = None) -> None:
        """Learn what the database holds, for every campaign or for one."""
        self._eras = eras_in(await self._memo.get(GLOBAL, ERAS_MEMO))
        place = outbox.c.campaign, outbox.c.audience, outbox.c.gang
        query = select(*place, func.min(outbox.c.serial), func.max(outbox.c.serial)).group_by(*place)
        rows = await self._database.rows(query if campaign is None else query.where(outbox.c.campaign == campaign))
        for owner, audience, gang, first, last in rows:
            queue = self._queue(owner, audience, gang, first)
            queue.last = last
            if campaign is None:
                queue.unsure_until = last

    def forget(self, campaign: int) -> None:
        self._queues.pop(campaign, None)

    def _queue(self, campaign: int, audience: str, gang: int, first: int) -> _Queue:
        queues = self._queues.setdefault(campaign, {})
        return queues.setdefault(Destination(Audience(audience), gang), _Queue(first, first))


def _place(campaign: int, destination: Destination) -> dict[str, Any]:
    return {"campaign": campaign, "audience": destination.audience.value, "gang": destination.gang}
