"""What the journal keeps of a command besides the state: who gave it, and what was told and rolled."""

import zlib
from collections.abc import Sequence
from typing import Any

from msgspec import msgpack

from engine.model.story import Kind, Line, Record, RollRecord
from engine.model.strict import Strict
from engine.store.formats import current_format
from engine.store.schema import Do, Write


class Entry(Strict, frozen=True, omit_defaults=True):
    number: int  # counts public entries alone, from 1; 0 for a command that is secret altogether
    at: int
    cycle: int
    actor: str
    user: int = 0
    lines: list[Line] = []
    rolls: list[RollRecord] = []
    restores: int = 0  # for an undo, the entry that it went back to
    outlasts_undo: bool = False
    undone: bool = False  # worked out when the entry is read

    def cycle_of(self, line: Line) -> int:
        """The move that ends a cycle also begins the next, and `cycle` is the one that it left the campaign in."""
        return self.cycle if line.cycle is None else line.cycle


_entry = msgpack.Decoder(Entry)


def topic(gang: int | None, kind: Kind | None) -> str:
    """As a pattern for LIKE."""
    return f"%{'' if gang is None else f'<{gang}'}:{f'{kind}>' if kind else ''}%"


def earlier_cycle(cycle: int) -> str:
    """The topic of an entry that has lines from that cycle, and ends in a later one."""
    return f"({cycle})"


def _topics(entry: Entry) -> str:
    public = [line for line in entry.lines if not line.secret]
    about = {f"<{line.gang}:{line.kind}>" for line in public}
    return "".join(sorted(about | {earlier_cycle(line.cycle) for line in public if line.cycle is not None}))


def entry_row(campaign: int, revision: int, entry: Entry) -> dict[str, Any]:
    """A row of the journal, as yet with no state."""
    story = msgpack.encode(entry)
    _entry.decode(story)  # one that would not load would break the log for good
    return {
        "campaign": campaign,
        "revision": revision,
        "request": None,
        "entry": entry.number or None,
        "cycle": entry.cycle,
        "snapshot": False,
        "format": current_format(),
        "topics": _topics(entry),
        "story": zlib.compress(story, 1),
        "state": None,
    }


def read_entry(story: bytes) -> Entry:
    return _entry.decode(zlib.decompress(story))


def record_writes(campaign: int, revision: int, records: Sequence[Record]) -> list[Write]:
    place = {"campaign": campaign, "revision": revision}
    return [
        (
            Do.RECORD,
            {**place, "position": n, "kind": record.kind, "key": record.key, "body": zlib.compress(record.body)},
        )
        for n, record in enumerate(records)
    ]
