"""The changed parts as a row of the journal holds them. Time and size follow the change, and not the part."""

import zlib
from collections.abc import Iterable

from msgspec import msgpack
from rapidfuzz.distance import Postfix, Prefix

from engine.model.strict import Strict
from engine.store.parts import Parts

_SMALL_TABLES = 5  # zlib's usual ones take longer to clear than a delta takes to compress
_NO_HEADER = -zlib.MAX_WBITS


class _Delta(Strict, array_like=True):
    edited: list[str]
    removed: list[str]
    middles: bytes  # compressed against the old parts, less their unchanged endings
    ends: list[tuple[int, int]] = []  # how many bytes of each part are unchanged, at its start and at its end
    replaced: Parts = {}  # whole parts; only format 2 wrote any


_encode = msgpack.Encoder().encode
_delta = msgpack.Decoder(_Delta)
_middles = msgpack.Decoder(list[bytes])


def delta(before: Parts, after: Parts, changed: list[str]) -> bytes:
    """With nothing before, it is a snapshot."""
    ends, middles, known = [], [], []
    for key in changed:
        old, new = before.get(key, b""), after[key]
        head = Prefix.similarity(old, new)
        tail = min(Postfix.similarity(old, new), min(len(old), len(new)) - head)
        ends.append((head, tail))
        middles.append(new[head : len(new) - tail])
        known.append(old[: len(old) - tail])
    if before:
        packer = zlib.compressobj(zlib.Z_BEST_SPEED, wbits=_NO_HEADER, memLevel=_SMALL_TABLES, zdict=b"".join(known))
    else:
        packer = zlib.compressobj(wbits=_NO_HEADER)  # snapshots are few and large
    packed = packer.compress(_encode(middles)) + packer.flush()
    return _encode(_Delta(changed, list(before.keys() - after.keys()), packed, ends if before else []))


def snapshot(parts: Parts) -> bytes:
    return delta({}, parts, list(parts))


def replay(chain: Iterable[bytes], before: Parts | None = None) -> Parts:
    """The parts after a snapshot and the deltas that follow it, or after deltas that follow `before`."""
    parts = dict(before or {})
    for stored in map(_delta.decode, chain):
        kept = []
        for key, (head, tail) in zip(stored.edited, stored.ends or [(0, 0)] * len(stored.edited), strict=True):
            old = parts.get(key, b"")
            kept.append((old[:head], old[: len(old) - tail], old[len(old) - tail :]))
        unpacker = zlib.decompressobj(_NO_HEADER, zdict=b"".join([known for _, known, _ in kept]))
        middles = _middles.decode(unpacker.decompress(stored.middles))
        for key, (start, _, end), middle in zip(stored.edited, kept, middles, strict=True):
            parts[key] = b"".join((start, middle, end))
        parts |= stored.replaced
        for key in stored.removed:
            del parts[key]
    return parts
