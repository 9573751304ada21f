"""A message ready to send."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any, NamedTuple

import discord
import msgspec
from discord.http import MultipartParameters

from bot.embeds.cards import Embed

Component = dict[str, Any]

_PICTURES = ("image", "thumbnail")


class Attachment(NamedTuple):
    name: str
    body: bytes
    description: str = ""  # alt text


@dataclass(slots=True)
class Message:
    embeds: list[Embed] = field(default_factory=list)
    components: list[Component] = field(default_factory=list)
    content: str = ""
    pings: Sequence[int] = ()  # the only users whom the content may notify
    attachments: Sequence[Attachment] = ()
    keeps_attachments: bool = False  # as an edit, leaves the old message's files where they are

    def body(self) -> dict[str, Any]:
        """Every part is given, so that as an edit it replaces the whole of the old message."""
        mentions: dict[str, Any] = {"parse": []}
        if self.pings:
            mentions["users"] = [str(user) for user in self.pings]
        body: dict[str, Any] = {
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "allowed_mentions": mentions,
        }
        if not self.keeps_attachments:
            body["attachments"] = [
                {"id": index, "filename": file.name, "description": file.description}
                for index, file in enumerate(self.attachments)
            ]
        return body

    def illustrate(self, picture: Attachment) -> "Message":
        """Show a picture in the last embed."""
        self.embeds[-1] = {**self.embeds[-1], "image": {"url": f"attachment://{picture.name}"}}
        self.attachments = [picture]
        return self

    def decorate(self, embed: int, picture: Attachment) -> None:
        """Show a small picture in the corner of one embed."""
        self.embeds[embed] = {**self.embeds[embed], "thumbnail": {"url": f"attachment://{picture.name}"}}
        self.attachments = list(dict.fromkeys([*self.attachments, picture]))

    def without_files(self) -> "Message":
        embeds = [{key: part for key, part in embed.items() if key not in _PICTURES} for embed in self.embeds]
        return replace(self, embeds=embeds, attachments=())


def request_of(payload: dict[str, Any], attachments: Sequence[Attachment] = ()) -> MultipartParameters:
    """A request's body in the form that discord.py sends."""
    if not attachments:
        return MultipartParameters(payload, None, None)
    files = [discord.File(BytesIO(file.body), file.name, description=file.description) for file in attachments]
    form: list[dict[str, Any]] = [{"name": "payload_json", "value": msgspec.json.encode(payload).decode()}]
    form += (
        {
            "name": f"files[{at}]",
            "value": file.fp,
            "filename": file.filename,
            "content_type": "application/octet-stream",
        }
        for at, file in enumerate(files)
    )
    return MultipartParameters(None, form, files)
