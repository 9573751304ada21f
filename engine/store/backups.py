"""Taking a backup, and bringing one back."""

import tempfile
from pathlib import Path

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.address import DatabaseAddress
from engine.store.copying import backup_name, connected, copy_rows, copy_to_file, explained
from engine.store.database import bring_up_to_date
from engine.store.failures import Unusable
from engine.store.guard import Guard, guarded_here
from engine.store.migrate import revision_of
from engine.store.restores import note_restore
from engine.store.schema import campaigns


async def back_up(address: DatabaseAddress, file: Path | None = None) -> Path:
    """Safe while the bot runs. Without a file, or given a folder, it chooses a name."""
    with explained(f"back up {address}"):
        return await _back_up(address, _backup_file(address, file))


async def restore(file: Path, address: DatabaseAddress, *, overwrite: bool = False) -> Path | None:
    """Returns where the database that it replaced has been kept, if there was one."""
    with explained(f"restore {file} into {address}"), tempfile.TemporaryDirectory() as folder:
        address.require_folder()
        # A copy is checked and upgraded, so that the backup itself never changes.
        copy = DatabaseAddress.of_file(await _back_up(DatabaseAddress.of_file(file), Path(folder) / "copy.db"))
        async with connected(copy) as reading:
            await require_sound(reading)
            await bring_up_to_date(copy, reading)
            await note_restore(reading)
        async with guarded_here(address, patience=0):
            if address.file:
                return await _replace_file(copy, address, address.file, overwrite)
            return await _replace_rows(copy, address, overwrite)


async def require_sound(connection: AsyncConnection) -> None:
    """Refuse a damaged SQLite file. PostgreSQL checks its own."""
    if connection.dialect.name == "sqlite":
        verdict = (await connection.exec_driver_sql("PRAGMA quick_check(1)")).scalar()
        if verdict != "ok":
            raise Unusable("It is damaged.")


def _backup_file(address: DatabaseAddress, file: Path | None) -> Path:
    if file is None or file.is_dir():
        return backup_name(file or address.backups)
    if file.exists():
        raise Unusable(f"{file} already exists. Choose another name.")
    return file


async def _back_up(address: DatabaseAddress, file: Path) -> Path:
    if address.file and not address.file.is_file():
        raise Unusable("There is no such file.")
    await copy_to_file(address, file)
    return file


def _require_consent(overwrite: bool) -> None:
    if not overwrite:
        raise Unusable("That database is not empty. Add --overwrite to replace it; a copy of it will be kept.")


async def _holds_campaigns(connection: AsyncConnection) -> bool:
    made = await connection.run_sync(revision_of)
    return bool(made and await connection.scalar(select(func.count()).select_from(campaigns)))


async def _replace_file(copy: DatabaseAddress, address: DatabaseAddress, file: Path, overwrite: bool) -> Path | None:
    kept = None
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        ready = await _back_up(copy, Path(folder) / "ready.db")
        if not await _is_empty(address):
            _require_consent(overwrite)
            kept = backup_name(address.backups, "before-restore")
        _clear_away(file, kept)
        ready.replace(file)
    return kept


async def _is_empty(address: DatabaseAddress) -> bool:
    if address.file and not address.file.exists():
        return True
    try:
        async with connected(address) as connection:
            return not await _holds_campaigns(connection)
    except Exception:  # damaged, newer or another program's: all worth keeping
        return False


def _clear_away(file: Path, kept: Path | None) -> None:
    """Move the old database aside, as it may be too damaged to copy. Its write-ahead log goes too, or it would corrupt
    the new file.
    """
    for suffix in ("-wal", "-shm", "-journal", ""):
        part = Path(f"{file}{suffix}")
        if kept and part.exists():
            kept.parent.mkdir(exist_ok=True)
            part.replace(f"{kept}{suffix}")
        else:
            part.unlink(missing_ok=True)


async def _replace_rows(copy: DatabaseAddress, address: DatabaseAddress, overwrite: bool) -> Path | None:
    await address.require_own_sessions()
    async with connected(copy) as reading, connected(address) as writing:
        await Guard(None).take(writing, patience=0)
        kept = None
        if await _holds_campaigns(writing):
            _require_consent(overwrite)
            kept = await _back_up(address, backup_name(address.backups, "before-restore"))
        await bring_up_to_date(address, writing)
        await copy_rows(reading, writing, tables_of=reading)
        await writing.commit()
        return kept
