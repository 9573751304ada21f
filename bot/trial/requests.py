"""Sending, editing and removing the samples. It uses no gateway and no database, so the bot may be running."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

import aiohttp
import discord
from discord.http import HTTPClient

from bot.delivery.access import Blocked
from bot.delivery.marks import marked
from bot.delivery.wire import Wire
from bot.embeds.message import Message
from bot.rejections import rejection_in
from bot.trial.samples import BOARD, samples

Report = Callable[[bool, str], None]  # whether it went well, and what to tell the host

_MARK = "#0-trial"
_RECENT_MESSAGES = 20
_TEXT_CHANNELS = (discord.ChannelType.text.value, discord.ChannelType.news.value)
_ADVICE = {
    10003: "There is no channel with that id.",
    30003: "The channel has no room for another pin.",
    50001: "Invite the bot to that server, and give it View Channel there.",
}
_UNTRIED = "Forms, private replies and DMs need a person. To try them, use /campaign create and /gang found."


class _Failed(Exception):
    """Discord took the request, but not as the bot needs it to."""


async def try_discord(token: str, channel: int, report: Report) -> None:
    try:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            assert client.user
            report(True, f"Discord accepts the token, as {client.user}.")
            await _Trial(client.http, client.user.id, channel, report).run()
    except discord.LoginFailure:
        report(False, "Discord did not accept DISCORD_TOKEN. Reset it on the application's Bot page.")
    except discord.HTTPException as error:
        report(False, f"Logging in: {await _why(error)}")
    except (aiohttp.ClientError, OSError):
        report(False, "I cannot reach Discord. Check this machine's connection.")


class _Trial:
    def __init__(self, http: HTTPClient, own_id: int, channel: int, report: Report) -> None:
        self._http, self._own_id, self._report = http, own_id, report
        self._wire = Wire(http, channel, files_optional=False)
        self._started = time.time()
        self._failures = 0

    async def run(self) -> None:
        async with self._trying("Finding the channel"):
            if (await self._http.get_channel(self._wire.channel))["type"] not in _TEXT_CHANNELS:
                raise _Failed("it is not a server's text channel, so it cannot hold a campaign.")
        if self._failures:
            return
        await self._try("Plain text", Message(content="Underhive is trying out its messages. Each is removed again."))
        if self._failures:  # every other would be refused too
            return
        for name, message in (await samples(self._own_id)).items():
            await self._try(name, message)
        self._report(True, _UNTRIED)

    async def _try(self, name: str, message: Message) -> None:
        failures, sent = self._failures, 0
        if name == BOARD:
            message.embeds[-1] = marked(message.embeds[-1], _MARK)
        async with self._trying(f"{name}, sending it"):
            sent = await self._send(name, message)
        if not sent:
            return
        try:
            async with self._trying(f"{name}, editing it"):
                await self._edit(sent, message)
            if name == BOARD:
                await self._try_as_the_board(sent, message)
        finally:
            async with self._trying(f"{name}, removing it"):
                await self._wire.delete(sent)
        if self._failures == failures:
            self._report(True, f"{name}: sent, edited{', pinned' if name == BOARD else ''} and removed.")

    async def _try_as_the_board(self, sent: int, message: Message) -> None:
        async with self._trying("Editing a message and keeping its picture"):
            await self._edit(sent, replace(message, attachments=(), keeps_attachments=True))
        async with self._trying("Sending a message twice, as after a lost response"):
            if (again := await self._send(BOARD, message)) != sent:
                await self._wire.delete(again)
                raise _Failed("Discord posted both.")
        async with self._trying("Finding a message in the channel's history"):
            if (await self._wire.marks_since(int(self._started), self._own_id)).get(_MARK) != sent:
                raise _Failed("it is not there. Give the bot Read Message History.")
        async with self._trying("Pinning the board"):
            await self._wire.pin(sent)
            await self._remove_notice_of_pin(sent)

    async def _remove_notice_of_pin(self, pinned: int) -> None:
        for message in await self._http.logs_from(self._wire.channel, _RECENT_MESSAGES, after=pinned):
            own = int(message["author"]["id"]) == self._own_id
            about = message.get("message_reference", {}).get("message_id")
            if own and message["type"] == discord.MessageType.pins_add.value and str(about) == str(pinned):
                await self._wire.delete(int(message["id"]))

    async def _send(self, name: str, message: Message) -> int:
        return int((await self._wire.send(message, (name, self._started)))["id"])

    async def _edit(self, sent: int, message: Message) -> None:
        if not await self._wire.edit(sent, message):
            raise _Failed("something deleted it first, perhaps a moderation bot.")

    @asynccontextmanager
    async def _trying(self, what: str) -> AsyncIterator[None]:
        """A refusal is reported, and the trial goes on."""
        try:
            yield
        except (discord.HTTPException, Blocked, _Failed) as error:
            self._failures += 1
            self._report(False, f"{what}: {await _why(error)}")


async def _why(error: Exception) -> str:
    if isinstance(error, Blocked):
        return "Discord dropped its embed. Give the bot Embed Links."
    if not isinstance(error, discord.HTTPException):
        return str(error)
    advice = _ADVICE.get(
        error.code, "Check the bot's permissions there." if isinstance(error, discord.Forbidden) else ""
    )
    return f"refused with {error.status} ({await rejection_in(error.response)}). {advice}".strip()
