"""Private cards. They go by DM or, to someone who takes no DMs, wait in /todo behind a ping in the channel."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from enum import Enum, auto
from weakref import WeakValueDictionary

import discord
from discord.http import HTTPClient
from msgspec import Struct

from bot.delivery.notes import Note
from bot.delivery.pacing import Pacer
from bot.delivery.posting import Posting, parts_of
from bot.delivery.wire import DMS_TOO_FAST, Wire
from bot.prompts.drawing import card_messages
from engine.model.story import Card, Kind
from engine.store.memo import GLOBAL, Memo
from engine.store.outbox import Post

_CANNOT_DM = (50007, 50278, 50033, 10013)
_MOST_KEPT = 20
_REST_AFTER_TOO_FAST = timedelta(seconds=5)

_DM_CHANNEL = Note("dm channel", int)
_KEPT = Note("letters", list[Card])
_HANDED_OVER = Note("letters until", int)  # the last serial of a destination that one recipient has had


class Way(Enum):
    """How someone is to be reached."""

    DM = auto()
    BOTH = auto()  # a card that asks for a move also brings a ping
    MENTION = auto()


class Knock(Struct, frozen=True):
    """A ping that is owed to someone who has a card waiting in /todo, or in DMs that they do not read."""

    at: int = 0  # in nanoseconds; it tells one call from the next
    urgent: bool = False  # worth a message of its own; otherwise the ping is added to the next announcement

    def __bool__(self) -> bool:
        return bool(self.at)


KNOCK = Note("knock", Knock)


def dms_closed(error: discord.HTTPException) -> bool:
    return error.code in _CANNOT_DM or (isinstance(error, discord.Forbidden) and error.code != DMS_TOO_FAST)


def _ask_for_a_move(cards: list[Card]) -> bool:
    return any(card.kind is Kind.PROMPT for card in cards)


class Letters:
    requests_a_second = 40  # of Discord's 50; the rest are for the channels

    def __init__(self, memo: Memo, http: HTTPClient, own_id: int) -> None:
        self._memo, self._http, self._own_id = memo, http, own_id
        self._in_doubt: set[tuple[int, int]] = set()
        self.pacer = Pacer(self.requests_a_second)
        self._writing_to = WeakValueDictionary[int, asyncio.Lock]()
        self._opening = asyncio.Lock()
        self._too_fast: tuple[datetime, discord.HTTPException] | None = None  # until when, and what Discord said

    async def wire_to(self, user: int) -> Wire:
        pair = f"{self._own_id} {user}"
        channel = await _DM_CHANNEL.get(self._memo, GLOBAL, pair)
        if not channel:
            channel = await self._open_dm(user)
            await _DM_CHANNEL.set(self._memo, GLOBAL, channel, pair)
        return Wire(self._http, channel, pacer=self.pacer)

    async def _open_dm(self, user: int) -> int:
        """Discord limits this by itself, so it is one at a time, and all who are queued give up when one is refused."""
        async with self._opening:
            if self._too_fast and discord.utils.utcnow() < self._too_fast[0]:
                raise self._too_fast[1]
            await self.pacer.wait()
            try:
                return int((await self._http.start_private_message(user))["id"])
            except discord.HTTPException as error:
                if error.code == DMS_TOO_FAST:
                    self._too_fast = discord.utils.utcnow() + _REST_AFTER_TOO_FAST, error
                raise

    async def deliver(self, user: int, posts: Sequence[Post], way: Way) -> None:
        """Posts of one destination. Giving the same ones again is harmless."""
        async with self._writing_to.setdefault(user, asyncio.Lock()):  # an Arbitrator who plays has two destinations
            await self._deliver(user, posts, way)

    async def _deliver(self, user: int, posts: Sequence[Post], way: Way) -> None:
        campaign, (audience, gang) = posts[0].campaign, posts[0].destination
        subject = f"{audience} {gang} {user}"
        until = await _HANDED_OVER.get(self._memo, campaign, subject)
        if not (posts := [post for post in posts if post.serial > until]):
            return
        cards = [post.announcement.card for post in posts]
        if way is Way.MENTION or not await self._send(campaign, user, posts):
            await self._keep(campaign, user, cards)
        elif way is Way.BOTH and _ask_for_a_move(cards):
            await KNOCK.set(self._memo, campaign, Knock(time.time_ns(), urgent=True), user)
        await _HANDED_OVER.set(self._memo, campaign, posts[-1].serial, subject)
        self._in_doubt.discard((campaign, user))

    async def _send(self, campaign: int, user: int, posts: Sequence[Post]) -> bool:
        """False if their DMs are closed."""
        try:
            posting = Posting(await self.wire_to(user))
            if posts[0].maybe_sent or (campaign, user) in self._in_doubt:
                posting.sent = await posting.wire.marks_since(posts[0].at, self._own_id)
            self._in_doubt.add((campaign, user))
            await posting.send([part for post in posts for part in parts_of(post)])
        except discord.HTTPException as error:
            if not dms_closed(error):
                raise
            return False
        return True

    async def write(self, campaign: int, user: int, card: Card, identity: object) -> None:
        """Send a card that is not from the outbox, such as a warning about permissions."""
        try:
            await (await self.wire_to(user)).send(card_messages(card, campaign)[0], identity)
        except discord.HTTPException:
            await self._keep(campaign, user, [card])

    async def waiting(self, campaign: int, user: int) -> list[Card]:
        return await _KEPT.get(self._memo, campaign, user)

    @asynccontextmanager
    async def collecting(self, campaign: int, user: int) -> AsyncIterator[list[Card]]:
        """The cards kept for someone, which are let go once they have been shown."""
        cards = await self.waiting(campaign, user)
        yield cards
        if cards:
            later = [card for card in await self.waiting(campaign, user) if card not in cards]
            await _KEPT.set(self._memo, campaign, later, user)
            if not later:
                await KNOCK.set(self._memo, campaign, Knock(), user)

    async def _keep(self, campaign: int, user: int, cards: list[Card]) -> None:
        earlier = [card for card in await self.waiting(campaign, user) if card not in cards]
        await _KEPT.set(self._memo, campaign, [*earlier, *cards][-_MOST_KEPT:], user)
        urgent = _ask_for_a_move(cards) or (await KNOCK.get(self._memo, campaign, user)).urgent
        await KNOCK.set(self._memo, campaign, Knock(time.time_ns(), urgent), user)
