"""Answering one interaction: in a single request when quick, after a deferral when slow or when it has a file."""

import asyncio
import logging
from typing import Any

import aiohttp
import discord
from discord import InteractionResponseType as Response
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.embeds.cards import warning
from bot.embeds.message import Message, request_of
from bot.faults import kind_of_fault

log = logging.getLogger(__name__)

_PATIENCE = 1.8  # seconds; Discord allows three, and the network needs its share
_ALREADY_ANSWERED = 40060
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_CUT_OFF = (aiohttp.ClientError, OSError)
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value


class Reply:
    """Replies are private unless `shared`. With `in_place`, a private one replaces the message that was clicked."""

    def __init__(self, interaction: discord.Interaction[Any], *, in_place: bool = False) -> None:
        self.interaction = interaction
        self.in_place = in_place
        self.shared = False
        self._answered = False
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(_PATIENCE, self._start_deferral)
        interaction.extras["reply"] = self

    @staticmethod
    def to(interaction: discord.Interaction[Any]) -> "Reply":
        return interaction.extras.get("reply") or Reply(interaction)

    async def send(self, *messages: Message) -> None:
        for message in messages:
            await self._send(message)

    async def warn(self, text: str) -> None:
        """Say something privately, and leave the message that was clicked as it is."""
        if self._deferral and self.in_place:
            await self._deferral
            self._answered = True
        self.in_place = self.shared = False
        await self._send(Message([warning(text)]))

    @property
    def can_open_form(self) -> bool:
        """Discord allows none after a deferral, or in answer to another form."""
        return not (self._answered or self._deferral or self.interaction.type is discord.InteractionType.modal_submit)

    async def open(self, modal: dict[str, Any]) -> None:
        self._timer.cancel()
        await self._respond(Response.modal, modal)
        self._answered = True

    def close(self) -> None:
        self._timer.cancel()

    async def _send(self, message: Message) -> None:
        self._timer.cancel()
        interaction, body, files = self.interaction, message.body(), message.attachments
        if files and not (self._answered or self._deferral):
            self._start_deferral()  # an upload would count against Discord's three seconds
        if not self.shared and (self._answered or not (self.in_place or self._deferral)):
            body["flags"] = _EPHEMERAL
        if self._answered or self._deferral:
            adapter, request = async_context.get(), request_of(body, files)
            if self._deferral:
                await self._deferral
            send = adapter.execute_webhook if self._answered else adapter.edit_original_interaction_response
            await send(interaction.application_id, interaction.token, **self._connection(), **request._asdict())
        else:
            await self._respond(Response.message_update if self._replaces else Response.channel_message, body)
        self._answered = True

    @property
    def _replaces(self) -> bool:
        return self.in_place and not self.shared

    def _start_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        kind = Response.deferred_message_update if self._replaces else Response.deferred_channel_message
        try:
            await self._respond(kind, {} if self.in_place or self.shared else {"flags": _EPHEMERAL})
        except (discord.HTTPException, *_CUT_OFF) as error:  # it may have arrived, so the answer is still sent
            log.warning("A deferral failed (%s)", kind_of_fault(error))

    async def _respond(self, kind: Response, data: dict[str, Any]) -> None:
        async def respond() -> None:
            request = request_of({"type": kind.value, "data": data})
            # discord.py's own call asks Discord to send the whole message back, which nothing here reads.
            await async_context.get().request(
                Route("POST", _CALLBACK, webhook_id=self.interaction.id, webhook_token=self.interaction.token),
                **self._connection(),
                **request._asdict(),
            )

        try:
            await respond()
        except _CUT_OFF:
            # discord.py does not retry this on Linux. Discord takes only one response, so a second try is safe.
            try:
                await respond()
            except discord.HTTPException as error:
                if error.code != _ALREADY_ANSWERED:
                    raise

    def _connection(self) -> dict[str, Any]:
        webhook = self.interaction.followup
        return {"session": webhook.session, "proxy": webhook.proxy, "proxy_auth": webhook.proxy_auth}
