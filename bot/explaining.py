"""Telling a person why what they asked for did not happen."""

import logging
from contextlib import suppress

import aiohttp
import discord
from discord import app_commands

from bot.faults import log_fault
from bot.finding import Interaction, WhichCampaign, ask_which
from bot.reply import Reply
from engine.model.refusal import Refusal

log = logging.getLogger(__name__)

_TOO_LATE_OR_TWICE = (10062, 40060)


async def explain(interaction: Interaction, error: BaseException) -> None:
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
