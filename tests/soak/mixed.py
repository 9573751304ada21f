"""Stored campaigns in which play is mixed with everything else that a club does, and each property is checked."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from tempfile import TemporaryDirectory

from engine.autoplay.simulation import ARBITRATOR
from engine.model.copying import copied
from engine.model.game import DEFAULT_RULESET, Phase
from engine.rules.kernel.scene import Scene
from engine.rules.running.standings import standings
from engine.transfer.exporting import export
from engine.transfer.importing import bring_up
from tests.journalled import Journalled, referee_at
from tests.soak import corrections
from tests.soak.carrying_over import check_carrying_over
from tests.soak.checked import CheckedSimulation
from tests.soak.deadlines import check_deadlines
from tests.soak.record import check_the_record
from tests.soak.rosters import AppPlayer
from tests.soak.undo import check_arbitrator_sees_no_secret, check_undo_leaves_nothing

_FURTHEST_UNDO = 12
_APP_GANG = 1


class Mixed:
    """Gang 1's player keeps it in an app. Between moves, any of the `upsets` may happen."""

    def __init__(self, seed, folder, closing, ruleset=DEFAULT_RULESET):
        self.table = CheckedSimulation(seed, eventful=0.1, gangs=3 + seed % 3, heirlooms=seed % 4 == 1, ruleset=ruleset)
        self.table.life.spared = {_APP_GANG}
        self.chance, self.done = self.table.chance, Counter()
        self._folder, self._closing = folder, closing
        self._app, self._app_begun_at = AppPlayer(self.table, _APP_GANG), 0
        self.upsets = {
            self.undo: 3,
            self.misreport: 3,
            self.reimport: 6,
            self.restart: 1,
            self.export: 1,
            self.carry_over: 1,
            self.check_corrections: 3,
            self.check_undo: 1,
            self.check_secrets: 0.5,
            self.check_deadlines: 0.5,
            self.check_record: 1,
        }

    async def play(self, cycles, chance_of_upset):
        list(self.table.set_up())
        self.kept = await Journalled.of(await self._open(), self.table)
        self._first = await self.kept.sync()
        while self.table.campaign.game.cycle <= cycles and self.table.campaign.game.phase is not Phase.ENDED:
            self.table.move()
            if self.chance.random() < chance_of_upset:
                await self._upset(*self.chance.choices(list(self.upsets), list(self.upsets.values())))
        for upset in [upset for upset in self.upsets if not self.done[upset.__name__]]:
            await self._upset(upset)

    async def _upset(self, upset):
        await self.kept.sync()
        if await upset() is not False:
            self.done[upset.__name__] += 1

    async def _open(self):
        return await self._closing.enter_async_context(referee_at(self._folder))

    async def _stored(self, campaign):
        return await self.kept.referee.read(campaign, ARBITRATOR, lambda scene: copied(scene.campaign))

    async def _records(self):
        return await self.kept.referee.history.records(self.kept.id)

    async def undo(self):
        last = await self.kept.sync()
        if entries := range(max(self._first, last - _FURTHEST_UNDO), last):
            await self.kept.undo(self.chance.choice(entries))
        return bool(entries)

    async def misreport(self):
        return corrections.misreport(self.table, self.chance, await self._records())

    async def reimport(self):
        if self._app_begun_at != self._disturbances:
            self._app, self._app_begun_at = AppPlayer(self.table, _APP_GANG), self._disturbances
        for _ in range(3):
            self._app.act()

    @property
    def _disturbances(self):
        """The model of a player's app knows nothing of undos, corrections and overrides, so it starts afresh."""
        upsets = ("undo", "misreport", "check_undo", "check_secrets")
        return sum(self.done[name] for name in upsets) + self.table.overrides

    async def restart(self):
        before = await self._stored(self.kept.id)
        await self._closing.aclose()
        self.kept.use(await self._open())
        assert await self._stored(self.kept.id) == before, "A restart changed the campaign"
        assert before.game == self.table.campaign.game, "A change was not stored"

    async def export(self):
        referee = self.kept.referee
        body = (await export(referee, self.kept.id, ARBITRATOR)).body
        copy = await bring_up(referee, body, guild=1, channel=1, actor=ARBITRATOR)
        ours, theirs = (Scene(each, ARBITRATOR, 0) for each in (self.table.campaign, await self._stored(copy)))
        assert standings(theirs) == standings(ours), "An import has other books"
        await referee.delete(copy, ARBITRATOR)

    async def carry_over(self):
        await check_carrying_over(self.kept, self.chance)

    async def check_corrections(self):
        records = await self._records()
        return any([check(self.table, self.chance, records) for check in corrections.CHECKS])  # noqa: C419  all must run

    async def check_undo(self):
        await check_undo_leaves_nothing(self.kept, self.chance)

    async def check_secrets(self):
        await check_arbitrator_sees_no_secret(self.kept, self.chance)

    async def check_deadlines(self):
        check_deadlines(self.table)

    async def check_record(self):
        await check_the_record(self.kept)


async def _play(seed, cycles, chance_of_upset, ruleset):
    with TemporaryDirectory() as folder:
        async with AsyncExitStack() as closing:
            mixed = Mixed(seed, folder, closing, ruleset)
            await mixed.play(cycles, chance_of_upset)
    return mixed.done + mixed.table.life.done, mixed.table.reached


def play_mixed(seed, cycles, chance_of_upset=0.06, ruleset=DEFAULT_RULESET):
    """Gives a count of each upset and happening, and what play reached."""
    try:
        return asyncio.run(_play(seed, cycles, chance_of_upset, ruleset))
    except Exception as error:
        error.add_note(f"In the mixed {ruleset} campaign with seed {seed}")
        raise
