"""Uploaded pictures. Each is a record, so that no command carries it, while undo, export and deletion all reach it."""

from hashlib import blake2b
from typing import Annotated

from msgspec import Meta

from engine.model.strict import Strict

PICTURE = "picture"  # a kind of record. Its key says what it is a picture for.
MAX_PICTURE_BYTES = 300_000


class Picture(Strict, frozen=True):
    image: Annotated[bytes, Meta(max_length=MAX_PICTURE_BYTES)] = b""  # as the bot encoded it; empty once removed

    @property
    def digest(self) -> str:
        """What the state keeps in its place."""
        return blake2b(self.image, digest_size=8).hexdigest() if self.image else ""


def emblem_key(gang: int) -> str:
    return f"emblem {gang}"
