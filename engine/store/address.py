"""DATABASE_URL as hosts write it."""

import atexit
import hashlib
import logging
import re
import shutil
import tempfile
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from engine.store.failures import Unusable
from engine.store.postgres_url import for_asyncpg

log = logging.getLogger(__name__)

_LOCK_WAIT_MS = 1000  # a write is tried twice, and Discord waits three
_SQLITE_OPTIONS = {"timeout": _LOCK_WAIT_MS / 1000}
_PLAYERS_WAIT_SECONDS = 5  # for a server that does not answer
_HOSTS_WAIT_SECONDS = 30
_AT_IN_PASSWORD = re.compile(r"://[^:/]*:[^@]*@.*@")  # the rest of the password would be taken for the host


def data_folder() -> Path:
    return user_data_path("underhive", appauthor=False)


@dataclass(frozen=True, repr=False)
class DatabaseAddress:
    url: URL

    @classmethod
    def parse(cls, text: str) -> "DatabaseAddress":
        if _AT_IN_PASSWORD.search(text):
            raise Unusable("DATABASE_URL may have only one @, before the host. Write @ in the password as %40.")
        try:
            url = make_url(text.strip())
        except (ArgumentError, ValueError):
            raise Unusable(
                "DATABASE_URL should look like sqlite:///PATH or postgres://USER:PASSWORD@HOST/NAME."
            ) from None
        kind = url.get_backend_name()
        if kind in ("postgres", "postgresql"):
            return cls(for_asyncpg(url))
        if kind != "sqlite":
            raise Unusable(f"DATABASE_URL names a {kind} database. Underhive works with SQLite and PostgreSQL.")
        if url.database in (None, "", ":memory:"):
            # Readers and the writer need connections of their own, which a database in memory cannot give.
            folder = Path(tempfile.mkdtemp(prefix="underhive-"))
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
            log.warning("DATABASE_URL names no file, so every campaign will be lost when the bot stops")
            return cls.of_file(folder / "underhive.db")
        return cls.of_file(Path(url.database or ""))

    @classmethod
    def of_file(cls, file: Path) -> "DatabaseAddress":
        return cls(URL.create("sqlite+aiosqlite", database=str(file.expanduser().resolve())))

    @property
    def file(self) -> Path | None:
        """None for PostgreSQL."""
        return Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None

    @property
    def backups(self) -> Path:
        return self.local_file().parent / "backups"

    @property
    def label(self) -> str:
        """A label that tells this database's files from another's in the same folder."""
        if self.file:
            return self.file.stem
        url = self.url
        place = url.username, url.host, url.port, url.database, url.query.get("search_path")
        return f"postgres-{hashlib.sha256(repr(place).encode()).hexdigest()[:8]}"

    def local_file(self, suffix: str = "") -> Path:
        """For what this machine keeps about the database: beside a SQLite file, or else in the data folder."""
        return Path(f"{self.file or data_folder() / self.label}{suffix}")

    def __repr__(self) -> str:
        return str(self.file or self.url.set(query={}).render_as_string(hide_password=True))

    def require_folder(self) -> None:
        """Only the data folder is made unasked. Any other may be on a disk that is not mounted."""
        if self.file and not self.file.parent.is_dir() and self.file.parent != data_folder().resolve():
            raise Unusable(f"There is no folder {self.file.parent}. Mount it or make it, or change DATABASE_URL.")

    async def require_own_sessions(self) -> None:
        """Refuse a pooler that shares sessions, because it cannot hold PostgreSQL's lock."""
        if not self.file:
            _require_driver()
            from engine.store.postgres_sessions import require_own_sessions

            await require_own_sessions(self.url, _HOSTS_WAIT_SECONDS)

    def blocking_engine(self) -> Engine:
        """For a SQLite file, to be read from threads."""
        return create_engine(self.url.set(drivername="sqlite"), hide_parameters=True, connect_args=_SQLITE_OPTIONS)

    def engine(self, *, for_play: bool = False) -> AsyncEngine:
        """An engine for this database. During play a person is waiting, so it gives up sooner on a silent server."""
        if self.file:
            engine = create_async_engine(self.url, hide_parameters=True, connect_args=_SQLITE_OPTIONS)
            event.listen(engine.sync_engine, "connect", _make_durable)
            return engine
        _require_driver()
        from engine.store.postgres_sessions import connect

        wait = _PLAYERS_WAIT_SECONDS if for_play else _HOSTS_WAIT_SECONDS
        return create_async_engine(
            "postgresql+asyncpg://",
            hide_parameters=True,
            async_creator=partial(connect, self.url, wait, _LOCK_WAIT_MS),
            pool_pre_ping=True,
            pool_size=3,
            max_overflow=2,
        )


def _require_driver() -> None:
    if not find_spec("asyncpg"):
        raise Unusable("PostgreSQL needs the postgres extra. In Underhive's folder: pip install '.[postgres]'")


def _make_durable(connection: Any, _record: object) -> None:
    # macOS empties the drive's own cache only with fullfsync; other systems ignore it.
    for pragma in ("synchronous=FULL", "fullfsync=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
