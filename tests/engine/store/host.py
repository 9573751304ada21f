"""A referee on a real database, holding one campaign of three gangs."""

import asyncio
import sys
from pathlib import Path

import msgspec
from sqlalchemy import text

from engine.model.story import Card, Kind
from engine.referee import Referee
from engine.store.address import DatabaseAddress
from engine.store.copying import connected
from tests.club import ARBITRATOR, NOW, Club, Do

CHANNEL = 20


class Host:
    def __init__(self, url):
        self.url = url
        self.address = DatabaseAddress.parse(url)
        self.now = NOW
        self.commits = []

    async def __aenter__(self):
        await self.restart()
        self.id = await self.add(CHANNEL)
        return self

    async def __aexit__(self, *_):
        await self.referee.close()

    async def restart(self):
        self.referee = await Referee.open(self.url, lambda: self.now, lambda *commit: self.commits.append(commit))

    async def add(self, channel):
        campaign = Club(3).campaign
        campaign.channel = channel
        return await self.referee.adopt(campaign, ARBITRATOR)

    async def do(self, act, request=None, campaign=None):
        return await self.referee.run(campaign or self.id, ARBITRATOR, Do(act), request, lambda _, outcome: outcome)

    async def undo(self, entry, by=ARBITRATOR):
        command = Do(lambda turn: turn.tell(None, f"Back to {entry}"))
        since = await self.referee.history.since(self.id, entry)
        await self.referee.restore(self.id, by, since, lambda *_: command, None, lambda *_: None)

    async def read(self, view, campaign=None):
        return await self.referee.read(campaign or self.id, ARBITRATOR, view)

    async def credits(self, campaign=None):
        return await self.read(lambda scene: scene.game.gangs[1].credits, campaign)

    async def state(self):
        return await self.read(lambda scene: msgspec.json.encode(scene.campaign))

    async def told(self, **filters):
        entries = await self.referee.history.log(self.id, **{"limit": None, **filters})
        return [line.text for entry in reversed(entries) for line in entry.lines]

    async def sql(self, statement):
        async with connected(self.address) as connection:
            result = await connection.execute(text(statement))
            rows = [tuple(row) for row in result] if result.returns_rows else None
            await connection.commit()
            return rows


def pay(amount, gang=1):
    def act(turn):
        turn.game.gangs[gang].credits += amount
        turn.tell(turn.game.gangs[gang], f"Paid {amount}")

    return act


def announce(title):
    return lambda turn: turn.announce(Card(Kind.EVENT, title))


async def another_process(program, *arguments):
    root = Path(__file__).parents[3]
    return await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, *map(str, arguments), stdout=asyncio.subprocess.PIPE, cwd=root
    )
