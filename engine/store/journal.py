"""The append-only journal: loading a campaign from it, and the rows that one command adds to it."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import msgpack, structs
from sqlalchemy import bindparam, select

from engine.model.campaign import Actor, Campaign, Moment
from engine.model.game import Game
from engine.model.story import Outcome, Record
from engine.model.strict import Strict
from engine.store.database import Database
from engine.store.deltas import delta, replay, snapshot
from engine.store.entries import Entry, entry_row, read_entry, record_writes
from engine.store.failures import Clash, Replayed
from engine.store.formats import current_format
from engine.store.outbox import Destination, Post
from engine.store.parts import Parts, changes, join, split, without_rosters
from engine.store.readers import Found
from engine.store.schema import Do, Write, journal

SNAPSHOT_EVERY = 200
_MOST_RECALLED = 16
_COUNTS = "counts"  # a part of the store's own, beside the campaign's
LATEST = 2**31 - 1

_UP_TO = journal.c.campaign == bindparam("campaign"), journal.c.revision <= bindparam("revision")
_LAST_SNAPSHOT = (
    select(journal.c.revision).where(*_UP_TO, journal.c.snapshot).order_by(journal.c.revision.desc()).limit(1)
)
CHAIN = (
    select(journal.c.revision, journal.c.format, journal.c.state)
    .where(*_UP_TO, journal.c.revision >= _LAST_SNAPSHOT.correlate(None).scalar_subquery())
    .order_by(journal.c.revision)
)
_ONWARDS = (
    select(*journal.c["revision", "entry", "format", "snapshot", "state", "story"])
    .where(_UP_TO[0], journal.c.revision >= _LAST_SNAPSHOT.correlate(None).scalar_subquery())
    .order_by(journal.c.revision)
)


class Counts(Strict):
    entries: int = 0
    serials: dict[str, int] = {}  # by destination


class Point(NamedTuple):
    """A place in a campaign's history."""

    entry: int
    revision: int


class Since(NamedTuple):
    """The game at a point, and all that has followed, from one pass through the journal."""

    point: Point
    game: Game
    moments: Iterator[Moment]  # the point's own and every later one, even if secret or undone; unpacked when reached
    newest: Point


@dataclass(slots=True, repr=False)
class Stored:
    """A campaign in memory, with the parts of it that are on disk."""

    campaign: Campaign
    parts: Parts = field(default_factory=lambda: {_COUNTS: msgpack.encode(Counts())})
    revision: int = 0
    snapshot_due: int = 0
    recalled: dict[Hashable, Any] = field(default_factory=dict)  # from the history, as of this revision

    @property
    def counts(self) -> Counts:
        return msgpack.decode(self.parts[_COUNTS], type=Counts)

    def keep_recalled(self, key: Hashable, found: object) -> None:
        if len(self.recalled) >= _MOST_RECALLED:
            del self.recalled[next(iter(self.recalled))]
        self.recalled[key] = found

    def roll_back(self) -> None:
        """Discard whatever a failed command changed."""
        try:
            untouched = {**split(self.campaign), _COUNTS: self.parts[_COUNTS]} == self.parts
        except Exception:  # it may have left anything there
            untouched = False
        if not untouched:
            self.campaign = join(self.parts, current_format())


class PendingCommit(NamedTuple):
    """A command's writes, and how the campaign stands once they are committed."""

    writes: list[Write]
    stored: Stored


async def load(database: Database, campaign: int, revision: int = LATEST) -> Stored | None:
    rows = await database.rows(CHAIN, campaign=campaign, revision=revision)
    return rebuild(rows) if rows else None


def rebuild(rows: Found) -> Stored:
    """From the rows that CHAIN selects."""
    parts, stored_format = replay([state for _, _, state in rows]), rows[0].format
    stored = Stored(join(parts, stored_format), parts, rows[-1].revision, rows[0].revision + SNAPSHOT_EVERY)
    if stored_format != current_format():
        # A chain holds one format, so the next command starts a new one.
        stored.parts, stored.snapshot_due = {**split(stored.campaign), _COUNTS: parts[_COUNTS]}, 0
    return stored


async def since(database: Database, campaign: int, point: Point) -> Since | None:
    """None for a point from before the campaign was imported."""
    rows = await database.rows(_ONWARDS, campaign=campaign, revision=point.revision)
    if not (chain := [row for row in rows if row.revision <= point.revision]):
        return None
    then = replay([row.state for row in chain])

    def unpack() -> Iterator[Moment]:
        parts = then
        for row in rows[len(chain) - 1 :]:
            if row.revision > point.revision:
                parts = replay([row.state], None if row.snapshot else parts)
            entry = read_entry(row.story)
            needed = without_rosters(parts) if row.format == current_format() else parts  # an upgrade reads it all
            yield Moment(join(needed, row.format), entry.user, bool(entry.number))

    newest = Point(max(row.entry or 0 for row in rows), rows[-1].revision)
    return Since(point, join(then, chain[0].format).game, unpack(), newest)


def prepare(
    stored: Stored, actor: Actor, now: int, outcome: Outcome, request: int | None, restores: Point | None = None
) -> PendingCommit:
    """The writes for a command that has just been played on `stored.campaign`."""
    campaign, revision, counts = stored.campaign, stored.revision + 1, stored.counts
    public = outcome.public or restores is not None or not stored.revision
    counts.entries += public
    writes = record_writes(campaign.id, revision, outcome.records)
    for announcement in outcome.announcements:
        destination = Destination(announcement.audience, announcement.gang)
        name = f"{announcement.audience} {announcement.gang}"
        serial = counts.serials[name] = counts.serials.get(name, 0) + 1
        numbered = structs.replace(announcement, entry=counts.entries if public else 0)
        writes.append(Post(campaign.id, destination, serial, numbered, now, maybe_sent=False).write())
    if restores:
        writes.append((Do.UNDO, {"campaign": campaign.id, "revision": revision, "restores": restores.revision}))

    parts = split(campaign)
    parts[_COUNTS] = msgpack.encode(counts)
    changed = changes(stored.parts, parts)
    if not (changed or writes or outcome.lines or outcome.rolls or request is not None):
        return PendingCommit([], stored)

    whole = revision >= stored.snapshot_due
    number, back_to = counts.entries if public else 0, restores.entry if restores else 0
    told = outcome.lines, outcome.rolls, back_to, outcome.outlasts_undo
    entry = Entry(number, now, campaign.game.cycle, actor.name, actor.user, *told)
    state = snapshot(parts) if whole else delta(stored.parts, parts, changed)
    row = entry_row(campaign.id, revision, entry) | {"request": request, "snapshot": whole, "state": state}
    snapshot_due = revision + SNAPSHOT_EVERY if whole else stored.snapshot_due
    return PendingCommit([(Do.APPEND, row), *writes], Stored(campaign, parts, revision, snapshot_due))


def adopt(campaign: Campaign, log: Sequence[Entry], records: Sequence[Record]) -> PendingCommit:
    """A new campaign's history from elsewhere, oldest first. It is numbered afresh, and cannot be undone into."""
    renumbered = (structs.replace(entry, number=n, restores=0, undone=False) for n, entry in enumerate(log, 1))
    writes: list[Write] = [(Do.APPEND, entry_row(campaign.id, entry.number, entry)) for entry in renumbered]
    writes += record_writes(campaign.id, 0, records)
    return PendingCommit(writes, Stored(campaign, {_COUNTS: msgpack.encode(Counts(len(log)))}, len(log)))


async def commit(database: Database, writes: list[Write]) -> None:
    """`writes` begins with the command's own row of the journal."""
    try:
        await database.commit(writes)
    except Clash:
        row = writes[0][1]
        same = {name: row[name] for name in ("campaign", "revision", "request", "story", "state")}
        if await database.rows(select(journal.c.revision).filter_by(**same)):
            return  # the first try was committed, and only its answer was lost
        if row["request"] is not None and await database.rows(
            select(journal.c.revision).filter_by(request=row["request"])
        ):
            raise Replayed from None
        raise
