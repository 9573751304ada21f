"""The backup that the running bot takes each day, and the thinning of old ones."""

import asyncio
import logging
import re
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

from engine.store.address import DatabaseAddress
from engine.store.copying import DRAFT_PREFIX, STAMP, backup_name, copy_to_file
from engine.store.database import Database
from engine.store.failures import Unusable, cause

log = logging.getLogger(__name__)

_DAY = timedelta(days=1)
_LOOK_SECONDS = 3_600
_KEPT = {"%Y-%j": 7, "%G-%V": 4, "%Y-%m": 6}  # the last backup of this many days, weeks and months
_ROOM_FOR_PLAY = 50 * 2**20


def daily_backups(address: DatabaseAddress) -> dict[datetime, Path]:
    """Newest first. Backups taken by hand, and those of another database in the same folder, are not among them."""
    name = re.compile(rf"underhive-(\d{{8}}-\d{{6}})-daily-{re.escape(address.label)}\.db")
    named = ((name.fullmatch(file.name), file) for file in sorted(address.backups.glob("*.db"), reverse=True))
    return {datetime.strptime(match[1], STAMP).replace(tzinfo=UTC): file for match, file in named if match}


class DailyBackups:
    def __init__(self, database: Database) -> None:
        self.failure = ""  # why the last try failed
        self._database = database
        self._commits_saved: int | None = None

    async def keep_taking(self) -> None:
        while True:
            await self.take_if_due(datetime.now(UTC))
            await asyncio.sleep(_LOOK_SECONDS)

    async def take_if_due(self, now: datetime) -> None:
        """It never raises. If nothing has happened since the last backup, it lets the database sleep."""
        address, commits = self._database.address, self._database.commits
        try:
            if commits == self._commits_saved or any(now - _DAY < at <= now for at in daily_backups(address)):
                return
            # In a thread, since copying from PostgreSQL is enough work to hold up the players' commands.
            file = await asyncio.to_thread(_take, address, now)
        except Exception as error:
            self.failure = cause(error)
            log.warning("The daily backup failed, and will be tried again in an hour: %s", self.failure)
        else:
            self.failure, self._commits_saved = "", commits
            log.info("Backed up to %s", file)


def _take(address: DatabaseAddress, now: datetime) -> Path:
    address.backups.mkdir(0o700, parents=True, exist_ok=True)
    for draft in address.backups.glob(f"{DRAFT_PREFIX}*"):  # left by a process that was killed
        if draft.stat().st_mtime < (now - _DAY).timestamp():
            shutil.rmtree(draft, ignore_errors=True)
    like = address.file or next(iter(daily_backups(address).values()), None)
    if shutil.disk_usage(address.backups).free < _ROOM_FOR_PLAY + (like.stat().st_size if like else 0):
        raise Unusable(f"The disk that holds {address.backups} is nearly full.")
    file = backup_name(address.backups, f"daily-{address.label}", now)
    asyncio.run(copy_to_file(address, file))
    # Those dated ahead were taken while the machine's clock was wrong, and must not crowd out the new one.
    _thin({at: old for at, old in daily_backups(address).items() if at <= now})
    return file


def _thin(newest_first: dict[datetime, Path]) -> None:
    """Delete old backups. Only periods that have a backup count, so a long break in play deletes none."""
    kept: set[Path] = set()
    for period, most in _KEPT.items():
        last_of_each: dict[str, Path] = {}
        for at, file in newest_first.items():
            last_of_each.setdefault(at.strftime(period), file)
        kept.update(list(last_of_each.values())[:most])
    for file in set(newest_first.values()) - kept:
        file.unlink()
