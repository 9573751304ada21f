"""Writing a campaign to a file that Discord will carry."""

import asyncio
import gzip
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from engine.model.battle import Battle
from engine.model.campaign import Actor
from engine.model.history import BATTLE
from engine.model.refusal import Refusal
from engine.model.story import Record
from engine.referee import Referee
from engine.rules.kernel.scene import Access, Scene
from engine.store.entries import Entry
from engine.store.formats import current_format
from engine.transfer import document
from engine.transfer.document import Document, PublicCampaign, PublicEntry, PublicRecord
from engine.transfer.public import make_public, public_game

_BATCH = 500
_TRIES = 5
_GZIP_LEVEL = 6  # zlib's usual trade of time for size; Python's default is the slowest
_TOO_LARGE = "This campaign is too large for a Discord file. The bot's host can back it up instead."


class Export(NamedTuple):
    name: str
    body: bytes
    entries: int
    left_out: int  # the oldest entries, for which there was no room


async def export(referee: Referee, campaign: int, actor: Actor) -> Export:
    def view(scene: Scene) -> PublicCampaign:
        scene.require(Access.ARBITRATOR)
        return PublicCampaign(scene.campaign.gangs_founded, public_game(scene.game))

    history = referee.history
    for _ in range(_TRIES):
        last = await history.last_entry(campaign)
        public = await referee.read(campaign, actor, view)
        records = await history.each_record(campaign)
        if await history.last_entry(campaign) == last:
            break
    else:
        raise Refusal("The campaign is too busy to copy just now. Try again in a moment.")
    kept, log = await asyncio.to_thread(public_records, records), list[Entry]()
    for before in range(last + 1, max(1, last + 1 - document.MAX_ENTRIES), -_BATCH):
        log += await history.log(campaign, before=before, limit=_BATCH, undone=True)
    return await asyncio.to_thread(write, public, log[::-1], kept)


def public_records(records: Iterable[Record]) -> list[PublicRecord]:
    """The records without their secrets. It refuses as soon as they are too many for any file."""
    kept, room = [], document.MAX_UNPACKED_BYTES
    for record in records:
        kept.append(_public_record(record))
        if (room := room - len(kept[-1].body)) < 0 or len(kept) > document.MAX_ENTRIES:
            raise Refusal(_TOO_LARGE)
    return kept


def write(campaign: PublicCampaign, log: Sequence[Entry], records: list[PublicRecord], label: str = "") -> Export:
    """Plain JSON where that fits, else gzipped, and failing that without the oldest part of the log."""
    stem = "-".join([*re.findall("[a-z0-9]+", campaign.game.name.lower()), label or f"cycle-{campaign.game.cycle}"])
    entries = [PublicEntry(e.number, e.at, e.cycle, e.actor, e.lines, e.rolls, e.undone) for e in log]
    whole = Document(
        document.KIND, document.VERSION, current_format(), campaign, records, entries[-document.MAX_ENTRIES :]
    )
    while True:
        body, counts = msgspec.json.encode(whole), (len(whole.log), (log[-1].number if log else 0) - len(whole.log))
        if len(body) <= document.MAX_UNPACKED_BYTES and not document.is_too_bulky(body):
            if len(body) <= document.MAX_FILE_BYTES:
                return Export(f"{stem}.json", body, *counts)
            packed = gzip.compress(body, _GZIP_LEVEL, mtime=0)
            if len(packed) <= document.MAX_FILE_BYTES:
                return Export(f"{stem}.json.gz", packed, *counts)
        if not whole.log:
            raise Refusal(_TOO_LARGE)
        del whole.log[: len(whole.log) // 4 + 1]


def _public_record(record: Record) -> PublicRecord:
    if record.kind != BATTLE:
        return PublicRecord(record.kind, record.key, record.body)
    battle = msgspec.json.decode(record.body, type=Battle)
    make_public(battle)
    return PublicRecord(record.kind, record.key, msgspec.Raw(msgspec.json.encode(battle)))
