"""The slash commands, a module to a group. Every cog in this package is loaded, and is given the client."""

from collections.abc import Callable, Coroutine, Iterable
from functools import wraps
from inspect import signature
from typing import Any, Generic, TypeVar, cast

from discord import app_commands
from discord.ext import commands

from bot.explaining import explain
from bot.finding import Interaction
from bot.options import choices_like, gangs_to_act_for, option
from bot.services import Services
from engine.model.names import find, listed, suggest
from engine.model.refusal import Refusal

Word = TypeVar("Word", bound=str)
Callback = Callable[..., Coroutine[Any, Any, None]]


class Commands(commands.Cog):
    def __init__(self, bot: Services) -> None:
        self.bot = bot


class CommandGroup(Commands, commands.GroupCog):
    """Its commands are subcommands of the cog's name, and its docstring is their description."""


def command(**details: Any) -> Callable[[Callback], app_commands.Command[Any, ..., None]]:
    """`app_commands.command`, where a refusal is an ordinary answer and never reaches discord.py's error handling.

    A `for_gang: str | None = None` parameter becomes the Arbitrator's `for` option.
    """

    def decorate(callback: Callback) -> app_commands.Command[Any, ..., None]:
        if "for_gang" in signature(callback).parameters:
            callback = option("for_gang", "Arbitrators only: the gang to act for", gangs_to_act_for)(callback)
            callback = app_commands.rename(for_gang="for")(callback)

        @wraps(callback)
        async def explaining(cog: Commands, interaction: Interaction, /, **given: Any) -> None:
            try:
                await callback(cog, interaction, **given)
            except Refusal as refusal:
                await explain(interaction, refusal)

        return app_commands.command(**details)(cast("Callback", explaining))

    return decorate


class Words(Generic[Word]):
    """An option's few fixed values. Discord's own choices would take them in one letter case only."""

    def __init__(self, what: str, words: Iterable[Word]) -> None:
        self._what, self._words = what, list(words)
        described = tuple((str(word), "") for word in self._words)

        # A plain function, since discord.py would pass the cog to a method.
        async def complete(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
            return choices_like(text, described)

        self.complete = complete

    def read(self, typed: str) -> Word:
        if not suggest(typed, self._words, str):
            raise Refusal(f"The {self._what} must be {listed(self._words, 'or')}.")
        return find(typed, self._words, str, self._what)
