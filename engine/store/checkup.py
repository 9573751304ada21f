"""Looking a database over without changing it, whether or not the bot is running."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from msgspec import msgpack
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.model.game import Game
from engine.store.address import DatabaseAddress
from engine.store.backups import require_sound
from engine.store.copying import connected, explained
from engine.store.daily_backups import daily_backups
from engine.store.directory import Listing
from engine.store.failures import Unusable
from engine.store.guard import Guard, InUse, guarded_here
from engine.store.heartbeat import Heartbeat, last_heartbeat
from engine.store.journal import CHAIN, LATEST, rebuild
from engine.store.migrate import revision_of, revisions
from engine.store.schema import campaigns, outbox

LATE_SECONDS = 10 * 60

Examine = Callable[[Game], object]


@dataclass(slots=True)
class Checkup:
    made: bool = False
    current: bool = False
    running: bool = False
    heartbeat: Heartbeat | None = None  # if it runs on this machine
    backups: dict[datetime, Path] = field(default_factory=dict)  # the daily ones, newest first
    free_bytes: int | None = None
    campaigns: list[Listing] = field(default_factory=list)
    unreadable: list[Listing] = field(default_factory=list)
    waiting: int = 0  # announcements
    late: list[tuple[Listing, int]] = field(default_factory=list)  # with how many announcements are late
    overdue: int = 0  # campaigns that the clock should have woken


async def check(address: DatabaseAddress, now: int, examine: Examine | None = None) -> Checkup:
    """With `examine`, it also loads every campaign and gives it to that, which raises if it could not be played.

    Without, it does not touch the database of a bot that runs on this machine.
    """
    found = Checkup()
    with explained(f"use the database at {address}"):
        if address.file:
            address.require_folder()
            found.free_bytes = _room_for(address.file)
            if not address.file.exists():
                return found
        if await _in_use_here(address):
            found.running, found.heartbeat = True, last_heartbeat(address, now)
            if not examine:
                return found
        found.backups = daily_backups(address)
        await address.require_own_sessions()
        async with connected(address) as connection:
            revision = await connection.run_sync(revision_of)
            found.made, found.current = revision is not None, revision == revisions()[-1]
            found.running = found.running or await _in_use_elsewhere(address, connection)
            if examine and found.current:
                await require_sound(connection)
                await _check_campaigns(connection, found, now, examine)
    return found


def _room_for(file: Path) -> int:
    folder = next(folder for folder in file.parents if folder.exists())
    for path in (folder, file):
        if path.exists() and not os.access(path, os.W_OK):
            raise Unusable(f"This user may not write to {path}.")
    return shutil.disk_usage(folder).free


async def _in_use_here(address: DatabaseAddress) -> bool:
    if not address.local_file(".lock").exists():
        return False
    try:
        async with guarded_here(address, patience=0):
            return False
    except InUse:
        return True


async def _in_use_elsewhere(address: DatabaseAddress, connection: AsyncConnection) -> bool:
    if address.file:
        return False
    guard = Guard(None)
    try:
        await guard.take(connection, patience=0)
    except InUse:
        return True
    await guard.give_back(connection)
    return False


async def _check_campaigns(connection: AsyncConnection, found: Checkup, now: int, examine: Examine) -> None:
    stored = await connection.scalars(select(campaigns.c.listing).order_by(campaigns.c.id))
    found.campaigns = [msgpack.decode(listing, type=Listing) for listing in stored if listing]
    for listing in found.campaigns:
        chain = (await connection.execute(CHAIN, {"campaign": listing.id, "revision": LATEST})).all()
        try:
            examine(rebuild(chain).campaign.game)
        except Exception:  # its message may quote a secret
            found.unreadable.append(listing)
    long_ago = now - LATE_SECONDS
    found.waiting = await connection.scalar(select(func.count()).select_from(outbox)) or 0
    late = select(outbox.c.campaign, func.count()).where(outbox.c.at < long_ago).group_by(outbox.c.campaign)
    counts = dict((await connection.execute(late)).all())
    found.late = [(listing, counts[listing.id]) for listing in found.campaigns if listing.id in counts]
    found.overdue = await connection.scalar(select(func.count()).where(campaigns.c.wake_at < long_ago)) or 0
