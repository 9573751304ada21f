"""The bot as a child process, which can be killed and started again on the same database."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.loopback.rest import TOKEN

UNDERHIVE_RUN = ("bot.cli:main", "run")

_PROJECT = Path(__file__).parents[2]


class Exited(Exception):
    """The process ended, or was given up on, before it reached the gateway. The message is its log."""


class BotProcess:
    """Its database, log and working directory are in `folder`, so it never sees the developer's own .env or data."""

    def __init__(self, discord, folder, program=UNDERHIVE_RUN, **environment):
        self.database = folder / "underhive.db"
        self.process = None
        self._discord, self._folder, self._program = discord, folder, program
        self._log = folder / "bot.log"
        self.environment = {
            **os.environ,
            **{"PYTHONPATH": str(_PROJECT), "PYTHONUNBUFFERED": "1", "XDG_DATA_HOME": str(folder)},
            **{"DISCORD_TOKEN": TOKEN, "DATABASE_URL": f"sqlite:///{self.database}"},
            **environment,
        }

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if self.process:
            await self.kill()

    @property
    def log(self):
        """All that it has printed, over every start."""
        return self._log.read_text()

    async def spawn(self):
        """Start it without waiting."""
        command = (sys.executable, "-m", "tests.loopback.launch", self._discord.world.url, *self._program)
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *command, cwd=self._folder, env=self.environment, stdout=log, stderr=log
            )

    async def start(self, seconds=30.0):
        """Returns once it takes interactions. discord.py's on_ready comes two seconds after that."""
        gateway = self._discord.gateway
        logins = gateway.logins
        await self.spawn()

        def connected():
            return gateway.logins > logins and gateway.connected.is_set()

        with suppress(TimeoutError):
            await self._discord.until(lambda: connected() or self.process.returncode is not None, seconds)
        if not connected():
            raise Exited(self.log)

    async def kill(self):
        return await self._end(signal.SIGKILL)

    async def terminate(self):
        """Its exit code, once it has finished what was in hand."""
        return await self._end(signal.SIGTERM)

    async def restart(self):
        await self.kill()
        await self.start()

    async def _end(self, how):
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        async with asyncio.timeout(60):
            return await self.process.wait()
