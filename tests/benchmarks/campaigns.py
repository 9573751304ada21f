"""Databases of campaigns that scripted players have played, through the real rules and the real journal."""

import asyncio
import shutil
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from itertools import count
from multiprocessing import get_context
from typing import NamedTuple

from engine.autoplay.simulation import ARBITRATOR, ReplayingSimulation
from engine.model.copying import copied
from engine.model.game import Phase
from engine.model.story import Outcome
from engine.rules.necromunda.battle.fight import Fight
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.rules.underhive.actions.declaration import Declare
from engine.rules.underhive.downtime.choice import ChooseDowntime
from engine.store import journal
from engine.store.address import DatabaseAddress
from engine.store.database import Database
from engine.store.directory import Listing
from engine.store.schema import Do

STAGES = (Declare, Fight, ChooseDowntime, TradingPost)  # play stops when a gang is first asked each of these

_FIRST = 1  # the id, server and channel of the campaign that is played
_FIGHTERS = 15
_USERS_APART = 10_000


class Size(NamedTuple):
    gangs: int
    cycles: int

    def __str__(self):
        return f"{self.gangs} gangs, {self.cycles} cycles"


USUAL, LARGE, LARGE_AND_OLDER, OLD = Size(8, 30), Size(40, 3), Size(40, 30), Size(8, 300)


class _Journalled(ReplayingSimulation):
    """Each command becomes the rows that the referee would write, but many share a commit."""

    def __init__(self, database, gangs, stored):
        super().__init__(gangs, seed=1, fighters=_FIGHTERS)
        self._database, self._writes = database, []
        self._stored = stored or journal.Stored(self.campaign)
        self._requests = count(2**60 + self._stored.revision)
        self.campaign = self._stored.campaign

    def play(self, actor, command):
        outcome = super().play(actor, command)
        self._stored.campaign = self.campaign
        self._keep(journal.prepare(self._stored, actor, self.now, outcome, next(self._requests)))
        return outcome

    def adopt(self, campaign):
        """Take up another campaign, as an import does."""
        self.campaign = campaign
        self._keep(journal.adopt(campaign, (), ()))
        self._keep(journal.prepare(self._stored, ARBITRATOR, self.now, Outcome(), None))

    async def save(self):
        writes, self._writes = self._writes, []
        await self._database.commit([*writes, Listing.of(self.campaign).write(Do.LIST)])

    def _keep(self, pending):
        self._stored = pending.stored
        self._writes += (write for write in pending.writes if write[0] is not Do.POST)  # as if long since delivered


@asynccontextmanager
async def _playing(file, gangs=USUAL.gangs):
    database = await Database.open(DatabaseAddress.of_file(file))
    try:
        yield _Journalled(database, gangs, await journal.load(database, _FIRST))
    finally:
        await database.close()


def gang_asked(game, stage):
    if (game.phase is Phase.DECLARATIONS) != (stage is Declare):  # a battle can be left over from the last cycle
        return None
    waiting = (decision.pending for decision in game.flow.decisions.values() if not decision.quiet)
    return next((each.gang for each in waiting if each.kind == stage.__name__), None)


async def play_all(sizes, folder):
    """For each size, a database at each stage of the cycle after its last. Those already in `folder` are reused."""
    folder.mkdir(parents=True, exist_ok=True)
    played = {size: {stage: folder / f"{size} {stage.__name__}.db" for stage in STAGES} for size in sizes}
    wanted = [(size, files) for size, files in played.items() if not files[STAGES[-1]].exists()]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        await asyncio.gather(*(asyncio.wrap_future(pool.submit(_play_apart, *each)) for each in wanted))
    return played


def _play_apart(size, files):
    asyncio.run(_play(size, files))


async def _play(size, files):
    (file := files[STAGES[0]].with_suffix(".playing")).unlink(missing_ok=True)
    async with _playing(file, size.gangs) as players:
        list(players.set_up())
        for cycle in range(1, size.cycles + 1):
            list(players.play_until(cycle))
            await players.save()
    for stage, kept in files.items():
        async with _playing(file) as players:
            while not gang_asked(players.campaign.game, stage):
                players.move()
            await players.save()
        shutil.copy(file, kept)
    file.unlink()


async def campaigns_in(file, number):
    """The campaign in this database, after it has been copied, without its history, to as many servers as that."""
    async with _playing(file) as players:
        made = [players.campaign]
        for id in range(_FIRST + 1, _FIRST + number):
            copy = copied(made[0])
            copy.id = copy.guild = copy.channel = id
            copy.arbitrators = [user + id * _USERS_APART for user in copy.arbitrators]
            copy.seats = {gang: user + id * _USERS_APART for gang, user in copy.seats.items()}
            players.adopt(copy)
            await players.save()
            made.append(copy)
    return made
