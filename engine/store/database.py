"""An open database: guarded, migrated, and ready to read and write."""

import asyncio
import logging
from contextlib import AsyncExitStack

from sqlalchemy import Executable
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store import guard
from engine.store.address import Address
from engine.store.copying import backup_name, connected, copy_to_file, explained
from engine.store.failures import Unavailable, Unusable, cause, unavailable
from engine.store.formats import current_format
from engine.store.migrate import FORMAT_MEMO, migrate, revision_of, revisions, stored_format
from engine.store.pens import DISPLACED, Meanwhile, Pen, PostgresPen, SqlitePen
from engine.store.readers import Found, PostgresReader, Reader, SqliteReader
from engine.store.schema import Do, Write, statements
from engine.store.writer import Writer

log = logging.getLogger(__name__)

_FIRST_PAUSE_SECONDS = 0.05
_LONGEST_PAUSE_SECONDS = 1.0

_open: dict[Address, "Database"] = {}


class Database:
    def __init__(self, address: Address, reader: Reader, pen: Pen, closing: AsyncExitStack) -> None:
        self.address = address
        self.closed = False
        self._reader = reader
        self._writer = Writer(pen)
        self._closing = closing
        self._keeper = asyncio.create_task(self._keep_guard(pen)) if isinstance(pen, PostgresPen) else None

    @classmethod
    async def open(cls, address: Address) -> "Database":
        """Opening it again in the same process closes the earlier one, whose memory would go stale."""
        if earlier := _open.get(address):
            await earlier.close()
        with explained(f"open the database at {address}"):
            async with AsyncExitStack() as closing:
                lock = guard.Guard(address.file)
                closing.callback(lock.release)
                if address.file:
                    address.require_folder()
                    address.file.parent.mkdir(0o700, parents=True, exist_ok=True)
                    await lock.take(None, guard.PATIENCE_SECONDS)
                    if not address.file.exists():
                        address.file.touch(0o600)  # it holds the players' secrets
                engine = address.engine(for_play=True)
                closing.push_async_callback(engine.dispose)
                connection = await engine.connect()
                closing.push_async_callback(connection.close)
                pen: Pen
                reader: Reader
                if address.file:
                    await bring_up_to_date(address, connection)
                    pen = await SqlitePen.open(connection)
                    reader = SqliteReader(address.blocking_engine())
                    closing.callback(reader.close)
                else:
                    await lock.take(connection, guard.PATIENCE_SECONDS)
                    async with connected(address) as patient:
                        await bring_up_to_date(address, patient)
                    pen, reader = await PostgresPen.open(connection, lock), PostgresReader(engine)
                database = _open[address] = cls(address, reader, pen, closing.pop_all())
        return database

    async def close(self) -> None:
        """Finishes the writes in hand."""
        if not self.closed:
            self.closed = True
            del _open[self.address]
            if self._keeper:
                self._keeper.cancel()
            async with self._closing:
                await self._writer.close()

    def require_open(self) -> None:
        if self.closed:
            raise Unavailable("The bot is restarting. Try again in a moment.")

    async def commit(self, writes: list[Write], meanwhile: Meanwhile | None = None) -> None:
        """Returns once they are on disk. `meanwhile` is work to do while waiting for that, and may be called again."""
        self.require_open()
        if failure := await self._writer.submit(writes, durable=True, meanwhile=meanwhile):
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

    async def _keep_guard(self, pen: PostgresPen) -> None:
        """The guard goes with the connection, so it is won back at once. Returns only if another process has had it."""
        while True:
            await pen.cut_off.wait()
            pen.cut_off.clear()
            log.warning("Lost the connection to the database; reconnecting")
            pause = _FIRST_PAUSE_SECONDS
            while await self._writer.submit([], durable=False):
                if pen.displaced:
                    return
                await asyncio.sleep(pause)
                pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)
            log.info("Connected to the database again")


async def watch_for_rivals() -> None:
    """Raises `Unusable` once another process has had a database that is open in this one. It never returns."""
    keepers = [database._keeper for database in _open.values() if database._keeper]
    if not keepers:
        await asyncio.Event().wait()  # a SQLite file's guard cannot be lost
    ended, _ = await asyncio.wait(keepers, return_when=asyncio.FIRST_COMPLETED)
    await ended.pop()  # cancelled, if the database was only closed
    raise Unusable(DISPLACED)


async def bring_up_to_date(address: Address, connection: AsyncConnection) -> None:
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
