"""Walking through nested data."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple


def parts_of(whole: object) -> Iterator[object]:
    """A piece of data and everything in it, in order, however deeply nested."""
    waiting = [whole]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Struct):
            waiting += reversed(astuple(part))
        elif isinstance(part, dict):
            waiting += reversed(part.values())
        elif isinstance(part, list | tuple):
            waiting += reversed(part)
