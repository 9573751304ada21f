"""Reading an export file, which anyone may have edited. It is slow work, for a thread."""

import gzip
import json
import zlib
from io import BytesIO
from typing import Any

import msgspec

from engine.model.game import Game
from engine.model.refusal import Refusal
from engine.store.formats import current_format, upgrade
from engine.transfer import document
from engine.transfer.checks import Damaged, check_campaign, check_values
from engine.transfer.document import RECORD_TYPES, Document, Header

_GZIP = b"\x1f\x8b"
_NOT_AN_EXPORT = "That is not an Underhive campaign. Send the file that /campaign export gave you."


def check_size(size: int) -> None:
    if size > document.MAX_FILE_BYTES:
        raise Refusal(f"A campaign file can be {document.MAX_FILE_BYTES // 2**20} MiB at most, and that one is larger.")


def read(body: bytes) -> Document:
    check_size(len(body))
    plain = _parsed(_unpacked(body) if body.startswith(_GZIP) else body)
    try:
        _bring_up_to_date(plain)
        whole = msgspec.json.decode(msgspec.json.encode(plain), type=Document)
        if max(len(whole.log), len(whole.records)) > document.MAX_ENTRIES:
            raise Damaged(f"it has more than {document.MAX_ENTRIES:,} log entries or records")
        check_values(whole, "$")
        for number, record in enumerate(whole.records):
            if record.kind not in RECORD_TYPES or not record.key.isprintable():
                raise Damaged(f"record {number + 1} is of an unknown kind")
            kept = msgspec.json.decode(record.body, type=RECORD_TYPES[record.kind])
            check_values(kept, f"$.records[{number}].body")
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise Damaged(str(error)) from None
    check_campaign(whole.campaign)
    _put_in_order(whole.campaign.game)
    return whole


def _put_in_order(game: Game) -> None:
    """JSON gives keys no order, and tools that sort them put 10 before 2."""
    game.gangs, game.territories = dict(sorted(game.gangs.items())), dict(sorted(game.territories.items()))
    game.battles = dict(sorted(game.battles.items()))
    for gang in game.gangs.values():
        gang.fighters = dict(sorted(gang.fighters.items()))


def _unpacked(body: bytes) -> bytes:
    try:
        text = gzip.GzipFile(fileobj=BytesIO(body)).read(document.MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Damaged("it cannot be unpacked") from None
    if len(text) > document.MAX_UNPACKED_BYTES:
        raise Refusal(f"A campaign file can unpack to {document.MAX_UNPACKED_BYTES // 2**20} MiB at most.")
    return text


def _parsed(text: bytes) -> dict[str, Any]:
    if document.is_too_bulky(text):
        raise _unreadable(text, "it has far more parts than any campaign")
    try:
        plain = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _unreadable(text, f"it is not whole JSON ({error})") from None
    if not isinstance(plain, dict) or plain.get("kind") != document.KIND:
        raise Refusal(_NOT_AN_EXPORT)
    return plain


def _unreadable(text: bytes, cause: str) -> Refusal:
    return Damaged(cause) if document.KIND.encode() in text else Refusal(_NOT_AN_EXPORT)


def _bring_up_to_date(plain: dict[str, Any]) -> None:
    header = msgspec.convert(plain, Header)
    if header.version > document.VERSION or header.format > current_format():
        raise Refusal("That file comes from a newer Underhive than this one. Ask this bot's host to upgrade it.")
    if min(header.version, header.format) < 1:
        raise Damaged("its version and format must be 1 or more")
    if header.format < current_format():
        try:
            upgrade(plain["campaign"], header.format)
        except (LookupError, TypeError, ValueError, AttributeError):
            raise Damaged(f"it is not in format {header.format}, as it claims") from None
        plain["format"] = current_format()
