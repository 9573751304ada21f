"""The timer behind deadlines, reminders and absences. The times themselves are stored with each campaign."""

import asyncio
import logging
from functools import partial

import discord
from discord.ext import commands

from bot.cogs import Commands
from bot.faults import log_fault
from bot.services import Services, now
from engine.model.campaign import CLOCK
from engine.model.refusal import Refusal
from engine.model.story import Audience, Outcome
from engine.rules.kernel.scene import Scene
from engine.rules.running.membership.players import NoticeDeparture
from engine.rules.running.pace.tick import Tick

log = logging.getLogger(__name__)

_LULL_SECONDS = 30  # commands this close together share one look at the calendar
_RETRY_SECONDS = 300  # while one campaign keeps failing, the others are this late at most
_UNKNOWN_MEMBER = 10007


class Timekeeping(Commands):
    """It runs only while the bot can be reached."""

    def __init__(self, bot: Services) -> None:
        super().__init__(bot)
        self._referee = bot.referee
        self._awake_since = 0  # 0 while nobody can reach the bot
        self._timer: asyncio.TimerHandle | None = None
        self._rings_at = 0.0
        self._round: asyncio.Task[None] | None = None

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_resumed")
    async def start(self) -> None:
        self._awake_since = int(now())
        self._ring_in(0)

    @commands.Cog.listener("on_disconnect")
    async def stop(self) -> None:
        self._awake_since = 0
        if self._round:
            self._round.cancel()
        if self._timer:
            self._timer.cancel()
        self._timer = None

    async def cog_load(self) -> None:
        self.bot.on_each_command.append(partial(self._ring_in, _LULL_SECONDS))  # it may bring a campaign's time forward

    async def cog_unload(self) -> None:
        await self.stop()

    def _ring_in(self, seconds: float) -> None:
        rings_at = now() + seconds
        if not self._awake_since or (self._timer and self._rings_at <= rings_at):
            return
        if self._timer:
            self._timer.cancel()
        self._timer, self._rings_at = asyncio.get_running_loop().call_later(seconds, self._ring), rings_at

    def _ring(self) -> None:
        self._timer = None
        if self._round and not self._round.done():
            self._ring_in(_LULL_SECONDS)
        else:
            self._round = asyncio.create_task(self._tick_all())

    async def _tick_all(self) -> None:
        due = self._referee.due()
        for campaign in due:
            try:
                await self._tick(campaign)
            except Refusal as refusal:
                log.warning("Campaign %d: the clock was refused (%s)", campaign, type(refusal).__name__)
            except Exception as error:
                log_fault(error, f"keeping time in campaign {campaign}")
        still_due = set(self._referee.due())
        if self.bot.in_hand or still_due.difference(due):
            self._ring_in(_LULL_SECONDS)
        elif still_due:
            self._ring_in(_RETRY_SECONDS)
        elif (wake_at := self._referee.next_wake()) is not None:
            self._ring_in(wake_at - now())

    async def _tick(self, campaign: int) -> None:
        """Without the members intent Discord does not report who leaves, so check each player who is reminded."""
        guild, chased = await self._referee.run(campaign, CLOCK, Tick(self._awake_since), None, _written_to)
        for user in chased:
            if await self._has_left(guild, user):
                await self._referee.run(campaign, CLOCK, NoticeDeparture(user), None, lambda *_: None)

    async def _has_left(self, guild: int, user: int) -> bool:
        try:
            await self.bot.http.get_member(guild, user)
        except discord.HTTPException as error:
            return error.code == _UNKNOWN_MEMBER
        return False


def _written_to(scene: Scene, outcome: Outcome) -> tuple[int, set[int]]:
    seats = scene.campaign.seats
    gangs = (letter.gang for letter in outcome.announcements if letter.audience is Audience.GANG)
    return scene.campaign.guild, {seats[gang] for gang in gangs if gang in seats}
