"""Reading the past: the log, the records, and the game as it once stood."""

import asyncio
import zlib
from collections.abc import Iterator, Set
from operator import itemgetter

from msgspec import Raw, json, structs
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Executable,
    Integer,
    Subquery,
    and_,
    bindparam,
    cast,
    func,
    select,
    true,
)

from engine.model.game import Game
from engine.model.refusal import Refusal
from engine.model.story import DETAILS, Card, Kind, Record
from engine.store.database import Database
from engine.store.entries import Entry, earlier_cycle, read_entry, topic
from engine.store.journal import LATEST, Point, Since, load, since
from engine.store.schema import journal, records, undos

_MOST_KEYS_NAMED = 500  # a query can take only so many values
_POSITIONS = 2**20  # more than any command has records
_CAMPAIGN = bindparam("campaign", type_=Integer)
_LAST_ENTRY = select(func.max(journal.c.entry)).where(journal.c.campaign == _CAMPAIGN)
_REVISION = select(journal.c.revision).filter_by(campaign=_CAMPAIGN, entry=bindparam("entry"))
_UNDOS = select(undos.c.revision, undos.c.restores).filter_by(campaign=_CAMPAIGN).order_by(undos.c.revision.desc())


class History:
    """Only what is committed. The log holds no secret line or roll; a `Game` holds every secret."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def log(
        self,
        campaign: int,
        *,
        gang: int | None = None,
        cycle: int | None = None,
        kind: Kind | None = None,
        before: int | None = None,
        after: int = 0,
        limit: int | None = 10,
        undone: bool = False,
    ) -> list[Entry]:
        """Newest first; the next page is the one `before` the last number of this one.

        A filter by gang, cycle or kind also narrows each entry to the lines that match.
        """
        gaps = await self._undone(campaign)
        query = select(journal.c.revision, journal.c.story).where(
            journal.c.campaign == campaign,
            journal.c.entry > after,
            true() if before is None else journal.c.entry < before,
            true() if cycle is None else (journal.c.cycle == cycle) | journal.c.topics.contains(earlier_cycle(cycle)),
            true() if gang is None and kind is None else journal.c.topics.like(topic(gang, kind)),
            true() if undone else _outside(journal.c.revision, gaps),
        )
        entries = []
        for revision, story in await self._database.rows(query.order_by(journal.c.entry.desc()).limit(limit)):
            entry = read_entry(story)
            lines = [
                line
                for line in entry.lines
                if not line.secret
                and gang in (None, line.gang)
                and kind in (None, line.kind)
                and cycle in (None, entry.cycle_of(line))
            ]
            rolls = [roll for roll in entry.rolls if not roll.secret and gang in (None, roll.gang)]
            entries.append(
                structs.replace(entry, lines=lines, rolls=rolls, undone=any(revision in gap for gap in gaps))
            )
        return entries

    async def last_entry(self, campaign: int) -> int:
        rows = await self._database.rows(_LAST_ENTRY, campaign=campaign)
        return rows[0][0] or 0

    async def records(
        self, campaign: int, kind: str | None = None, keys: Set[str] | None = None, *, newest: int | None = None
    ) -> list[Record]:
        """The latest under each key, as the keys first appeared. With no `keys`, `newest` limits how many are read."""
        found = await self.each_record(campaign, kind, keys, newest=newest)
        return await asyncio.to_thread(lambda: list(found))

    async def each_record(
        self, campaign: int, kind: str | None = None, keys: Set[str] | None = None, *, newest: int | None = None
    ) -> Iterator[Record]:
        """The same, but each is unpacked only when it is reached."""
        place = cast(records.c.revision, BigInteger) * _POSITIONS + records.c.position
        written = select(records.c.kind, records.c.key, place.label("place")).where(
            records.c.campaign == campaign,
            records.c.kind != DETAILS if kind is None else records.c.kind == kind,
            true() if keys is None or len(keys) > _MOST_KEYS_NAMED else records.c.key.in_(keys),
            _outside(records.c.revision, await self._undone(campaign)),
        )
        if newest and keys is None:  # asked for any order, SQLite would go through all the campaign's records
            written = written.order_by(records.c.revision.desc(), records.c.position.desc()).limit(newest)
        rows = sorted(await self._database.rows(_latest_of(written.subquery(), campaign)), key=itemgetter(0))
        found = ((kind, key, body) for _, kind, key, body in rows if keys is None or key in keys)
        return (Record(kind, key, Raw(zlib.decompress(body))) for kind, key, body in found)

    async def details(self, campaign: int, key: str) -> Card:
        """What an announcement keeps behind its button, even if it has since been undone or corrected."""
        query = select(records.c.body).filter_by(campaign=campaign, kind=DETAILS, key=key).limit(1)
        if not (rows := await self._database.rows(query)):
            raise Refusal("I no longer have those details. /campaign log has all that still stands.")
        return json.decode(zlib.decompress(rows[0].body), type=Card)

    async def game_after(self, campaign: int, entry: int) -> Game:
        """Also after an entry that has been undone."""
        stored = await load(self._database, campaign, await self._revision_of(campaign, entry))
        if stored is None:
            raise _imported(entry)
        return stored.campaign.game

    async def since(self, campaign: int, entry: int) -> Since:
        found = await since(self._database, campaign, Point(entry, await self._revision_of(campaign, entry)))
        if found is None:
            raise _imported(entry)
        return found

    async def _revision_of(self, campaign: int, entry: int) -> int:
        rows = await self._database.rows(_REVISION, campaign=campaign, entry=entry) if 0 < entry < LATEST else ()
        if not rows:
            raise Refusal(f"The log has no entry {entry}.")
        return int(rows[0].revision)

    async def _undone(self, campaign: int) -> list[range]:
        """The ranges of revisions that have been undone, found by walking the journal backwards."""
        gaps: list[range] = []
        for revision, restores in await self._database.rows(_UNDOS, campaign=campaign):
            if not gaps or revision < gaps[-1].start:
                gaps.append(range(restores + 1, revision))
        return gaps


def _imported(entry: int) -> Refusal:
    return Refusal(f"Entry {entry} is from before this campaign was imported, so only its story is kept.")


def _latest_of(written: Subquery, campaign: int) -> Executable:
    """Where each key first appeared, and its last record. A battle is written many times, so no other is read."""
    first, last = func.min(written.c.place).label("first"), func.max(written.c.place).label("last")
    spans = select(first, last).group_by(written.c.kind, written.c.key).subquery()
    return select(spans.c.first, records.c.kind, records.c.key, records.c.body).where(
        records.c.campaign == campaign,
        records.c.revision == spans.c.last // _POSITIONS,
        records.c.position == spans.c.last % _POSITIONS,
    )


def _outside(revision: ColumnElement[int], gaps: list[range]) -> ColumnElement[bool]:
    # In halves, since SQLite refuses an expression that is a thousand deep.
    if len(gaps) > 1:
        middle = len(gaps) // 2
        return _outside(revision, gaps[:middle]).bool_op("AND")(_outside(revision, gaps[middle:]))
    return and_(true(), *(~revision.between(gap.start, gap.stop - 1) for gap in gaps))
