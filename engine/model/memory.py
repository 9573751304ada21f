"""What a gang remembers for its roster's sake. It grows with age and is seldom needed, so it is kept packed."""

import zlib

from msgspec import msgpack, structs

from engine.model.fighter import Departed
from engine.model.roster_sync import Baseline, GangMark
from engine.model.strict import Strict


class Memory(Strict, omit_defaults=True, eq=False):
    departed: list[Departed] = []
    imported: dict[int, Baseline] = {}  # by fighter, from the player's own roster
    reimported: dict[int, Baseline] = {}  # by fighter, from a sheet that the bot exported
    mark: GangMark | None = None
    last_checklist: list[tuple[str, str]] = []

    def __eq__(self, other: object) -> bool:
        """It equals its packed form, so that looking at a gang does not make it another."""
        other = unpacked(other) if isinstance(other, bytes) else other
        return isinstance(other, Memory) and structs.astuple(self) == structs.astuple(other)


_memory = msgpack.Decoder(Memory)


def packed(memory: Memory) -> bytes:
    body = msgpack.encode(memory)
    _memory.decode(body)  # one that would not unpack would break its gang for good
    return b"" if memory == Memory() else zlib.compress(body, zlib.Z_BEST_SPEED)


def unpacked(memory: bytes) -> Memory:
    return _memory.decode(zlib.decompress(memory)) if memory else Memory()


def unpacked_as_plain_data(memory: bytes) -> object:
    """For an upgrade, since an older format may not fit `Memory`."""
    return msgpack.decode(zlib.decompress(memory))
