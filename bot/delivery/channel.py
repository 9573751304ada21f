"""One round of a campaign's channel: the announcements, a call to those whom no DM reaches, and the board."""

from itertools import groupby

from bot.delivery.access import advice_on_handicaps
from bot.delivery.attention import pressing
from bot.delivery.courier import Courier
from bot.delivery.inboxes import INBOX, distrust_inbox
from bot.delivery.letters import KNOCK, Knock
from bot.delivery.night_event import update_night_event
from bot.delivery.notes import Note
from bot.delivery.pinned_board import distrust_board, update_board
from bot.delivery.posting import Posting, call, parts_of
from bot.delivery.restored import restore_notice
from bot.delivery.trouble import report_trouble
from bot.delivery.wire import Wire
from bot.pictures.album import Album
from bot.prompts.drawing import card_messages
from engine.model.campaign import CLOCK, Actor
from engine.model.story import Audience
from engine.store.directory import Listing
from engine.store.memo import Memo
from engine.store.outbox import Destination, Post

_CHANNEL = Destination(Audience.CHANNEL)
_POSTS_AT_ONCE = 30

_KEYED = Note("keyed", list[int])  # the messages that hold an announcement
_CALLED = Note("called", dict[int, frozenset[str]])  # the decisions that each user has been called to


async def distrust_discord(memo: Memo, listing: Listing) -> None:
    """After a restore, Discord shows a later state than ours, so forget what everyone has been shown."""
    await distrust_board(memo, listing.id)
    await _CALLED.set(memo, listing.id, {})
    for user in listing.users:
        await distrust_inbox(memo, listing.id, user, tell=not listing.one_off)


class ChannelRound:
    def __init__(self, courier: Courier, listing: Listing, wire: Wire, *, in_doubt: bool) -> None:
        """`in_doubt` when the last round failed, perhaps after Discord took a message."""
        self._courier = courier
        self._memo, self._outbox = courier.referee.memo, courier.referee.outbox
        self._listing = listing
        self._campaign = listing.id
        self._in_doubt = in_doubt
        self._posting = Posting(wire, Album(courier.referee, listing.id))

    async def tell_of_restore(self) -> None:
        if not self._listing.one_off:
            card, identity = await restore_notice(self._courier.referee, self._campaign)
            await self._posting.wire.send(card_messages(card, self._campaign)[0], identity)

    async def run(self, *, board_gone: bool) -> None:
        wire = self._posting.wire
        before = await _CALLED.get(self._memo, self._campaign)
        called, to_move = await self._calls(before)
        knocks = await self._knocks()
        calling = list(dict.fromkeys([*to_move, *knocks]))
        while posts := await self._outbox.pending(self._campaign, _CHANNEL, _POSTS_AT_ONCE):
            if self._in_doubt or posts[0].maybe_sent:
                self._posting.sent |= await wire.marks_since(posts[0].at, self._courier.own_id)
                self._in_doubt = False
            for key, group in groupby(posts, lambda post: post.announcement.key):
                run = list(group)
                # Pings are added to the last announcement, which saves a message.
                riding = calling if run[-1] is posts[-1] else []
                notes = await (self._post_keyed(key, run, riding) if key else self._post(run, riding))
                if self._posting.called and calling:
                    before, calling = called, []
                    notes |= _CALLED.change(called) | _answered(knocks)
                await self._outbox.done(run[-1], notes)
        if calling and (to_move or any(knock.urgent for knock in knocks.values())):
            reasons = [(user, sorted(called.get(user, ())), knocks.get(user)) for user in calling]
            await wire.send(call(self._campaign, calling), (reasons, self._outbox.era()))
            for key, value in _answered(knocks).items():
                await self._memo.set(self._campaign, key, value)
        if called != before:
            await _CALLED.set(self._memo, self._campaign, called)
        if not self._listing.one_off:
            await update_board(self._courier, self._campaign, wire, gone=board_gone)
            await report_trouble(self._courier, self._campaign, "handicap", advice_on_handicaps(wire.allowed))
            await update_night_event(self._courier, self._listing, wire.allowed)

    async def _post(self, run: list[Post], calling: list[int]) -> dict[str, bytes | None]:
        await self._posting.send([part for post in run for part in parts_of(post)], calling)
        return {}

    async def _post_keyed(self, key: str, run: list[Post], calling: list[int]) -> dict[str, bytes | None]:
        """Show the last of these versions of one announcement, in the message of an earlier version if there is one."""
        subject, sent = f"{self._listing.channel} {key}", self._posting.sent
        messages = await _KEYED.get(self._memo, self._campaign, subject)
        found = (sent[part.mark] for post in run for part in parts_of(post) if part.mark in sent) if sent else ()
        identity = self._campaign, run[0].serial, run[0].at
        holders = await self._posting.revise(parts_of(run[-1]), sorted({*messages, *found}), calling, identity)
        return _KEYED.change(holders, subject)

    async def _knocks(self) -> dict[int, Knock]:
        """Who has a card waiting in /todo. Empty until all private cards are delivered, so one message pings all."""
        if any(where != _CHANNEL for where in self._outbox.destinations(self._campaign)):
            return {}
        knocks = {user: await KNOCK.get(self._memo, self._campaign, user) for user in self._listing.users}
        return {user: knock for user, knock in knocks.items() if knock}

    async def _calls(self, before: dict[int, frozenset[str]]) -> tuple[dict[int, frozenset[str]], list[int]]:
        """Whom to ping because DMs do not reach them: not those who have seen their move, or were pinged for it."""
        called, calling = {}, []
        read = self._courier.referee.read
        by_choice = await read(self._campaign, CLOCK, lambda scene: set(scene.campaign.reach.by_mention))
        for user in self._listing.users:
            inbox = await INBOX.get(self._memo, self._campaign, user)
            gets_dms = inbox.closed_in is None and user not in by_choice
            if gets_dms and not inbox.unanswered:
                continue
            decisions = await read(self._campaign, Actor(user, ""), pressing)
            if gets_dms:
                decisions -= inbox.unanswered  # their reminders bring the pings for these
            standing = decisions & before.get(user, frozenset())
            if not standing and (standing := decisions - self._courier.attention.of(self._campaign, user).decisions):
                calling.append(user)
            if standing:
                called[user] = decisions
        return called, calling


def _answered(knocks: dict[int, Knock]) -> dict[str, bytes | None]:
    return {key: value for user in knocks for key, value in KNOCK.change(Knock(), user).items()}
