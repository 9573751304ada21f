"""The changed parts as a row of the journal holds them. Time and size follow the change, and not the part."""

import zlib
from collections.abc import Iterable

from msgspec import Struct, msgpack
from rapidfuzz.distance import Postfix, Prefix

from engine.store.parts import Parts

_SMALL_TABLES = 5  # zlib's usual ones take longer to clear than a delta takes to compress


class _Delta(Struct, array_like=True):
    changed: list[str]
    removed: list[str]
    middles: bytes  # compressed against the old parts, less their unchanged endings
    ends: list[tuple[int, int]] = []  # how many bytes of each part are unchanged, at its start and at its end


_encode = msgpack.Encoder().encode
_delta = msgpack.Decoder(_Delta)
_middles = msgpack.Decoder(list[bytes])


def delta(before: Parts, after: Parts, changed: list[str]) -> bytes:
    ends, middles, known = [], [], []
    for key in changed:
        old, new = before.get(key, b""), after[key]
        head = Prefix.similarity(old, new)
        tail = min(Postfix.similarity(old, new), min(len(old), len(new)) - head)
        ends.append((head, tail))
        middles.append(new[head : len(new) - tail])
        known.append(old[: len(old) - tail])
    packer = zlib.compressobj(zlib.Z_BEST_SPEED, wbits=-zlib.MAX_WBITS, memLevel=_SMALL_TABLES, zdict=b"".join(known))
    packed = packer.compress(_encode(middles)) + packer.flush()
    return _encode(_Delta(changed, list(before.keys() - after.keys()), packed, ends))


def snapshot(parts: Parts) -> bytes:
    return _encode(_Delta(list(parts), [], zlib.compress(_encode(list(parts.values())), wbits=-zlib.MAX_WBITS)))


def replay(chain: Iterable[bytes]) -> Parts:
    """The parts after a snapshot and the deltas that follow it."""
    parts: Parts = {}
    for stored in map(_delta.decode, chain):
        olds = [parts.get(key, b"") for key in stored.changed]
        ends = stored.ends or [(0, 0)] * len(olds)
        known = b"".join([old[: len(old) - tail] for old, (_, tail) in zip(olds, ends, strict=True)])
        middles = _middles.decode(zlib.decompressobj(-zlib.MAX_WBITS, zdict=known).decompress(stored.middles))
        for key, old, (head, tail), middle in zip(stored.changed, olds, ends, middles, strict=True):
            parts[key] = old[:head] + middle + old[len(old) - tail :]
        for key in stored.removed:
            del parts[key]
    return parts
