"""The one connection that writes, in each kind of database."""

import asyncio
import secrets
import sqlite3
from contextlib import suppress
from typing import Any, Protocol

import aiosqlite
from sqlalchemy import select
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.failures import Unusable
from engine.store.guard import Guard
from engine.store.schema import Do, memos, statements

Rows = dict[Do, list[dict[str, Any]]]
CLASHES = (sqlite3.IntegrityError, IntegrityError)

_SQLITE = {
    do: str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))
    for do, statement in statements("sqlite").items()
}
_POSTGRES = statements("postgresql")
_OWNER_MEMO = "owner"

DISPLACED = "Another process has used the database since this one lost its connection, so this one must stop."


class WriteConnection(Protocol):
    async def write(self, rows: Rows, durable: bool) -> None:
        """One transaction. Unless it is durable, it outlives the process but perhaps not a power cut."""

    async def close(self) -> None: ...


class SqliteWriteConnection:
    """One trip to aiosqlite's thread for each kind of row and one to commit, where SQLAlchemy makes three for each."""

    def __init__(self, connection: AsyncConnection, driver: aiosqlite.Connection) -> None:
        self._connection = connection
        self._driver = driver
        self._durable = True

    @classmethod
    async def open(cls, connection: AsyncConnection) -> "SqliteWriteConnection":
        # By default the log alone would take 4 MB, and never give back what a large import made it take.
        for pragma in ("journal_mode=WAL", "wal_autocheckpoint=400", f"journal_size_limit={2 * 2**20}"):
            await connection.exec_driver_sql(f"PRAGMA {pragma}")
        driver = (await connection.get_raw_connection()).driver_connection
        assert driver
        return cls(connection, driver)

    async def write(self, rows: Rows, durable: bool) -> None:
        driver = self._driver
        if durable != self._durable:
            await driver.execute_fetchall(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
            self._durable = durable
        try:
            for do in sorted(rows):
                await driver.executemany(_SQLITE[do], rows[do])
            await driver.commit()
        except BaseException:
            await driver.rollback()
            raise

    async def close(self) -> None:
        await self._connection.close()


class PostgresWriteConnection:
    """Its connection holds the guard, so a lost connection must win the guard again before it writes."""

    def __init__(self, connection: AsyncConnection, guard: Guard) -> None:
        self.cut_off = False  # set whenever the connection ends
        self.displaced = asyncio.Event()  # for good: what this process holds in memory is stale
        self._connection = connection
        self._guard = guard
        self._token = secrets.token_bytes(16)
        self._guarded = True

    @classmethod
    async def open(cls, connection: AsyncConnection, guard: Guard) -> "PostgresWriteConnection":
        writing = cls(connection, guard)
        await writing.write({Do.NOTE: [{"campaign": 0, "key": _OWNER_MEMO, "value": writing._token}]}, durable=True)
        await writing._watch_connection()
        return writing

    async def write(self, rows: Rows, durable: bool) -> None:
        connection = self._connection
        try:
            if not self._guarded:
                await self._guard_again()
            if not durable:
                await connection.exec_driver_sql("SET LOCAL synchronous_commit=off")
            for do in sorted(rows):
                await connection.execute(_POSTGRES[do], rows[do])
            await connection.commit()
        except BaseException:
            was_guarded, self._guarded = self._guarded, False
            if connection.invalidated or not was_guarded:
                await connection.invalidate()
                await connection.rollback()
            else:
                await connection.rollback()
                self._guarded = True
            raise

    async def _guard_again(self) -> None:
        # The lock alone proves no rival: the server may not yet have noticed that our last connection is dead.
        await self._require_ownership()
        await self._guard.take(self._connection, patience=1)
        await self._require_ownership()
        await self._watch_connection()
        self._guarded, self.cut_off = True, False

    async def _require_ownership(self) -> None:
        owner = await self._connection.scalar(select(memos.c.value).filter_by(campaign=0, key=_OWNER_MEMO))
        if owner != self._token:
            self.displaced.set()
            raise Unusable(DISPLACED)

    async def _watch_connection(self) -> None:
        driver = (await self._connection.get_raw_connection()).driver_connection
        assert driver
        driver.add_termination_listener(lambda _: setattr(self, "cut_off", True))

    async def close(self) -> None:
        with suppress(Exception):  # the server may be gone
            await self._connection.close()
