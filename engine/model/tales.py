"""A piece of story that an Arbitrator has posted."""

from hashlib import blake2b

import msgspec

from engine.model.strict import Strict

MAX_TALES = 100
MAX_TALE_PICTURES = 30
MAX_TALE_PICTURE_BYTES = 150_000  # so that all of them fit in one Discord file, beside the rest of the campaign
TALE_PIXELS = 1024


class Tale(Strict, frozen=True, omit_defaults=True):
    title: str
    text: str
    teller: str
    cycle: int
    at: int  # Unix seconds
    picture: str = ""  # its digest

    @property
    def key(self) -> str:
        """The key of its announcement, by which an undo finds the message."""
        return f"story {blake2b(msgspec.json.encode(self), digest_size=8).hexdigest()}"

    @property
    def picture_key(self) -> str:
        """The key of its picture's record."""
        return f"story {self.picture}" if self.picture else ""
