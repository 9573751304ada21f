"""The one connection that writes, in each kind of database."""

import asyncio
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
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
Meanwhile = Callable[[], object]
CLASHES = (sqlite3.IntegrityError, IntegrityError)

_SQLITE = {
    do: str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))
    for do, statement in statements("sqlite").items()
}
_POSTGRES = statements("postgresql")
_OWNER_MEMO = "owner"

DISPLACED = "Another process has used the database since this one lost its connection, so this one must stop."


class Pen(Protocol):
    async def write(self, rows: Rows, durable: bool, meanwhile: Meanwhile) -> None:
        """One transaction. Unless it is durable, it outlives the process but perhaps not a power cut.

        For a durable one, `meanwhile` is called on the event loop when there is only waiting left to do.
        """

    async def close(self) -> None: ...


class SqlitePen:
    """Hands a whole transaction to aiosqlite in one trip to its thread, where SQLAlchemy makes three a statement."""

    def __init__(self, connection: AsyncConnection, driver: aiosqlite.Connection) -> None:
        self._connection = connection
        self._driver = driver
        self._durable = True

    @classmethod
    async def open(cls, connection: AsyncConnection) -> "SqlitePen":
        # By default the log alone would take 4 MB, and never give back what a large import made it take.
        for pragma in ("journal_mode=WAL", "wal_autocheckpoint=400", f"journal_size_limit={2 * 2**20}"):
            await connection.exec_driver_sql(f"PRAGMA {pragma}")
        driver = (await connection.get_raw_connection()).driver_connection
        assert driver
        return cls(connection, driver)

    async def write(self, rows: Rows, durable: bool, meanwhile: Meanwhile) -> None:
        waiting = partial(asyncio.get_running_loop().call_soon_threadsafe, meanwhile)
        # aiosqlite has no public way to run a function on its thread, and each trip costs as much as the rules do.
        await self._driver._execute(self._transact, rows, durable, waiting)  # type: ignore[no-untyped-call]

    def _transact(self, rows: Rows, durable: bool, waiting: Meanwhile) -> None:
        connection = self._driver._conn
        if durable != self._durable:
            connection.execute(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
            self._durable = durable
        with connection:
            for do in sorted(rows):
                connection.executemany(_SQLITE[do], rows[do])
            if durable:
                waiting()  # no sooner, or the loop would hold the interpreter while this thread needs it

    async def close(self) -> None:
        await self._connection.close()


class PostgresPen:
    """Its connection holds the guard, so a lost connection must win the guard again before it writes."""

    def __init__(self, connection: AsyncConnection, guard: Guard) -> None:
        self.cut_off = asyncio.Event()  # set whenever the connection ends
        self.displaced = False  # for good: what this process holds in memory is stale
        self._connection = connection
        self._guard = guard
        self._token = secrets.token_bytes(16)
        self._guarded = True

    @classmethod
    async def open(cls, connection: AsyncConnection, guard: Guard) -> "PostgresPen":
        pen = cls(connection, guard)
        await pen.write({Do.NOTE: [{"campaign": 0, "key": _OWNER_MEMO, "value": pen._token}]}, True, lambda: None)
        await pen._watch_connection()
        return pen

    async def write(self, rows: Rows, durable: bool, meanwhile: Meanwhile) -> None:
        connection = self._connection
        try:
            if not self._guarded:
                await self._guard_again()
            if not durable:
                await connection.exec_driver_sql("SET LOCAL synchronous_commit=off")
            for do in sorted(rows):
                await connection.execute(_POSTGRES[do], rows[do])
            if durable:
                asyncio.get_running_loop().call_soon(meanwhile)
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
        self._guarded = True

    async def _require_ownership(self) -> None:
        owner = await self._connection.scalar(select(memos.c.value).filter_by(campaign=0, key=_OWNER_MEMO))
        if owner != self._token:
            self.displaced = True
            raise Unusable(DISPLACED)

    async def _watch_connection(self) -> None:
        driver = (await self._connection.get_raw_connection()).driver_connection
        assert driver
        driver.add_termination_listener(lambda _: self.cut_off.set())

    async def close(self) -> None:
        with suppress(Exception):  # the server may be gone
            await self._connection.close()
