"""An open database: guarded, migrated, and ready to read and write."""

import asyncio
import logging
from contextlib import AsyncExitStack

from sqlalchemy import Executable
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store import guard
from engine.store.address import DatabaseAddress
from engine.store.copying import backup_name, connected, copy_to_file, explained
from engine.store.failures import Unavailable, Unusable, cause, unavailable
from engine.store.formats import current_format
from engine.store.migrate import FORMAT_MEMO, migrate, revision_of, revisions, stored_format
from engine.store.readers import Found, PostgresReader, Reader, SqliteReader
from engine.store.schema import Do, Write, statements
from engine.store.write_connection import DISPLACED, PostgresWriteConnection, SqliteWriteConnection, WriteConnection
from engine.store.writer import Writer

log = logging.getLogger(__name__)

_open: dict[DatabaseAddress, "Database"] = {}


class Database:
    def __init__(
        self, address: DatabaseAddress, reader: Reader, writing: WriteConnection, closing: AsyncExitStack
    ) -> None:
        self.address = address
        self.closed = False
        self.commits = 0  # tried since it was opened
        self._reader = reader
        self._writer = Writer(writing)
        self._closing = closing
        self._remote = writing if isinstance(writing, PostgresWriteConnection) else None

    @classmethod
    async def open(cls, address: DatabaseAddress) -> "Database":
        """Opening it again in the same process closes the earlier one, whose memory would go stale."""
        if earlier := _open.get(address):
            await earlier.close()
        with explained(f"open the database at {address}"):
            async with AsyncExitStack() as closing:
                address.require_folder()
                await closing.enter_async_context(guard.guarded_here(address, guard.PATIENCE_SECONDS))
                if address.file and not address.file.exists():
                    address.file.touch(0o600)  # it holds the players' secrets
                await address.require_own_sessions()
                engine = address.engine(for_play=True)
                closing.push_async_callback(engine.dispose)
                connection = await engine.connect()
                closing.push_async_callback(connection.close)
                writing: WriteConnection
                reader: Reader
                if address.file:
                    await bring_up_to_date(address, connection)
                    writing = await SqliteWriteConnection.open(connection)
                    reader = SqliteReader(address.blocking_engine())
                    closing.callback(reader.close)
                else:
                    lock = guard.Guard(None)
                    await lock.take(connection, guard.PATIENCE_SECONDS)
                    async with connected(address) as patient:
                        await bring_up_to_date(address, patient)
                    writing, reader = await PostgresWriteConnection.open(connection, lock), PostgresReader(engine)
                database = _open[address] = cls(address, reader, writing, closing.pop_all())
        return database

    async def close(self) -> None:
        """Finishes the writes in hand."""
        if not self.closed:
            self.closed = True
            del _open[self.address]
            async with self._closing:
                await self._writer.close()

    def require_open(self) -> None:
        if self.closed:
            raise Unavailable("The bot is restarting. Try again in a moment.")

    def reconnect_if_cut_off(self) -> None:
        """Reconnect when someone uses the bot. Doing so sooner would wake a server that has gone to sleep."""
        if self._remote and self._remote.cut_off and not self.closed:
            self._remote.cut_off = False
            self._writer.submit([], durable=False)

    async def commit(self, writes: list[Write]) -> None:
        """Returns once they are on disk."""
        self.require_open()
        self.commits += 1
        if failure := await self._writer.submit(writes, durable=True):
            raise failure

    async def jot(self, writes: list[Write]) -> None:
        """For writes that can be worked out again: no fsync of their own, and a failure is only logged."""
        if not self.closed:
            await self._writer.submit(writes, durable=False)

    async def rows(self, query: Executable, **values: object) -> Found:
        self.require_open()
        try:
            return await self._reader.rows(query, values)
        except Exception as error:
            log.error("Cannot read the database: %s", cause(error))
            raise unavailable(error) from None


async def watch_for_rivals() -> None:
    """Raises `Unusable` once another process has had the database that is open in this one. It never returns."""
    remote = next((database._remote for database in _open.values() if database._remote), None)
    await (remote.displaced if remote else asyncio.Event()).wait()  # a SQLite file's guard cannot be lost
    raise Unusable(DISPLACED)


async def bring_up_to_date(address: DatabaseAddress, connection: AsyncConnection) -> None:
    revision = await connection.run_sync(revision_of)
    if revision == revisions()[-1] and await connection.run_sync(stored_format) == current_format():
        await connection.rollback()
        return
    file = backup_name(address.backups, "before-upgrade")
    if revision:
        await copy_to_file(address, file)
    try:
        await connection.run_sync(migrate)
        note = {"campaign": 0, "key": FORMAT_MEMO, "value": str(current_format()).encode()}
        await connection.execute(statements(connection.dialect.name)[Do.NOTE], note)
    except BaseException:
        file.unlink(missing_ok=True)  # nothing has changed, and a bot that keeps restarting would fill the disk
        raise
    await connection.commit()
    if revision:
        log.info("Upgraded the database. A backup from before that is in %s", file)
    else:
        log.info("Made a new, empty database at %s", address)
