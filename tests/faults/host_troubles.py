"""Things that go wrong for the whole process. Each needs the bot to itself."""

import asyncio
import math
import resource
import sqlite3
import time
from contextlib import closing

from engine.store.address import DatabaseAddress
from engine.store.heartbeat import last_heartbeat
from tests.faults import rigged
from tests.faults.club import Club, refused, said
from tests.loopback.faults import POSTS
from tests.loopback.process import BotProcess, Exited
from tests.loopback.server import Discord

_TEN_MINUTES = 600


async def _refused_and_then_well(club, words, trouble_ends):
    refusal = await club.adjust("Never given")
    assert refused(refusal) and words in refusal.text, refusal.text
    during = await club.credits()
    trouble_ends()
    assert not refused(await club.adjust("Afterwards"))
    await club.shows("Afterwards")
    assert "Never given" not in said(club.channel)
    return during, await club.credits()


async def the_database_is_locked(discord, bot):
    club = await Club(discord, 1).open()
    before = await club.credits()
    with closing(sqlite3.connect(bot.database, timeout=10)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await _refused_and_then_well(club, "locked", other.rollback) == (before, before + 1)


async def the_disk_takes_no_more(discord, bot):
    """The system refuses the process every write to a file. Needs Linux."""
    club = await Club(discord, 1).open()
    before, pid = await club.credits(), bot.process.pid
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    credits = await _refused_and_then_well(club, "host", lambda: resource.prlimit(pid, resource.RLIMIT_FSIZE, usual))
    assert credits == (before, before + 1)


async def the_gateway_is_lost(discord, bot):
    async def becomes(connected):
        async with asyncio.timeout(15):
            while last_heartbeat(DatabaseAddress.of_file(bot.database), int(time.time())).connected != connected:  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    await becomes(True)
    discord.gateway.open.clear()
    await discord.gateway.drop()
    await becomes(False)
    discord.gateway.open.set()
    await becomes(True)


async def the_network_comes_back(discord, _bot):
    club = await (await Club(discord, 1).open()).settled()
    outage = discord.faults.cut_off(f"POST /channels/{club.channel.id}/")
    await club.adjust("Held back")
    await outage.struck.wait()
    await discord.gateway.drop()
    await club.shows("Held back", seconds=8)  # sooner than the first retry


async def days_pass(folder):
    """Three players have closed their DMs, and one has left the server, when the reminders fall due."""
    async with Discord() as discord:
        async with BotProcess(discord, folder) as bot:
            await bot.start()
            club = Club(discord, 4)
            _, *closed = club.players
            for player in closed:
                player.close_dms()
            await (await club.open(start=True)).settled()
            assert await bot.terminate() == 0
        before = len(club.channel.messages)
        discord.world.departed.add(closed[0].id)
        async with BotProcess(discord, folder, rigged.PROGRAM, DAYS_LATER="3") as bot:
            await bot.start()
            await club.told("left the server")
            await discord.until(lambda: len(club.channel.messages) > before)
            await asyncio.sleep(1)
            [call] = list(club.channel.messages.values())[before:]
            assert call["content"] == " ".join(f"<@{player.id}>" for player in closed) + " Your move."
            shown = await closed[1].click(call, "My move")
            await discord.until(lambda: "waiting for you" in shown.text, 5)


async def the_logins_run_low(folder):
    async with Discord() as discord, BotProcess(discord, folder) as bot:
        discord.world.logins_left = 400
        await bot.spawn()
        await discord.until(lambda: "logins are left" in bot.log or discord.gateway.logins)
        await asyncio.sleep(1)
        assert discord.gateway.logins == 0
        assert await bot.terminate() == 0


async def a_second_bot_starts(folder):
    async with Discord() as discord, BotProcess(discord, folder) as first, BotProcess(discord, folder) as second:
        await first.start()
        with_the_first = discord.gateway.logins
        try:
            await second.start()
        except Exited as refusal:
            assert "Another Underhive process" in str(refusal)
        assert discord.gateway.logins == with_the_first


async def hundreds_are_refused(folder, campaigns=300, first_tries=50, seconds=20):
    """Discord refuses every post, DMs too, though the gateway says all is well, and the Arbitrators keep playing.

    DMs are paced, so it takes a while for each campaign to be refused once. Gives the refusals in ten minutes if the
    pace of the `seconds` after that went on.
    """

    def refusals():
        return sum(request.status in (401, 403, 429) for request in discord.requests)

    async with Discord() as discord, BotProcess(discord, folder) as bot:
        await bot.start()
        discord.faults.fail(POSTS, 403, math.inf, code=50001)
        clubs = [await Club(discord, 1).open() for _ in range(campaigns)]
        counts = []
        for stretch in (first_tries, seconds):
            until = time.monotonic() + stretch
            while time.monotonic() < until:
                await clubs[0].chance.choice(clubs).adjust("Unheard")
                await asyncio.sleep(0.02)
            counts.append(refusals())
        projected = round(counts[0] + (counts[1] - counts[0]) * _TEN_MINUTES / seconds)
        assert campaigns <= counts[0] and projected < 2_500, (counts, projected)
        return projected


WHILE_RUNNING = (the_database_is_locked, the_disk_takes_no_more, the_gateway_is_lost, the_network_comes_back)
