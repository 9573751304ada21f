"""Where every campaign is and who is in it, held in memory so that finding one loads none."""

import logging
from collections import defaultdict

from msgspec import msgpack
from sqlalchemy import select

from engine.model.campaign import Campaign
from engine.model.game import Phase
from engine.model.names import counted
from engine.model.refusal import Refusal
from engine.model.strict import Strict
from engine.store.database import Database
from engine.store.schema import Do, Write, campaigns

log = logging.getLogger(__name__)


class Listing(Strict, frozen=True):
    id: int
    name: str
    guild: int
    channel: int
    users: tuple[int, ...]  # players and Arbitrators
    ended: bool
    one_off: bool
    wake_at: int

    @classmethod
    def of(cls, campaign: Campaign) -> "Listing":
        game = campaign.game
        players = (user for gang, user in campaign.seats.items() if gang in game.gangs)
        users = tuple(sorted({*players, *campaign.arbitrators}))
        ended = game.phase is Phase.ENDED
        return cls(
            campaign.id, game.name, campaign.guild, campaign.channel, users, ended, campaign.one_off, campaign.wake_at
        )

    def write(self, do: Do) -> Write:
        return do, {"id": self.id, "listing": msgpack.encode(self), "wake_at": self.wake_at or None}


class Directory:
    def __init__(self, listings: list[Listing], last_id: int) -> None:
        self._last_id = last_id
        self._listings: dict[int, Listing] = {}
        self._by_channel: defaultdict[tuple[int, bool], list[int]] = defaultdict(list)
        self._by_user: defaultdict[int, list[int]] = defaultdict(list)
        self.wake_times: dict[int, int] = {}
        for listing in listings:
            self.put(listing)

    @classmethod
    async def load(cls, database: Database) -> "Directory":
        rows = await database.rows(select(campaigns.c.id, campaigns.c.listing))
        listings = [msgpack.decode(row.listing, type=Listing) for row in rows if row.listing]
        held = counted(sum(not listing.one_off for listing in listings), "campaign")
        log.info("Using the database at %s, which holds %s", database.address, held)
        return cls(listings, max((row.id for row in rows), default=0))

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def get(self, campaign: int) -> Listing | None:
        return self._listings.get(campaign)

    def require(self, campaign: int) -> Listing:
        if listing := self._listings.get(campaign):
            return listing
        raise Refusal("That campaign no longer exists.")

    def in_channel(self, channel: int, one_off: bool = False) -> int | None:
        return min(self._by_channel.get((channel, one_off), ()), key=self._running_then_newest, default=None)

    def all_in_channel(self, channel: int) -> list[int]:
        return sorted(self._by_channel.get((channel, False), ()), key=self._running_then_newest)

    def running_in_server(self, guild: int) -> list[Listing]:
        return [each for each in self._listings.values() if each.guild == guild and not (each.ended or each.one_off)]

    def of_user(self, user: int) -> list[int]:
        return sorted(self._by_user.get(user, ()), key=self._running_then_newest)

    def require_room(self, listing: Listing) -> None:
        """A channel has one running campaign, and one holder of one-off games."""
        others = (self._listings[other] for other in self._by_channel.get((listing.channel, listing.one_off), ()))
        for other in others:
            if other.id != listing.id and not (other.ended or listing.ended):
                raise Refusal(f"{other.name} is already being played in that channel. End it, or use another channel.")

    def put(self, listing: Listing) -> None:
        self.remove(listing.id)
        self._listings[listing.id] = listing
        self._by_channel[listing.channel, listing.one_off].append(listing.id)
        for user in () if listing.one_off else listing.users:
            self._by_user[user].append(listing.id)
        if listing.wake_at:
            self.wake_times[listing.id] = listing.wake_at

    def remove(self, campaign: int) -> None:
        if listing := self._listings.pop(campaign, None):
            self._by_channel[listing.channel, listing.one_off].remove(campaign)
            for user in () if listing.one_off else listing.users:
                self._by_user[user].remove(campaign)
            self.wake_times.pop(campaign, None)

    def _running_then_newest(self, campaign: int) -> tuple[bool, int]:
        return self._listings[campaign].ended, -campaign
