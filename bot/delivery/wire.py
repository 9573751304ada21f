"""The requests that delivery makes of one Discord channel."""

import hashlib
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any

import discord
import msgspec
from discord.http import HTTPClient

from bot.delivery.access import Blocked
from bot.delivery.marks import marks_in
from bot.delivery.pacing import Pacer
from bot.embeds.message import Message, request_of

DMS_TOO_FAST = 40003

_MESSAGE_GONE = 10008
_ANOTHER_BOTS = 50005  # the host has changed to another application's token
_OLD_EDITS_TOO_FAST = 30046
_NO_FILES = (50013, 40005, 400001)  # no permission, too large, uploads restricted in this server
_HISTORY_PAGE = 100
_MOST_HISTORY_PAGES = 100
_CLOCK_SLACK_SECONDS = 600


def fingerprint(thing: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(thing), digest_size=10).hexdigest()


def rejects_content(error: discord.HTTPException) -> bool:
    """Whether Discord would refuse the same message again, however long we waited."""
    return error.status == HTTPStatus.BAD_REQUEST and error.code not in (DMS_TOO_FAST, _OLD_EDITS_TOO_FAST)


class Wire:
    def __init__(
        self,
        http: HTTPClient,
        channel: int,
        allowed: discord.Permissions | None = None,
        *,
        files_optional: bool = True,
        pacer: Pacer | None = None,
    ) -> None:
        self._pacer = pacer
        self._files_optional = files_optional
        self._http = http
        self.channel = channel
        self.allowed = discord.Permissions.all() if allowed is None else allowed

    async def send(self, message: Message, identity: object) -> Mapping[str, Any]:
        """For a few minutes, Discord answers a repeat of the same `identity` with the first message."""

        def post(message: Message) -> Awaitable[Mapping[str, Any]]:
            body = {**message.body(), "nonce": fingerprint((self.channel, identity)), "enforce_nonce": True}
            return self._http.send_message(self.channel, params=request_of(body, message.attachments))

        answer = await self._with_files_if_allowed(post, message)
        if _stripped(message, answer):
            await self.delete(int(answer["id"]))
            raise Blocked.for_want_of("Embed Links")
        return answer

    async def edit(self, message_id: int, message: Message) -> bool:
        """False if the message has been deleted."""

        def patch(message: Message) -> Awaitable[Mapping[str, Any]]:
            return self._http.edit_message(
                self.channel, message_id, params=request_of(message.body(), message.attachments)
            )

        try:
            answer = await self._with_files_if_allowed(patch, message)
        except discord.HTTPException as error:
            if error.code not in (_MESSAGE_GONE, _ANOTHER_BOTS):
                raise
            return False
        if _stripped(message, answer):
            raise Blocked.for_want_of("Embed Links")
        return True

    async def holds(self, message_id: int) -> bool:
        try:
            await self._http.get_message(self.channel, message_id)
        except discord.NotFound:
            return False
        return True

    async def remove_buttons(self, message_id: int) -> None:
        await self._wait_for_turn()
        with suppress(discord.HTTPException):  # a stale button that stays only says that it is stale
            await self._http.edit_message(self.channel, message_id, params=request_of({"components": []}))

    async def delete(self, message_id: int) -> None:
        with suppress(discord.NotFound):
            await self._http.delete_message(self.channel, message_id)

    async def pin(self, message_id: int) -> None:
        await self._http.pin_message(self.channel, message_id)

    async def marks_since(self, since: int, author: int) -> dict[str, int]:
        """The marks that this author has posted since an instant, each with its message."""
        if not self.allowed.read_message_history:  # Discord would answer that there are none
            raise Blocked.for_want_of("Read Message History")
        oldest = discord.utils.time_snowflake(datetime.fromtimestamp(since - _CLOCK_SLACK_SECONDS, UTC))
        found: dict[str, int] = {}
        before = None
        for _ in range(_MOST_HISTORY_PAGES):
            await self._wait_for_turn()
            page = await self._http.logs_from(self.channel, _HISTORY_PAGE, before=before)
            for message in page:
                if int(message["author"]["id"]) == author and int(message["id"]) >= oldest:
                    found.update(dict.fromkeys(marks_in(message), int(message["id"])))
            if len(page) < _HISTORY_PAGE or (before := int(page[-1]["id"])) < oldest:
                break
        return found

    async def _wait_for_turn(self) -> None:
        if self._pacer:
            await self._pacer.wait()

    async def _with_files_if_allowed(
        self, request: Callable[[Message], Awaitable[Mapping[str, Any]]], message: Message
    ) -> Mapping[str, Any]:
        """If Discord refuses the files, send the message without them."""
        await self._wait_for_turn()
        if self.allowed.attach_files or not message.attachments:
            try:
                return await request(message)
            except discord.HTTPException as error:
                if not (self._files_optional and message.attachments and error.code in _NO_FILES):
                    raise
        return await request(message.without_files())


def _stripped(message: Message, answer: Mapping[str, Any]) -> bool:
    """Without Embed Links, Discord takes a message that has text or buttons, and silently drops its embeds."""
    return bool(message.embeds) and not answer.get("embeds") and not any(marks_in(answer))
