import asyncio
import logging
from types import SimpleNamespace

import pytest
import simcord

from bot import create_bot
from bot.delivery.letters import Letters
from bot.delivery.service import Delivery
from engine.rules.running import creation
from tests.bot.server import Server


@pytest.fixture
def fixed_dice(monkeypatch):
    monkeypatch.setattr(creation, "secrets", SimpleNamespace(token_bytes=lambda size: b"k" * size))


def outlast_each_tap(bot):
    """simcord wakes when a task that it waits on ends, but sleeps 50 ms if the last one ends between its looks."""

    async def linger(_):
        await asyncio.gather(*bot.in_hand)
        await bot.delivery.finish()
        for _ in range(10):
            await asyncio.sleep(0)

    bot.add_listener(linger, "on_interaction")


@pytest.fixture
async def server(tmp_path, monkeypatch, caplog, fixed_dice):
    """The real bot in a simulated Discord server, on a new database, with no campaign yet.

    Afterwards it checks what simcord lets pass: a logged error, and anything over Discord's limits.
    """
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'underhive.db'}")
    monkeypatch.setattr(Delivery, "gathering_seconds", 0)
    monkeypatch.setattr(Letters, "requests_a_second", 10_000)
    # simcord lets timers ring in real time too, and a test that is still running when one does may fail to settle.
    # A longer settle_timeout is no cure: it really waits for every timer that falls within it.
    monkeypatch.setattr("bot.cogs.timekeeping._LULL_SECONDS", 900)
    env = simcord.Env(create_bot())
    outlast_each_tap(env.bot)
    await env.start()
    made = Server(env)
    yield made
    await env.bot.close()
    await env.shutdown()
    if not made.errors_expected:
        env.raise_errors()
    made.check_requests()
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert len(errors) == made.errors_expected, "\n".join(errors)
