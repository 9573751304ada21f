"""Keeping the bot connected until the host stops it."""

import asyncio
import gc
import logging
import signal
import sys
import time
from contextlib import suppress
from functools import partial

import aiohttp
import discord

from bot import create_bot
from bot.backoff import pause_after
from bot.client import Underhive
from bot.faults import DiscreetFormatter, log_fault, log_unhandled_fault
from bot.logins import wait_to_log_in
from bot.settings import token_slip
from engine.rules.kernel.steps import rules_by_name
from engine.rules.necromunda.tables.checks import check_shipped_data
from engine.store.daily_backups import DailyBackups
from engine.store.database import watch_for_rivals
from engine.store.failures import Unusable
from engine.store.heartbeat import HEARTBEAT_SECONDS, Heartbeat, note_heartbeat

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

log = logging.getLogger(__name__)

_FIRST_PAUSE_SECONDS = 5
_LONGEST_PAUSE_SECONDS = 600
_STEADY_SECONDS = 3_600
_SWITCH_SECONDS = 0.0005
_COLLECTIONS = (2_000, 10, 200)  # the garbage collector's threshold for each generation

_WRONG_TOKEN = (
    "Discord did not accept DISCORD_TOKEN. Open your application at https://discord.com/developers/applications.\n"
    "On its Bot page press Reset Token, put the new token in .env or the environment, and run this again."
)
_UNREACHABLE = (
    "I cannot reach Discord to log in with DISCORD_TOKEN.\nCheck this machine's connection, and run this again."
)


class CannotRun(Exception):
    """Trying again will not help. The message tells the host what to do."""


def serve(token: str) -> None:
    if slip := token_slip(token):
        raise CannotRun(slip)
    try:
        check_shipped_data()
    except ValueError as error:
        raise CannotRun(str(error)) from None
    discord.utils.setup_logging(formatter=DiscreetFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    for chatty in ("discord", "alembic"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    _keep_pauses_short()
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(keep_running(token))


def _keep_pauses_short() -> None:
    # A full garbage collection stalls every command, so make it rare, and have it skip what is loaded at the start.
    rules_by_name()
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_COLLECTIONS)
    # An answer waits for the GIL about a dozen times while a thread paints or exports, so keep each wait short.
    sys.setswitchinterval(_SWITCH_SECONDS)


def stop_on_signal() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def keep_running(token: str, stop: asyncio.Event | None = None) -> None:
    """After a crash it starts again, after ever longer pauses."""
    stop = stop or stop_on_signal()
    asyncio.get_running_loop().set_exception_handler(log_unhandled_fault)
    crashes, has_logged_in = 0, False
    while not stop.is_set():
        bot, started = create_bot(), time.monotonic()
        try:
            await _run_until(stop, bot, token)
        except discord.LoginFailure:
            raise CannotRun(_WRONG_TOKEN) from None
        except Unusable as error:
            raise CannotRun(str(error)) from None
        except Exception as error:
            has_logged_in = has_logged_in or bot.user is not None
            if not has_logged_in and isinstance(error, aiohttp.ClientError | OSError):
                raise CannotRun(_UNREACHABLE) from None
            log_fault(error, "connected to Discord")
        if not stop.is_set():
            crashes = 1 if time.monotonic() - started > _STEADY_SECONDS else crashes + 1
            pause = pause_after(crashes, _FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS)
            log.warning("Starting again in %d s", pause)
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await stop.wait()


async def _run_until(stop: asyncio.Event, bot: Underhive, token: str) -> None:
    chores: list[asyncio.Task[None]] = []
    opened = asyncio.Event()

    async def give_way() -> None:
        await opened.wait()
        await watch_for_rivals()

    async def connect() -> None:
        await bot.login(token)
        opened.set()
        print(f"Logged in as {bot.user}. To add the bot to a server, open:\n{bot.invite_link}", flush=True)
        backups = DailyBackups(bot.referee.database)
        chores.extend(map(asyncio.create_task, (backups.keep_taking(), _keep_heartbeat(bot, backups))))
        await wait_to_log_in(bot.http)
        chores.append(asyncio.create_task(bot.delivery.patrol()))
        await bot.connect()

    connected, stopped = asyncio.create_task(connect()), asyncio.create_task(stop.wait())
    chores.append(displaced := asyncio.create_task(give_way()))
    try:
        await asyncio.wait((connected, displaced, stopped), return_when=asyncio.FIRST_COMPLETED)
        for task in (displaced, connected):
            if task.done():
                task.result()
    finally:
        stopped.cancel()
        await bot.close()
        for task in (connected, *chores):
            task.cancel()
        await asyncio.gather(connected, *chores, return_exceptions=True)


async def _keep_heartbeat(bot: Underhive, backups: DailyBackups) -> None:
    connected, changed = False, asyncio.Event()

    async def note(is_connected: bool) -> None:
        nonlocal connected
        connected = is_connected
        changed.set()

    for event, state in (("on_connect", True), ("on_resumed", True), ("on_disconnect", False)):
        bot.add_listener(partial(note, state), event)
    while True:
        changed.clear()
        await asyncio.to_thread(note_heartbeat, bot.referee.database.address, Heartbeat(connected, backups.failure))
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await changed.wait()
