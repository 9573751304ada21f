import sqlite3
import sys
from contextlib import closing

import pytest

from tests.faults import host_troubles, rigged
from tests.faults.kills import survive_kills
from tests.faults.mishaps import suffer_all
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Limits another process's writes as only Linux can")


async def test_kills_lose_nothing_and_repeat_nothing(tmp_path):
    figures = await survive_kills(tmp_path, kills=2, seed=1, gangs=3, longest_life=1)
    assert figures["answered commands checked"]


async def test_mishaps_are_explained_and_outlived(tmp_path):
    async with Discord() as discord, BotProcess(discord, tmp_path, rigged.PROGRAM) as bot:
        await bot.start()
        await suffer_all(discord, bot)
        await host_troubles.the_disk_takes_no_more(discord, bot)
        await host_troubles.the_gateway_is_lost(discord, bot)


async def test_only_a_crash_makes_the_next_start_look_over_every_campaign(tmp_path):
    def will_look():
        with closing(sqlite3.connect(bot.database)) as database:
            return database.execute("SELECT value IS NOT NULL FROM memos WHERE key LIKE 'unsettled%'").fetchone()[0]

    async with Discord() as discord, BotProcess(discord, tmp_path) as bot:
        await bot.start()
        await bot.terminate()
        assert not will_look()
        await bot.start()
        await bot.restart()
        await bot.terminate()  # before it is ready, and so before it has looked
        assert will_look()
