"""Whatever a bot sent through simcord, as HTML: messages and forms. The templates do the drawing."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import discord
import fontpkg  # type: ignore[import-untyped]
import simcord
from cachetools import LRUCache
from jinja2 import ChainableUndefined, Environment, PackageLoader
from PIL import Image

from bot.demo.markup import Markdown

STATIC = Path(__file__).with_name("static")
FONT: Path = fontpkg.path("Figtree")

_PICTURE_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_MOST_REMEMBERED = 2_000
_SAME_RUN = timedelta(minutes=7)  # Discord shows one heading for an author's messages that are this close
_TEMPLATES = Environment(
    loader=PackageLoader("bot.demo"),
    autoescape=True,
    enable_async=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=ChainableUndefined,
)


class File(NamedTuple):
    link: str
    data: bytes
    picture_type: str = ""  # empty unless it is a picture
    width: int = 0
    height: int = 0


class Artist:
    def __init__(self, env: simcord.Env, people: list[simcord.MemberActor], commands_used: Mapping[int, str]) -> None:
        self._env, self._people, self._commands_used = env, people, commands_used
        self._markdown = Markdown(self._name_of, env.now)
        self._drawn = LRUCache[str, str](_MOST_REMEMBERED)
        self.files: dict[str, File] = {}  # by link: every file that has been drawn

    async def messages(self, history: list[discord.Message]) -> list[str]:
        return [await self._message(*pair) for pair in zip(history, [None, *history], strict=False)]

    async def form(self, modal: dict[str, Any]) -> str:
        return await self.fill("form.html", modal=modal)

    async def fill(self, template: str, **values: object) -> str:
        return await _TEMPLATES.get_template(template).render_async(
            markdown=self._markdown, people=self._people, kinds=discord.ComponentType, **values
        )

    async def file(self, url: str) -> File | None:
        """None for an address outside the simulated Discord, which is never fetched."""
        link = f"/files/{sha256(url.encode()).hexdigest()[:24]}"
        if link not in self.files:
            try:
                data = await self._env.bot.http.get_from_cdn(url)
            except discord.HTTPException:
                return None
            self.files[link] = File(link, data)
            with suppress(OSError, Image.DecompressionBombError):
                picture = Image.open(BytesIO(data), formats=_PICTURE_FORMATS)
                self.files[link] = File(link, data, Image.MIME[picture.format or ""], *picture.size)
        return self.files[link]

    async def _message(self, message: discord.Message, before: discord.Message | None) -> str:
        attached = {f"attachment://{each.filename}": each.url for each in message.attachments}
        embeds, parts = [each.to_dict() for each in message.embeds], [each.to_dict() for each in message.components]
        contents = repr((embeds, parts))
        used = self._commands_used.get(message.id)
        follows_on = bool(before and not used and _same_run(before, message))
        minute = self._env.now().timestamp() // 60 if "<t:" in contents + message.content else 0
        key = repr((message.id, message.content, contents, attached, used, follows_on, minute))
        if key not in self._drawn:
            self._drawn[key] = await self.fill(
                "message.html",
                message=message,
                from_bot=message.author == self._env.bot.user,
                embeds=embeds,
                parts=parts,
                used=used,
                follows_on=follows_on,
                file=lambda url: self.file(attached.get(url, url or "")),
                # As in Discord, a file that an embed shows is not shown again beside it.
                loose=[
                    each
                    for each in message.attachments
                    if each.url not in contents and f"attachment://{each.filename}" not in contents
                ],
            )
        return self._drawn[key]

    def _name_of(self, wanted: int) -> str:
        bot = self._env.bot
        known: list[Any] = [*self._people, bot.user, *bot.get_all_channels()]
        known += (role for guild in bot.guilds for role in guild.roles)
        return next((each.name for each in known if each.id == wanted), "unknown")


def _same_run(first: discord.Message, second: discord.Message) -> bool:
    apart = any(each.is_system() or each.flags.ephemeral for each in (first, second))
    return not apart and first.author == second.author and second.created_at - first.created_at < _SAME_RUN
