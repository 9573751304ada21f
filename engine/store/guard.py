"""One process to a database. The system lets go of either kind of lock when a process dies."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.address import DatabaseAddress
from engine.store.failures import Unusable

PATIENCE_SECONDS = 10.0  # long enough for the process being replaced to finish
_PAUSE_SECONDS = 0.1
_ADVISORY_KEY = int.from_bytes(b"undrhive")


class InUse(Unusable):
    def __init__(self) -> None:
        super().__init__("Another Underhive process is using it. Stop that one first.")


class Guard:
    """A lock file beside a SQLite database, or an advisory lock that lasts as long as one PostgreSQL connection."""

    def __init__(self, file: Path | None) -> None:
        self._lock = FileLock(f"{file}.lock", thread_local=False) if file else None

    async def take(self, connection: AsyncConnection | None, patience: float) -> None:
        for _ in range(int(patience / _PAUSE_SECONDS)):
            if await self._try(connection):
                return
            await asyncio.sleep(_PAUSE_SECONDS)
        if not await self._try(connection):
            raise InUse

    async def _try(self, connection: AsyncConnection | None) -> bool:
        if self._lock:
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                return False
            return True
        assert connection
        # Without keepalives, the server would hold the lock of a machine that lost power for two hours.
        for setting in ("idle=20", "interval=5", "count=3"):
            await connection.exec_driver_sql(f"SET tcp_keepalives_{setting}")
        taken = await connection.scalar(text(f"SELECT pg_try_advisory_lock({_ADVISORY_KEY})"))
        await connection.commit()
        return bool(taken)

    def release(self) -> None:
        if self._lock:
            self._lock.release(force=True)

    async def give_back(self, connection: AsyncConnection) -> None:
        """Release it while the connection stays open."""
        self.release()
        if not self._lock:
            await connection.execute(text(f"SELECT pg_advisory_unlock({_ADVISORY_KEY})"))


@asynccontextmanager
async def guarded_here(address: DatabaseAddress, patience: float) -> AsyncIterator[None]:
    """Keeps out this machine's other processes. Unlike an advisory lock, it holds while a server sleeps."""
    guard = Guard(address.local_file())
    try:
        address.local_file().parent.mkdir(0o700, parents=True, exist_ok=True)
        await guard.take(None, patience)
    except OSError:
        if address.file:  # PostgreSQL has its own lock too, and needs no disk here
            raise
    try:
        yield
    finally:
        guard.release()
