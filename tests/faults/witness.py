"""What the database says was announced, to be set beside what Discord shows."""

import re
import sqlite3
from collections import Counter
from contextlib import closing

from msgspec import msgpack

from bot.delivery.marks import marks_in
from engine.model.story import Announcement

_MARK = re.compile(r"#\d+-([ga]?\d+)$")


def query(database, sql, *values):
    with closing(sqlite3.connect(database, timeout=10)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def watch(database):
    """From now on, the transaction that queues an announcement also leaves a copy that delivery never strikes out."""
    query(database, "CREATE TABLE witnessed AS SELECT * FROM outbox WHERE 0")
    copy = "INSERT INTO witnessed VALUES (new.campaign, new.audience, new.gang, new.serial, new.at, new.body)"
    query(database, f"CREATE TRIGGER witness AFTER INSERT ON outbox BEGIN {copy}; END")


def marks(channel):
    return [serial for message in channel.messages.values() for serial in _serials(message)]


def _serials(message):
    return [serial for mark in marks_in(message) for serial in _MARK.findall(mark)]


def require_each_once_in_order(database, campaign, club):
    """Gives the announcements that were made in the channel."""
    rows = query(database, "SELECT audience, gang, serial, body FROM witnessed WHERE campaign = ? ORDER BY 3", campaign)
    made = {str(serial): msgpack.decode(body, type=Announcement) for to, _, serial, body in rows if to == "channel"}
    shown = marks(club.channel)
    due = Counter({announcement.key or serial: serial for serial, announcement in made.items()}.values())
    assert Counter(shown) == due, f"Missing {due - Counter(shown)}; too many {Counter(shown) - due}"
    # A keyed card keeps the place of its first showing, so only the others have a fixed order.
    plain = [int(serial) for serial in shown if not made[serial].key]
    assert plain == sorted(plain), f"Out of order: {plain}"
    for gang, player in enumerate(club.players, 1):
        if player.id not in club.discord.world.closed_dms:
            letters = [f"g{serial}" for to, owner, serial, _ in rows if (to, owner) == ("gang", gang)]
            assert marks(player.dm) == letters, f"{player.name} has {marks(player.dm)}, not {letters}"
    boards = [message for message in club.channel.messages.values() if message["pinned"] or _is_board(message)]
    assert len(boards) == len(club.channel.pins) == 1, f"{len(boards)} boards, {len(club.channel.pins)} pinned"
    return list(made.values())


def _is_board(message):
    return not _serials(message) and bool(message["embeds"])
