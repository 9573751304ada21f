"""What an interaction can reach through its client. bot/client.py sets it all up."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot.delivery.service import Delivery
from bot.prompts.control_ids import ControlId
from engine.referee import Referee


def now() -> float:
    return discord.utils.utcnow().timestamp()


class HeldCommand(NamedTuple):
    """A command that waits for its user to say which campaign it is for."""

    command: app_commands.Command[Any, ..., Any]
    arguments: dict[str, Any]


class Services(commands.Bot):
    referee: Referee
    delivery: Delivery
    in_hand: set[asyncio.Task[Any]]  # the interactions being answered
    on_each_command: list[Callable[[], None]]  # clicks too; discord.py's listeners would each cost a task
    # Conveniences only: a restart forgets them, and the person types again.
    typed_in_forms: LRUCache[tuple[int, ControlId], tuple[str, ...]]
    held_commands: LRUCache[int, HeldCommand]
