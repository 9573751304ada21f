"""The Discord client: it opens the referee, loads the cogs, and routes interactions."""

import asyncio
import logging
import pkgutil
from contextlib import suppress
from importlib import import_module
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

import bot.cogs
from bot.command_sync import sync_if_changed
from bot.delivery.service import Delivery
from bot.faults import log_fault
from bot.finding import HeldCommand, WhichCampaign, ask_which
from bot.options import take_labels_for_values
from bot.prompts.clicks import on_click
from bot.prompts.control_ids import ControlId
from bot.rejections import logging_rejections
from bot.reply import Reply
from engine.model.campaign import Actor
from engine.model.refusal import Refusal
from engine.model.story import Outcome
from engine.referee import Referee

log = logging.getLogger(__name__)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
_FINISHING_SECONDS = 4.0
_MOST_REMEMBERED = 500
_TOO_LATE_OR_TWICE = (10062, 40060)
_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Underhive(commands.Bot):
    referee: Referee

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
        self.in_hand: set[asyncio.Task[Any]] = set()  # the interactions being answered
        self.delivery = Delivery(self)
        # Conveniences only: a restart forgets them, and the person types again.
        self.drafts = LRUCache[tuple[int, ControlId], tuple[str, ...]](_MOST_REMEMBERED)
        self.held_commands = LRUCache[int, HeldCommand](_MOST_REMEMBERED)
        self._database_url = database_url
        self._stopping = False

    @property
    def own_id(self) -> int:
        assert self.user
        return self.user.id

    @property
    def invite_link(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        self.referee = await Referee.open(self._database_url, _now, self.committed)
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

    async def on_click(self, interaction: discord.Interaction["Underhive"]) -> None:
        self.take_in_hand(interaction)
        try:
            await on_click(interaction)
        except Exception as error:
            await self.explain(interaction, error)

    def take_in_hand(self, interaction: discord.Interaction["Underhive"]) -> None:
        def finished(task: asyncio.Task[Any]) -> None:
            self.in_hand.discard(task)
            if reply := interaction.extras.pop("reply", None):
                reply.close()

        if task := asyncio.current_task():
            self.in_hand.add(task)
            task.add_done_callback(finished)

    async def explain(self, interaction: discord.Interaction["Underhive"], error: BaseException) -> None:
        """Tell the person why what they asked for did not happen."""
        if isinstance(error, app_commands.CommandInvokeError):
            error = error.original
        if isinstance(error, discord.HTTPException) and error.code in _TOO_LATE_OR_TWICE:
            log.warning("Discord no longer wanted the answer to an interaction (error %s)", error.code)
            return
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):  # there is then no way to reach them
            if isinstance(error, WhichCampaign):
                await ask_which(interaction, error)
            elif isinstance(error, Refusal):
                await Reply.to(interaction).warn(str(error))
            elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                await Reply.to(interaction).warn("That command has changed. Restart Discord and try it again.")
            else:
                log_fault(error, "answering an interaction")
                await Reply.to(interaction).warn("That went wrong on my side. /todo shows where things stand.")


class _Tree(app_commands.CommandTree[Underhive]):
    async def interaction_check(self, interaction: discord.Interaction[Underhive], /) -> bool:
        if interaction.type is discord.InteractionType.application_command:
            self.client.take_in_hand(interaction)
            Reply(interaction)
        take_labels_for_values(interaction)
        return True

    async def on_error(self, interaction: discord.Interaction[Underhive], error: Exception, /) -> None:
        await self.client.explain(interaction, error)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
