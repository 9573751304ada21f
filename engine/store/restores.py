"""What a restore leaves in the database, since Discord still shows everything that happened after the backup."""

import secrets

from msgspec import msgpack
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.store.directory import Listing
from engine.store.memo import GLOBAL
from engine.store.migrate import FORMAT_MEMO
from engine.store.schema import Do, campaigns, memos, outbox, statements

RESTORED_MEMO = "restored"  # on each running campaign, until delivery has dealt with it
ERAS_MEMO = "eras"

# A restore rewinds the serials, so it starts a named era to tell old from new. Each era is (start, name).
Eras = list[tuple[int, str]]


def eras_in(memo: bytes | None) -> Eras:
    """Newest first."""
    return msgpack.decode(memo, type=Eras) if memo else []


async def note_restore(connection: AsyncConnection) -> None:
    eras = eras_in(await connection.scalar(select(memos.c.value).filter_by(campaign=GLOBAL, key=ERAS_MEMO)))
    # Announcements that were waiting keep their era: they may have been posted since, under its name.
    last_waiting = await connection.scalar(select(func.max(outbox.c.at)))
    name = f"r{secrets.token_hex(2)}"
    eras = [(0, name)] if last_waiting is None else [(last_waiting + 1, name), *eras]
    # The bot's own notes, such as which process owns the database, are no longer true.
    await connection.execute(memos.delete().where(memos.c.campaign == GLOBAL, memos.c.key != FORMAT_MEMO))
    stored = await connection.scalars(select(campaigns.c.listing))
    listings = [msgpack.decode(listing, type=Listing) for listing in stored if listing]
    notes = [
        {"campaign": GLOBAL, "key": ERAS_MEMO, "value": msgpack.encode(eras)},
        *({"campaign": listing.id, "key": RESTORED_MEMO, "value": b"1"} for listing in listings if not listing.ended),
    ]
    await connection.execute(statements(connection.dialect.name)[Do.NOTE], notes)
    await connection.commit()
