"""Work that is done soon after it is asked for, once for many requests, and again later if it fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import aiohttp
import discord

from bot.backoff import pause_after
from bot.faults import kind_of_fault, log_fault
from engine.model.refusal import Refusal

log = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS = 10
_LONGEST_RETRY_SECONDS = 900
# Discord bans an address after 10,000 of these answers in ten minutes.
_REFUSALS = (401, 403, 429)
_TURNS = 10
_TURN_SECONDS = 10
OUTSIDE_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, Refusal)


@dataclass(slots=True)
class _Round:
    wanted: bool = False
    hurried: bool = False  # something changed during this try, so a failure is retried at once
    failures: int = 0
    refused: bool = False  # by Discord, the last time
    task: asyncio.Task[None] | None = None
    retry: asyncio.TimerHandle | None = None


class Rounds:
    """Each campaign has its own task and its own back-off, so a broken one holds up no other."""

    def __init__(self, name: str, work: Callable[[int], Awaitable[None]], lull: Callable[[], Awaitable[None]]) -> None:
        self._name = name
        self._work = work
        self._lull = lull
        self._rounds: dict[int, _Round] = {}
        self._turns = asyncio.Semaphore(_TURNS)

    def wake(self, campaign: int, *, hurry: bool = False) -> None:
        """A campaign that is backing off waits on, unless hurried."""
        round_ = self._rounds.setdefault(campaign, _Round())
        round_.wanted, round_.hurried = True, round_.hurried or hurry
        if round_.task is None and (hurry or round_.retry is None):
            if round_.retry:
                round_.retry.cancel()
            round_.task, round_.retry = asyncio.create_task(self._run(campaign, round_)), None

    def wanted(self, campaign: int) -> bool:
        """Whether another round is to follow the one under way."""
        return campaign in self._rounds and self._rounds[campaign].wanted

    def unfinished(self) -> list[int]:
        return list(self._rounds)

    def tasks(self) -> list[asyncio.Task[None]]:
        return [round_.task for round_ in self._rounds.values() if round_.task]

    def cancel(self) -> None:
        for round_ in self._rounds.values():
            if waiting := round_.task or round_.retry:
                waiting.cancel()

    async def _run(self, campaign: int, round_: _Round) -> None:
        try:
            while round_.wanted:
                if round_.refused:
                    await self._wait_for_turn()
                await self._lull()
                round_.wanted = round_.hurried = False
                await self._work(campaign)
                round_.failures, round_.refused = 0, False
        except Exception as error:
            round_.failures += 1
            delay = 0 if round_.hurried else pause_after(round_.failures, _FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS)
            round_.refused = isinstance(error, discord.HTTPException) and error.status in _REFUSALS
            round_.task = None
            round_.retry = asyncio.get_running_loop().call_later(delay, lambda: self.wake(campaign, hurry=True))
            if isinstance(error, OUTSIDE_FAILURES):
                cause = kind_of_fault(error)
                log.warning("Campaign %d: %s failed (%s); trying again in %d s", campaign, self._name, cause, delay)
            else:
                log_fault(error, f"{self._name} in campaign {campaign}")
        else:
            del self._rounds[campaign]

    async def _wait_for_turn(self) -> None:
        """All refused campaigns share one slow rate of retries, so that together they cannot earn a ban."""
        await self._turns.acquire()
        asyncio.get_running_loop().call_later(_TURN_SECONDS, self._turns.release)
