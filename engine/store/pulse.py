"""The running bot's word on how it is. It is kept in a file, so that a health check never wakes the database."""

import logging

import msgspec

from engine.store.address import Address

log = logging.getLogger(__name__)

PULSE_SECONDS = 60

_MOST_MISSED = 3


class Pulse(msgspec.Struct, frozen=True):
    connected: bool = False  # to Discord
    backup_failure: str = ""


def note_pulse(address: Address, pulse: Pulse) -> None:
    """Unless it has changed, only the file's time is written, which a full disk allows."""
    file, body = address.local_file(".pulse"), msgspec.json.encode(pulse)
    try:
        if file.exists() and file.read_bytes() == body:
            file.touch()
        else:
            draft = address.local_file(".pulse.new")
            draft.write_bytes(body)
            draft.replace(file)
    except OSError as error:
        log.warning("Cannot write %s, which the health check reads: %s", file, error.strerror)


def last_pulse(address: Address, now: int) -> Pulse:
    file = address.local_file(".pulse")
    try:
        recent = now - file.stat().st_mtime < _MOST_MISSED * PULSE_SECONDS
        return msgspec.json.decode(file.read_bytes(), type=Pulse) if recent else Pulse()
    except (OSError, msgspec.DecodeError):
        return Pulse()
