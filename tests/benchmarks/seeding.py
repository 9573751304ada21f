"""Databases of campaigns that scripted players have played, through the real rules and the real journal."""

import os
import shutil
from contextlib import asynccontextmanager
from itertools import count
from typing import NamedTuple

import msgspec
from platformdirs import user_cache_path

from engine.autoplay.simulation import ARBITRATOR, Simulation
from engine.model.campaign import Campaign
from engine.model.story import Outcome
from engine.store import journal
from engine.store.address import DatabaseAddress
from engine.store.database import Database
from engine.store.directory import Listing
from engine.store.formats import current_format
from engine.store.migrate import revisions
from engine.store.schema import Do

CACHE = user_cache_path("underhive-bench")
SEEDS = CACHE / "seeds"
FIRST = 1  # the id, server and channel of the campaign that is played

_FIGHTERS = 15
_USERS_APART = 10_000
_MOST_MOVES = 20_000


class Size(NamedTuple):
    """A campaign as declarations open in cycle `cycles` + 1."""

    gangs: int
    cycles: int

    def __str__(self):
        return f"{self.gangs} gangs, {self.cycles} cycles"


NEW = Size(8, 0)
USUAL = Size(8, 30)
LARGEST = Size(40, 300)


class Journalled(Simulation):
    """Each command becomes the rows that the referee would write, but many share a commit."""

    def __init__(self, database, gangs, stored=None):
        super().__init__(gangs, seed=1, fighters=_FIGHTERS)
        self.database = database
        self.stored = stored or journal.Stored(self.campaign)
        self.campaign = self.stored.campaign
        self._requests = count(2**60 + self.stored.revision)
        self._writes = []

    def play(self, actor, command):
        outcome = super().play(actor, command)
        self.stored.campaign = self.campaign
        self._keep(journal.prepare(self.stored, actor, self.now, outcome, next(self._requests)))
        return outcome

    def adopt(self, campaign):
        """Take up another campaign, as an import does."""
        self.campaign = campaign
        self._keep(journal.adopt(campaign, (), ()))
        self._keep(journal.prepare(self.stored, ARBITRATOR, self.now, Outcome(), None))

    async def play_to(self, reached):
        """The condition's value, once the game meets it."""
        for _ in range(_MOST_MOVES):
            if found := reached(self.campaign.game):
                await self.save()
                return found
            self.move()
        raise LookupError("The scripted players never reached that point")

    async def play_cycles(self, last):
        for cycle in range(self.campaign.game.cycle, last + 1):
            await self.play_to(lambda game, cycle=cycle: game.cycle > cycle)

    async def save(self):
        writes, self._writes = self._writes, []
        await self.database.commit([*writes, Listing.of(self.campaign).write(Do.LIST)])

    def _keep(self, pending):
        self.stored = pending.stored
        self._writes += (write for write in pending.writes if write[0] is not Do.POST)  # as if long since delivered


@asynccontextmanager
async def opened(file):
    database = await Database.open(DatabaseAddress.of_file(file))
    try:
        yield database
    finally:
        await database.close()


@asynccontextmanager
async def resumed(file):
    async with opened(file) as database:
        stored = await journal.load(database, FIRST)
        yield Journalled(database, len(stored.campaign.game.gangs), stored)


async def seed(size, file):
    """Put a database of this size at `file`. It is played once, and then kept."""
    kept = SEEDS / f"{revisions()[-1]}-{current_format()}-{size.gangs}x{size.cycles}.db"
    if not kept.exists():
        print(f"Playing {size}, to keep in {SEEDS}", flush=True)
        SEEDS.mkdir(parents=True, exist_ok=True)
        await _play(size, file)
        shutil.move(shutil.copy(file, kept.with_suffix(f".{os.getpid()}")), kept)
    shutil.copy(kept, file)


async def multiply(file, campaigns):
    """Copy the campaign as it stands, without its history, into other servers with other players."""
    async with resumed(file) as players:
        made, original = [players.campaign], msgspec.msgpack.encode(players.campaign)
        for number in range(FIRST + 1, FIRST + campaigns):
            copy = msgspec.msgpack.decode(original, type=Campaign)
            copy.id = copy.guild = copy.channel = number
            copy.arbitrators = [user + number * _USERS_APART for user in copy.arbitrators]
            copy.seats = {gang: user + number * _USERS_APART for gang, user in copy.seats.items()}
            players.adopt(copy)
            await players.save()
            made.append(copy)
    return made


async def _play(size, file):
    async with opened(file) as database:
        players = Journalled(database, size.gangs)
        list(players.set_up())
        await players.play_cycles(size.cycles)
