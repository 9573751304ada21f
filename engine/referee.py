"""The async front door: lock a campaign, run the rules, commit, and only then answer."""

import asyncio
import logging
import time
import traceback
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import LRUCache

from engine.model.campaign import CLOCK, Actor, Campaign
from engine.model.dice import Dice
from engine.model.game import DEFAULT_RULESET
from engine.model.questions import Unfinished
from engine.model.refusal import Refusal
from engine.model.story import Outcome, Record
from engine.rules.kernel.play import play
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Command, rules_by_name
from engine.rules.running.creation import Welcome, new_campaign
from engine.store import journal
from engine.store.address import DatabaseAddress
from engine.store.database import Database
from engine.store.directory import Directory, Listing
from engine.store.entries import Entry
from engine.store.history import History
from engine.store.journal import PendingCommit, Stored
from engine.store.memo import Memo
from engine.store.outbox import Outbox
from engine.store.schema import ERASURES, Do

log = logging.getLogger(__name__)

T = TypeVar("T")
OnCommit = Callable[[int, Actor, Outcome], object]

MOST_CACHED = 128


class Crashed(Refusal):
    """A rule has a bug. It has been logged, and the campaign is as it was."""


class Referee:
    """A `Scene` is valid only inside the callback that was given it. Views must change nothing."""

    def __init__(
        self,
        database: Database,
        directory: Directory,
        clock: Callable[[], float],
        on_commit: OnCommit | None,
        dice: Dice | None,
    ) -> None:
        self.memo = Memo(database, directory)
        self.outbox = Outbox(database, self.memo)
        self.history = History(database)
        self.database = database
        self._directory = directory
        self._clock = clock
        self._on_commit = on_commit
        self._dice = dice
        self._cache = LRUCache[int, Stored](MOST_CACHED)
        self._locks = WeakValueDictionary[int, asyncio.Lock]()
        self._placing = asyncio.Lock()  # held while a campaign takes a channel
        self._in_doubt: set[int] = set()  # their last commit failed, or seemed to
        self._in_hand: set[asyncio.Task[Any]] = set()

    @classmethod
    async def open(
        cls,
        database_url: str,
        clock: Callable[[], float] = time.time,
        on_commit: OnCommit | None = None,
        dice: Dice | None = None,
    ) -> "Referee":
        """Raises `Unusable` with a message for the host. An earlier referee on this database in this process closes."""
        rules_by_name()  # so that the first command does not wait for the imports
        database = await Database.open(DatabaseAddress.parse(database_url))
        try:
            referee = cls(database, await Directory.load(database), clock, on_commit, dice)
            await referee.outbox.load()
        except BaseException:
            await database.close()
            raise
        return referee

    async def close(self) -> None:
        """Finishes the commands in hand."""
        if self._in_hand:
            await asyncio.wait(self._in_hand)
        await self.database.close()

    # Finding campaigns, without loading any

    def campaign_in(self, channel: int) -> int | None:
        """The campaign being played in this channel or, failing that, the newest that has ended."""
        return self._directory.in_channel(channel)

    def campaigns_in(self, channel: int) -> list[int]:
        """The one being played there, then those that have ended, newest first."""
        return self._directory.all_in_channel(channel)

    def running_in_server(self, guild: int) -> list[Listing]:
        return self._directory.running_in_server(guild)

    def one_off_in(self, channel: int) -> int | None:
        return self._directory.in_channel(channel, one_off=True)

    def campaigns_of(self, user: int) -> list[int]:
        """Where they play or arbitrate: running ones first, then ended ones, each newest first."""
        return self._directory.of_user(user)

    def listing(self, campaign_id: int) -> Listing | None:
        return self._directory.get(campaign_id)

    def due(self) -> list[int]:
        """The campaigns whose `wake_at` has come."""
        now = self._clock()
        return [campaign for campaign, wake_at in self._directory.wake_times.items() if wake_at <= now]

    def next_wake(self) -> int | None:
        return min(self._directory.wake_times.values(), default=None)

    # Playing

    async def read(self, campaign_id: int, actor: Actor, view: Callable[[Scene], T]) -> T:
        if actor is not CLOCK:
            self.database.reconnect_if_cut_off()
        stored = self._at_rest(campaign_id) or await self._in_turn(campaign_id)
        return view(Scene(stored.campaign, actor, int(self._clock())))

    async def recall(self, campaign_id: int, key: Hashable, fetch: Callable[[], Awaitable[T]]) -> T:
        """Something read from the history, and kept under this key until the next commit."""
        stored = self._at_rest(campaign_id) or await self._in_turn(campaign_id)
        if (found := stored.recalled.get(key)) is None:
            found = await fetch()
            stored.keep_recalled(key, found)  # after a commit meanwhile, nobody looks in this `stored` again
        return cast("T", found)

    async def run(
        self,
        campaign_id: int,
        actor: Actor,
        command: Command,
        request: int | None,
        then: Callable[[Scene, Outcome], T],
        committed: Callable[[T], object] | None = None,
    ) -> T:
        """A request that was seen before is refused.

        `then` is a view of the result. It is drawn once the commit succeeds, and given first to `committed`, before
        anyone else can see the campaign, and then to the caller.
        """

        async def run() -> T:
            async with self._lock(campaign_id):
                stored, now = await self._load(campaign_id), int(self._clock())
                with _changing(stored):
                    outcome = play(stored.campaign, actor, command, now, self._dice)
                    pending = journal.prepare(stored, actor, now, outcome, request)
                shown = await self._keep(pending, Scene(stored.campaign, actor, now), outcome, then)
                if committed:
                    committed(shown)
                return shown

        return await self._see_through(run())

    async def restore(
        self,
        campaign_id: int,
        actor: Actor,
        since: journal.Since,
        command: Callable[[Scene, int], Command],
        request: int | None,
        then: Callable[[Scene, Outcome], T],
    ) -> T:
        """Undo: put back the game as it stood after an entry of the log, and play a command on it.

        `command` sees the present scene and its revision. Restoring the entry before an undo undoes that undo.
        """

        async def restore() -> T:
            async with self._lock(campaign_id):
                stored, now = await self._load(campaign_id), int(self._clock())
                present = Scene(stored.campaign, actor, now)
                present.require(Access.ARBITRATOR)
                with _changing(stored):
                    chosen = command(present, stored.revision)
                    stored.campaign.game = since.game
                    outcome = play(stored.campaign, actor, chosen, now, self._dice)
                    pending = journal.prepare(stored, actor, now, outcome, request, since.point)
                return await self._keep(pending, Scene(stored.campaign, actor, now), outcome, then)

        return await self._see_through(restore())

    # Beginnings and ends

    async def create(
        self,
        guild: int,
        channel: int,
        actor: Actor,
        name: str,
        request: int | None = None,
        ruleset: str = DEFAULT_RULESET,
    ) -> int:
        return await self.adopt(new_campaign(0, guild, channel, actor, name, ruleset), actor, Welcome(), request)

    async def one_off(self, guild: int, channel: int, actor: Actor) -> int:
        """The stand-in campaign that holds this channel's one-off games, made on first use. It has no Arbitrator."""

        async def get_or_create() -> int:
            async with self._placing:
                campaign = new_campaign(0, guild, channel, actor, "One-off games")
                campaign.one_off, campaign.arbitrators = True, []
                return self.one_off_in(channel) or await self._add(campaign, actor, None, None, (), ())

        return self.one_off_in(channel) or await self._see_through(get_or_create())

    async def adopt(
        self,
        campaign: Campaign,
        actor: Actor,
        command: Command | None = None,
        request: int | None = None,
        log: Sequence[Entry] = (),
        records: Sequence[Record] = (),
    ) -> int:
        """Take over a campaign made elsewhere, under a new id, with its log (oldest first) and a first command."""

        async def adopt() -> int:
            async with self._placing:
                return await self._add(campaign, actor, command, request, log, records)

        return await self._see_through(adopt())

    async def delete(self, campaign_id: int, actor: Actor) -> None:
        """Delete a campaign for good, with its history and its undelivered announcements."""

        async def delete() -> None:
            async with self._lock(campaign_id), self._placing:
                Scene((await self._load(campaign_id)).campaign, actor, int(self._clock())).require(Access.ARBITRATOR)
                listing = self._directory.require(campaign_id)
                self._directory.remove(campaign_id)  # first, so that delivery notes nothing more about it
                try:
                    tombstone = Do.LIST, {"id": campaign_id, "listing": None, "wake_at": None}
                    await self.database.commit([tombstone, *((do, {"campaign": campaign_id}) for do in ERASURES)])
                except BaseException:
                    self._directory.put(listing)
                    raise
                finally:
                    self._cache.pop(campaign_id, None)
                self.outbox.forget(campaign_id)

        await self._see_through(delete())

    async def _add(
        self,
        campaign: Campaign,
        actor: Actor,
        command: Command | None,
        request: int | None,
        entries: Sequence[Entry],
        records: Sequence[Record],
    ) -> int:
        campaign.id = 0
        self._directory.require_room(Listing.of(campaign))
        campaign.id, now = self._directory.new_id(), int(self._clock())
        adopting = partial(journal.adopt, campaign, entries, records)
        past = await asyncio.to_thread(adopting) if entries or records else adopting()
        outcome = play(campaign, actor, command, now, self._dice) if command else Outcome()
        pending = journal.prepare(past.stored, actor, now, outcome, request)
        pending.writes.extend(past.writes)
        await self._commit(pending, Listing.of(campaign), Do.ADD_CAMPAIGN)
        self._tell(campaign.id, actor, outcome)
        return campaign.id

    # The workings

    def _lock(self, campaign_id: int) -> asyncio.Lock:
        return self._locks.get(campaign_id) or self._locks.setdefault(campaign_id, asyncio.Lock())

    def _at_rest(self, campaign_id: int) -> Stored | None:
        """The campaign, if it is in memory and no command is under way. It stays so until the caller next awaits."""
        return None if campaign_id in self._locks or self.database.closed else self._cache.get(campaign_id)

    async def _in_turn(self, campaign_id: int) -> Stored:
        async with self._lock(campaign_id):
            return await self._load(campaign_id)

    async def _see_through(self, work: Coroutine[Any, Any, T]) -> T:
        """Finish the work even if the caller is cancelled, so that memory and disk cannot disagree."""
        task = asyncio.create_task(work)
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)
        return await asyncio.shield(task)

    async def _load(self, campaign_id: int) -> Stored:
        self.database.require_open()
        self._directory.require(campaign_id)
        if stored := self._cache.get(campaign_id):
            return stored
        stored = await journal.load(self.database, campaign_id)
        if stored is None:
            raise Refusal("That campaign no longer exists.")
        if campaign_id in self._in_doubt:
            await self.outbox.load(campaign_id)
            self._directory.put(Listing.of(stored.campaign))
            self._in_doubt.discard(campaign_id)
        self._cache[campaign_id] = stored
        return stored

    async def _keep(
        self, pending: PendingCommit, scene: Scene, outcome: Outcome, then: Callable[[Scene, Outcome], T]
    ) -> T:
        if not pending.writes:
            return then(scene, outcome)
        listing = Listing.of(pending.stored.campaign)
        before = self._directory.require(listing.id)
        try:
            if (listing.channel, listing.ended) == (before.channel, before.ended):
                await self._commit(pending, listing, None if listing == before else Do.LIST)
            else:
                async with self._placing:
                    self._directory.require_room(listing)
                    await self._commit(pending, listing, Do.LIST)
        except BaseException:
            self._cache.pop(listing.id, None)
            self._in_doubt.add(listing.id)
            raise
        self._tell(listing.id, scene.actor, outcome)
        return then(scene, outcome)

    async def _commit(self, pending: PendingCommit, listing: Listing, relist: Do | None) -> None:
        writes = [*pending.writes, listing.write(relist)] if relist else pending.writes
        await journal.commit(self.database, writes)
        self._cache[listing.id] = pending.stored
        self.outbox.committed(pending.writes)
        if relist:
            self._directory.put(listing)

    def _tell(self, campaign_id: int, actor: Actor, outcome: Outcome) -> None:
        try:
            if self._on_commit:
                self._on_commit(campaign_id, actor, outcome)
        except Exception as error:  # the command stands, and its player must hear so
            _log_without_secrets(campaign_id, error)


@contextmanager
def _changing(stored: Stored) -> Iterator[None]:
    """If this fails, the campaign is as it was."""
    campaign_id = stored.campaign.id
    try:
        yield
    except BaseException as error:
        stored.roll_back()
        if isinstance(error, Refusal | Unfinished) or not isinstance(error, Exception):
            raise
        _log_without_secrets(campaign_id, error)
        raise Crashed("That went wrong on my side, and nothing has changed. Please tell the bot's host.") from None


def _log_without_secrets(campaign_id: int, error: Exception) -> None:
    """An exception's message may quote the state, so only its type and the code's lines are logged."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s in campaign %d\n%s", type(error).__name__, campaign_id, frames)
