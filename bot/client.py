"""The Discord client: it opens the referee, loads the cogs, and routes interactions."""

import asyncio
import pkgutil
from importlib import import_module
from typing import Any

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

import bot.cogs
from bot.clicks import on_click
from bot.command_sync import sync_if_changed
from bot.delivery.access import PERMISSIONS
from bot.delivery.service import Delivery
from bot.explaining import explain
from bot.finding import Interaction
from bot.options import take_labels_for_values
from bot.rejections import logging_rejections
from bot.reply import Reply
from bot.services import Services, now
from engine.model.campaign import Actor
from engine.model.story import Outcome
from engine.referee import Referee

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice

_FINISHING_SECONDS = 4.0
_MOST_REMEMBERED = 500
_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Underhive(Services):
    def __init__(self, database_url: str) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            http_trace=logging_rejections(),
        )
        self.in_hand = set()
        self.on_each_command = []
        self.typed_in_forms = LRUCache(_MOST_REMEMBERED)
        self.held_commands = LRUCache(_MOST_REMEMBERED)
        self._database_url = database_url
        self._stopping = False

    @property
    def invite_link(self) -> str:
        assert self.application_id
        wanted = PERMISSIONS | discord.Permissions(create_events=True)  # club nights can do without it
        return discord.utils.oauth_url(self.application_id, permissions=wanted)

    async def setup_hook(self) -> None:
        self.referee = await Referee.open(self._database_url, now, self.committed)
        self.delivery = Delivery(self.referee, self, self.in_hand)
        await self.delivery.begin()
        for found in pkgutil.iter_modules(bot.cogs.__path__, "bot.cogs."):
            for cog in vars(import_module(found.name)).values():
                if isinstance(cog, type) and issubclass(cog, commands.Cog) and cog.__module__ == found.name:
                    await self.add_cog(cog(self), override=True)
        await sync_if_changed(self.tree)

    def committed(self, campaign: int, actor: Actor, outcome: Outcome) -> None:
        self.delivery.committed(campaign, outcome)

    async def close(self) -> None:
        """Finish what is in hand first."""
        if not self._stopping and hasattr(self, "referee"):
            self._stopping = True
            if self.in_hand:
                await asyncio.wait(self.in_hand, timeout=_FINISHING_SECONDS)
            await self.delivery.stop(_FINISHING_SECONDS)
            await self.referee.close()
        await super().close()

    async def on_ready(self) -> None:
        self.delivery.reconnected()
        await self.delivery.resume()

    async def on_resumed(self) -> None:
        self.delivery.reconnected()

    async def on_guild_channel_update(self, _: discord.abc.GuildChannel, channel: discord.abc.GuildChannel) -> None:
        self.delivery.retry(channel.guild.id)

    async def on_guild_role_update(self, _: discord.Role, role: discord.Role) -> None:
        self.delivery.retry(role.guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.delivery.retry(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.delivery.retry(guild.id)

    async def on_member_update(self, _: discord.Member, member: discord.Member) -> None:
        """Without the members intent, Discord tells only of the bot's own roles."""
        self.delivery.retry(member.guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.delivery.look_over([channel])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.delivery.look_over(guild.channels)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Clicks get an event of their own, so that commands and autocomplete start no task for nothing."""
        if event == "interaction" and args[0].type in _CLICKS:
            super().dispatch("click", *args)
        super().dispatch(event, *args, **kwargs)

    async def on_click(self, interaction: Interaction) -> None:
        self.take_in_hand(interaction)
        try:
            await on_click(interaction)
        except Exception as error:
            await explain(interaction, error)

    def take_in_hand(self, interaction: Interaction) -> None:
        def finished(task: asyncio.Task[Any]) -> None:
            self.in_hand.discard(task)
            if reply := interaction.extras.pop("reply", None):
                reply.close()

        if task := asyncio.current_task():
            self.in_hand.add(task)
            task.add_done_callback(finished)
        for listener in self.on_each_command:
            listener()


class _Tree(app_commands.CommandTree[Underhive]):
    async def interaction_check(self, interaction: discord.Interaction[Underhive], /) -> bool:
        if interaction.type is discord.InteractionType.application_command:
            self.client.take_in_hand(interaction)
            Reply(interaction)
        take_labels_for_values(interaction)
        return True

    async def on_error(self, interaction: discord.Interaction[Underhive], error: Exception, /) -> None:
        await explain(interaction, error)
