"""A campaign on a real database, for tests that need its history."""

from contextlib import asynccontextmanager
from itertools import count

from engine.autoplay.simulation import ARBITRATOR as SCRIPTED_ARBITRATOR
from engine.autoplay.simulation import Simulation
from engine.model.copying import copied
from engine.referee import Referee
from engine.undoing import Undoing
from tests.club import ARBITRATOR, NOW, Do


@asynccontextmanager
async def referee_at(folder):
    outcomes = []
    referee = await Referee.open(
        f"sqlite:///{folder}/underhive.db", lambda: NOW, lambda *told: outcomes.append(told[2])
    )
    referee.outcomes = outcomes
    try:
        yield referee
    finally:
        await referee.close()


class Journalled:
    """Play on `table`, a Club or a Simulation, as usual; `sync` then gives the referee the same commands."""

    _channels = count(100)

    def __init__(self, referee, table):
        self.referee, self.table, self._given = referee, table, []
        self.arbitrator = SCRIPTED_ARBITRATOR if isinstance(table, Simulation) else ARBITRATOR
        play = table.play

        def noting(*arguments):
            outcome = play(*arguments)
            self._given.append((copied(table.campaign), arguments, outcome))
            return outcome

        table.play = noting

    @classmethod
    async def of(cls, referee, table):
        made = cls(referee, table)
        table.campaign.channel = next(cls._channels)
        made.id = table.campaign.id = await referee.adopt(copied(table.campaign), made.arbitrator)
        made.use(referee)
        return made

    def use(self, referee):
        self.referee, self.undoing = referee, Undoing(referee, self.id, self.arbitrator)

    async def sync(self):
        """Returns the number of the newest entry."""
        for campaign, arguments, outcome in self._given:
            if isinstance(self.table, Simulation):
                actor = arguments[0]
            else:
                actor = self.table.actor(arguments[1]) if arguments[1:] else self.arbitrator

            def replay(turn, campaign=campaign, outcome=outcome):
                for field in campaign.__struct_fields__:
                    setattr(turn.campaign, field, getattr(campaign, field))
                turn.game, turn.outcome = campaign.game, outcome

            await self.referee.run(self.id, actor, _Replay(replay), None, lambda *_: None)
        self._given.clear()
        return await self.referee.history.last_entry(self.id)

    async def undo(self, entry=None, reason="", **options):
        """Returns the undo's outcome, and leaves the table holding the restored campaign."""
        await self.sync()
        preview = await self.undoing.preview(entry)
        await self.undoing.undo(preview.entry, preview.last, reason, **options)
        self.table.campaign = await self.referee.read(self.id, self.arbitrator, lambda scene: copied(scene.campaign))
        return self.referee.outcomes[-1]


class _Replay(Do, frozen=True):
    after_the_end = True
