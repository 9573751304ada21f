"""Copying a whole database. A backup is always a SQLite file, whatever it was taken from."""

import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from sqlalchemy import MetaData, text
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.address import DatabaseAddress
from engine.store.failures import Unusable, cause
from engine.store.migrate import migrate, revision_of

STAMP = "%Y%m%d-%H%M%S"
DRAFT_PREFIX = "unfinished-backup-"

_ROWS_AT_ONCE = 500


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Turn whatever the drivers raise, which shares no base class, into one line for the host."""
    try:
        yield
    except Exception as error:
        raise Unusable(f"Cannot {doing}. {cause(error)}") from error


@asynccontextmanager
async def connected(address: DatabaseAddress) -> AsyncIterator[AsyncConnection]:
    engine = address.engine()
    try:
        async with engine.connect() as connection:
            yield connection
    finally:
        await engine.dispose()


def backup_name(folder: Path, why: str = "", at: datetime | None = None) -> Path:
    stem = "-".join(filter(None, ("underhive", (at or datetime.now(UTC)).strftime(STAMP), why)))
    names = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.db" for number in count(1))
    return next(name for name in names if not name.exists())


async def copy_to_file(source: DatabaseAddress, file: Path) -> None:
    """The database as it stood at one instant, while others go on writing. The file appears whole or not at all."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=file.parent) as folder:
        draft = Path(folder) / "draft.db"
        draft.touch(0o600)
        async with connected(source) as reading:
            if not source.file:
                await reading.execution_options(isolation_level="REPEATABLE READ")
            revision = await reading.run_sync(revision_of)
            if revision is None:
                raise Unusable("It holds nothing yet.")
            if source.file:
                await reading.execute(text("VACUUM INTO :file"), {"file": str(draft)})
            else:
                async with connected(DatabaseAddress.of_file(draft)) as writing:
                    await writing.run_sync(migrate, revision)
                    await copy_rows(reading, writing, tables_of=writing)
                    await writing.commit()
        draft.replace(file)


async def copy_rows(reading: AsyncConnection, writing: AsyncConnection, tables_of: AsyncConnection) -> None:
    """Between databases at the same revision. `tables_of` is the SQLite side, which holds no other program's tables."""
    tables = MetaData()
    await tables_of.run_sync(tables.reflect)
    for table in tables.sorted_tables:
        if table.name != "alembic_version":
            await writing.execute(table.delete())
            async with reading.stream(table.select()) as rows:
                async for some in rows.mappings().partitions(_ROWS_AT_ONCE):
                    await writing.execute(table.insert(), [dict(row) for row in some])
