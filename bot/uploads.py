"""Reading an attachment without holding up the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import discord

from engine.model.pictures import MAX_PICTURE_BYTES, Picture
from engine.model.refusal import Refusal
from engine.readers.files import check_size
from engine.readers.pictures import check_picture_size, read_picture

T = TypeVar("T")


async def read_upload(attachment: discord.Attachment, reader: Callable[[str, bytes], T]) -> T:
    """`reader` takes the file's name and its bytes. An oversized file is refused before it is fetched."""
    check_size(attachment.filename, attachment.size)
    return await asyncio.to_thread(reader, attachment.filename, await fetch(attachment))


async def read_picture_upload(
    attachment: discord.Attachment, longest_side: int, most_bytes: int = MAX_PICTURE_BYTES
) -> Picture:
    check_picture_size(attachment.size)
    return await asyncio.to_thread(read_picture, await fetch(attachment), longest_side, most_bytes)


async def fetch(attachment: discord.Attachment) -> bytes:
    try:
        return await attachment.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand over that file. Upload it again.") from None
