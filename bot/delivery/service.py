"""Deciding when delivery runs: soon after a commit, but after the people who are waiting for an answer."""

import asyncio
from collections.abc import Iterable, Sized
from functools import partial

import discord

from bot.delivery.access import Blocked, advice_on, permissions_in
from bot.delivery.attention import Attention
from bot.delivery.channel import ChannelRound, distrust_discord
from bot.delivery.courier import Courier
from bot.delivery.inboxes import INBOX, update_inbox
from bot.delivery.letters import Letters, Way
from bot.delivery.notes import Note
from bot.delivery.pacing import together
from bot.delivery.pinned_board import board_is_gone
from bot.delivery.rounds import OUTSIDE_FAILURES, Rounds
from bot.delivery.trouble import report_trouble
from bot.delivery.wire import Wire
from bot.faults import log_fault
from engine.model.campaign import CLOCK
from engine.model.story import Audience, Outcome
from engine.referee import Referee
from engine.rules.kernel.scene import Scene
from engine.rules.running.reach.ways import is_unanswering
from engine.store.directory import Listing
from engine.store.memo import GLOBAL
from engine.store.outbox import Destination
from engine.store.restores import RESTORED_MEMO

_MOST_WAITS = 10
_SECONDS_BETWEEN_BOARDS = 0.5
_UNSETTLED = Note("unsettled", bool)  # set while the bot runs; if still set at a start, boards and DMs may be stale
_UNTOLD = b"untold"  # a restored campaign whose channel has yet to hear of it


class Delivery:
    gathering_seconds = 0.15  # commits this close together share a round
    patrol_seconds = 300.0

    def __init__(self, referee: Referee, client: discord.Client, in_hand: Sized) -> None:
        """`client` has logged in. `in_hand` holds the interactions being answered, which go first."""
        assert client.user
        self._referee, self._client, self._in_hand = referee, client, in_hand
        self.attention = Attention()
        self.letters = Letters(referee.memo, client.http, client.user.id)
        self._courier = Courier(referee, client.http, client.user.id, self.letters, self.attention)
        self._channels = Rounds("posting in the channel", self._channel_round, self._lull)
        self._people = Rounds("sending DMs", self._people_round, self._lull)
        self._in_doubt: set[int] = set()
        self._boards_gone: set[int] = set()
        self._restored: set[int] = set()
        self._crashed = False
        self._resumed = False
        self._caught_up = False

    async def begin(self) -> None:
        """Before the first command."""
        memo = self._referee.memo
        self._crashed = await _UNSETTLED.get(memo, GLOBAL)
        await _UNSETTLED.set(memo, GLOBAL, True)
        if self._referee.outbox.era():
            self._restored = set(await memo.campaigns_with(RESTORED_MEMO))
        for listing in filter(None, map(self._referee.listing, self._restored)):
            if await memo.get(listing.id, RESTORED_MEMO) != _UNTOLD:
                await distrust_discord(memo, listing)
                await memo.set(listing.id, RESTORED_MEMO, _UNTOLD)

    def committed(self, campaign: int, outcome: Outcome) -> None:
        # A secret command must not even hurry a retry, since others would see that.
        self._channels.wake(campaign, hurry=outcome.public)
        self._people.wake(campaign, hurry=outcome.public)

    def reconnected(self) -> None:
        """Retry at once whatever failed while Discord was out of reach."""
        for rounds in (self._channels, self._people):
            for campaign in rounds.unfinished():
                rounds.wake(campaign, hurry=True)

    def retry(self, guild: int) -> None:
        """Something changed in this server that may have put a channel right."""
        for campaign in self._channels.unfinished():
            if (listing := self._referee.listing(campaign)) and listing.guild == guild:
                self._channels.wake(campaign, hurry=True)

    def look_over(self, channels: Iterable[discord.abc.GuildChannel]) -> None:
        """The bot has lost these channels, so tell their Arbitrators now."""
        for listing in self._campaigns_in(channels):
            self._channels.wake(listing.id, hurry=True)

    async def patrol(self) -> None:
        """Look for deleted boards. Without the messages intent, Discord does not report a deletion."""
        while True:
            await asyncio.sleep(self.patrol_seconds)
            for listing in self._campaigns_in(self._client.get_all_channels()):
                if listing.id not in self._channels.unfinished():
                    await self._inspect(listing)
                    await asyncio.sleep(_SECONDS_BETWEEN_BOARDS)

    async def resume(self) -> None:
        """Send the backlog and, after a crash or a restore, look over every campaign, one at a time."""
        if self._resumed:
            return
        self._resumed = True
        for campaign in self._referee.outbox.backlog():
            self._wake(campaign)
        unsettled = self._campaigns_in(self._client.get_all_channels()) if self._crashed else []
        for campaign in sorted({*self._restored, *(listing.id for listing in unsettled)}):
            self._wake(campaign)
            await self._lull()
        self._caught_up = True

    async def finish(self, patience: float | None = None) -> None:
        """Wait for the rounds that are under way."""
        async with asyncio.timeout(patience):
            while tasks := [task for rounds in (self._channels, self._people) for task in rounds.tasks()]:
                await asyncio.wait(tasks)

    async def stop(self, patience: float) -> None:
        try:
            await self.finish(patience)
        except TimeoutError:
            return
        finally:
            self._channels.cancel()
            self._people.cancel()
        caught_up = self._caught_up or not self._crashed
        if caught_up and not (self._channels.unfinished() or self._people.unfinished()):
            await _UNSETTLED.set(self._referee.memo, GLOBAL, False)

    def _wake(self, campaign: int) -> None:
        self._channels.wake(campaign)
        self._people.wake(campaign)

    def _campaigns_in(self, channels: Iterable[discord.abc.GuildChannel]) -> list[Listing]:
        listings = (self._referee.listing(self._referee.campaign_in(channel.id) or 0) for channel in channels)
        return [listing for listing in listings if listing and not listing.ended]

    def _wire_to(self, listing: Listing) -> Wire:
        return Wire(self._client.http, listing.channel, permissions_in(self._client, listing))

    async def _inspect(self, listing: Listing) -> None:
        try:
            wire = self._wire_to(listing)
            if wire.allowed.read_message_history and await board_is_gone(self._referee.memo, listing.id, wire):
                self._boards_gone.add(listing.id)
                self._channels.wake(listing.id)
        except Blocked:
            self._channels.wake(listing.id)  # which tells the Arbitrators
        except Exception as error:
            if not isinstance(error, OUTSIDE_FAILURES):
                log_fault(error, f"looking for the board of campaign {listing.id}")

    async def _lull(self) -> None:
        for _ in range(_MOST_WAITS):
            await asyncio.sleep(self.gathering_seconds)
            if not self._in_hand:
                return

    async def _channel_round(self, campaign: int) -> None:
        if listing := self._referee.listing(campaign):
            gone = campaign in self._boards_gone
            self._boards_gone.discard(campaign)
            try:
                round_ = ChannelRound(
                    self._courier, listing, self._wire_to(listing), in_doubt=campaign in self._in_doubt
                )
                if campaign in self._restored:
                    await round_.tell_of_restore()
                    await self._referee.memo.set(campaign, RESTORED_MEMO, None)
                    self._restored.discard(campaign)
                self._in_doubt.add(campaign)
                await round_.run(board_gone=gone)
            except (discord.HTTPException, Blocked) as error:
                if advice := advice_on(error):
                    await report_trouble(self._courier, campaign, "channel", advice)
                raise
            await report_trouble(self._courier, campaign, "channel", "")
        self._in_doubt.discard(campaign)

    async def _people_round(self, campaign: int) -> None:
        """Cards, then new prompts, then the tidying of old ones: each goes to several people at once."""
        listing = self._referee.listing(campaign)
        if listing is None:
            return
        private = [
            where for where in self._referee.outbox.destinations(campaign) if where.audience is not Audience.CHANNEL
        ]
        failures = await together(partial(self._send_letters, campaign), private)
        if private:
            self._channels.wake(campaign)  # to call anyone whom a card did not reach
        untidy: list[int] = []

        async def update(user: int, *, tidy: bool = False) -> None:
            if tidy and self._people.wanted(campaign):
                return  # the next round's new prompts come first, and it tidies after them
            updated = await update_inbox(self._courier, campaign, user, tidy=tidy)
            if updated.newly_closed:
                self._channels.wake(campaign)
            if updated.untidy:
                untidy.append(user)

        failures += await together(update, listing.users)
        failures += await together(partial(update, tidy=True), untidy)
        for failure in failures:
            raise failure

    async def _send_letters(self, campaign: int, where: Destination) -> None:
        def recipients(scene: Scene) -> dict[int, Way]:
            people = scene.campaign
            seated = [user for gang, user in people.seats.items() if gang == where.gang]
            users = people.arbitrators if where.audience is Audience.ARBITRATORS else seated
            usual = Way.BOTH if is_unanswering(people, where.gang) else Way.DM
            return {user: Way.MENTION if user in people.reach.by_mention else usual for user in users}

        while posts := await self._referee.outbox.pending(campaign, where):
            for user, way in (await self._referee.read(campaign, CLOCK, recipients)).items():
                unread = way is Way.DM and (await INBOX.get(self._referee.memo, campaign, user)).unanswered
                await self.letters.deliver(user, posts, Way.BOTH if unread else way)
            await self._referee.outbox.done(posts[-1])
