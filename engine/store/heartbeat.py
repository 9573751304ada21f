"""The running bot's status. It is kept in a file, so that a health check never wakes the database."""

import logging

import msgspec

from engine.store.address import DatabaseAddress

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 60

_MOST_MISSED = 3


class Heartbeat(msgspec.Struct, frozen=True):
    connected: bool = False  # to Discord
    backup_failure: str = ""


def note_heartbeat(address: DatabaseAddress, heartbeat: Heartbeat) -> None:
    """Write the status. If it is unchanged, only the file's time is set, which works even on a full disk."""
    file, body = address.local_file(".heartbeat"), msgspec.json.encode(heartbeat)
    try:
        if file.exists() and file.read_bytes() == body:
            file.touch()
        else:
            draft = address.local_file(".heartbeat.new")
            draft.write_bytes(body)
            draft.replace(file)
    except OSError as error:
        log.warning("Cannot write %s, which the health check reads: %s", file, error.strerror)


def last_heartbeat(address: DatabaseAddress, now: int) -> Heartbeat:
    file = address.local_file(".heartbeat")
    try:
        recent = now - file.stat().st_mtime < _MOST_MISSED * HEARTBEAT_SECONDS
        return msgspec.json.decode(file.read_bytes(), type=Heartbeat) if recent else Heartbeat()
    except (OSError, msgspec.DecodeError):
        return Heartbeat()
