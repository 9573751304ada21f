"""The connections that read, in each kind of database."""

import asyncio
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

from sqlalchemy import Engine, Executable, Row
from sqlalchemy.ext.asyncio import AsyncEngine

Found = Sequence[Row[*tuple[Any, ...]]]

_THREADS = 2  # so that a long read holds up no other


class Reader(Protocol):
    async def rows(self, query: Executable, values: Mapping[str, object]) -> Found: ...


class SqliteReader:
    """One trip to a thread for a query, where SQLAlchemy's async engine makes several."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._threads = ThreadPoolExecutor(_THREADS, "database reader")

    async def rows(self, query: Executable, values: Mapping[str, object]) -> Found:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._rows, query, values)

    def _rows(self, query: Executable, values: Mapping[str, object]) -> Found:
        with self._engine.connect() as connection:
            return connection.execute(query, values).all()

    def close(self) -> None:
        self._threads.shutdown()
        self._engine.dispose()


class PostgresReader:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    async def rows(self, query: Executable, values: Mapping[str, object]) -> Found:
        async with self._engine.connect() as connection:
            return (await connection.execute(query, values)).all()
