"""The shape of an export file, which docs/export.md describes."""

from typing import Any

from msgspec import Raw, Struct

from engine.model.battle import Battle
from engine.model.correction import Income
from engine.model.game import Game
from engine.model.history import AMENDMENT, BATTLE, CYCLE, INCOME, Amendment, CycleRecord
from engine.model.pictures import PICTURE, Picture
from engine.model.story import Line, RollRecord
from engine.model.strict import Strict

KIND = "underhive campaign"
VERSION = 1  # of all but `campaign`, which follows the store's format
MAX_FILE_BYTES = 10 * 1024 * 1024  # Discord's limit
MAX_UNPACKED_BYTES = 32 * 1024 * 1024
MAX_ENTRIES = 50_000

_SMALL_BULK = 100_000
_MOST_BULK = 6_000_000

RECORD_TYPES: dict[str, Any] = {
    BATTLE: Battle,
    CYCLE: CycleRecord,
    INCOME: list[Income],
    AMENDMENT: Amendment,
    PICTURE: Picture,
}


class Header(Struct):
    """Read alone first, since a newer file may hold anything."""

    kind: str
    version: int
    format: int


class PublicCampaign(Strict):
    gangs_founded: int
    game: Game


class PublicEntry(Strict, omit_defaults=True):
    number: int
    at: int
    cycle: int
    actor: str
    lines: list[Line] = []
    rolls: list[RollRecord] = []
    undone: bool = False


class PublicRecord(Strict):
    kind: str
    key: str
    body: Raw


class Document(Header, forbid_unknown_fields=True):
    campaign: PublicCampaign
    records: list[PublicRecord]
    log: list[PublicEntry]  # oldest first


def is_too_bulky(text: bytes) -> bool:
    """Whether parsing this JSON would take far more memory than a campaign of its size does.

    A campaign's bulk is about a seventh of its bytes, and a list of empty objects' is more than its bytes.
    """
    bulk = 3 * (text.count(b"{") + text.count(b"[")) + text.count(b",")
    return bulk > min(_MOST_BULK, _SMALL_BULK + len(text) // 3)
