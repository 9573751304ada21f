"""A club's simulated server: its channel, the visitor and the rivals, and the passing of time."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.demo.client import DemoBot
from engine.autoplay.rivals import FoundRival
from engine.model.campaign import CLOCK, Actor
from engine.model.pace import DAY, HOUR
from engine.model.refusal import Refusal
from engine.rules.kernel.scene import Scene
from engine.rules.running.pace.tick import Tick

_RIVALS = ("Mara", "Osric", "Tam", "Yelena")
_CLUB_NIGHT = 19 * HOUR  # simcord starts at midnight
_SETTLING_SECONDS = 9  # simcord sits out any timer shorter than this, such as a retry


def actor_of(member: simcord.MemberActor) -> Actor:
    return Actor(member.id, member.name)


@dataclass
class Club:
    env: simcord.Env
    bot: DemoBot
    channel: simcord.ChannelHandle
    people: list[simcord.MemberActor]  # the visitor first
    old_dms: set[int] = field(default_factory=set)  # from before the visit, which the page leaves out
    commands_used: dict[int, str] = field(default_factory=dict)  # by the message that answered

    @property
    def visitor(self) -> simcord.MemberActor:
        return self.people[0]

    @property
    def rivals(self) -> list[simcord.MemberActor]:
        return self.people[1:]

    @property
    def campaign(self) -> int | None:
        return self.bot.referee.campaign_in(self.channel.id)

    async def gang_of(self, member: simcord.MemberActor) -> str:
        def name(scene: Scene) -> str:
            gang = scene.game.gangs.get(scene.campaign.gang_of(member.id))
            return gang.name if gang else ""

        return await self.bot.referee.read(self.campaign, CLOCK, name) if self.campaign else ""

    async def move_a_rival(self, but: simcord.MemberActor | None = None) -> bool:
        """One rival does all that they can, or else those who need each other do. False if nobody could move."""
        if (campaign := self.campaign) is None:
            return False
        rivals = [actor_of(rival) for rival in self.rivals if rival is not but]
        moved = await self._found_a_gang(campaign, rivals)
        for players in (*([rival] for rival in rivals), rivals):
            moved = moved or await self.bot.play_for(campaign, players)
        await self.bot.delivery.finish()
        return moved

    async def _found_a_gang(self, campaign: int, rivals: list[Actor]) -> bool:
        def without_a_gang(scene: Scene) -> list[Actor]:
            return [] if scene.game.cycle else [rival for rival in rivals if not scene.campaign.gang_of(rival.user)]

        with suppress(Refusal):
            if waiting := await self.bot.referee.read(campaign, CLOCK, without_a_gang):
                await self.bot.give(campaign, waiting[0], FoundRival())
                return True
        return False

    async def skip_ahead(self) -> None:
        """To the next reminder or deadline, or by a day if there is none."""
        now, wake_at = self.env.now().timestamp(), self.bot.referee.next_wake()
        await self.env.advance_time(max(wake_at - now, 0) + 1 if wake_at else DAY)
        # The bot sets its alarm after interactions, and the rivals' moves are none.
        for campaign in self.bot.referee.due():
            await self.bot.give(campaign, CLOCK, Tick())
        await self.bot.delivery.finish()


@asynccontextmanager
async def empty_club(seed: int | None = None) -> AsyncIterator[Club]:
    with TemporaryDirectory() as folder:
        bot = DemoBot(f"sqlite:///{Path(folder, 'demo.db')}", seed)
        async with simcord.run(bot, settle_timeout=_SETTLING_SECONDS, check_errors=False) as env:
            try:
                guild = env.create_guild("Sump City Wargamers")
                organiser = guild.create_role("Organiser", permissions=discord.Permissions(manage_channels=True))
                visitor = guild.add_member(env.create_user("Visitor"), roles=[organiser])
                rivals = [guild.add_member(env.create_user(name)) for name in _RIVALS]
                await env.advance_time(_CLUB_NIGHT)
                yield Club(env, bot, guild.create_text_channel("underhive"), [visitor, *rivals])
            finally:
                await bot.close()
