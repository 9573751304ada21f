"""An uploaded file's bytes, read as a roster or a price list. This can take a while: keep it off the event loop."""

import math

from charset_normalizer import from_bytes

from engine.model.limits import MAX_ROSTER_BYTES
from engine.model.refusal import Refusal
from engine.readers import prices, sheet
from engine.readers.cells import quoted
from engine.readers.grid import Grid, Headings, grid_in_text
from engine.readers.roster import Roster
from engine.readers.text import read_text, with_fighters
from engine.readers.workbook import grids_in_workbook

_ZIP = b"PK\x03\x04"
_EXCEL_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_SAVE_AS = "Upload a CSV, .xlsx or JSON file, or paste the text."
_UNREADABLE = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"{\\rtf": "a rich text file",
}


def check_size(name: str, size: int) -> None:
    if size > MAX_ROSTER_BYTES:
        raise Refusal(f"{quoted(name)} is over {MAX_ROSTER_BYTES >> 20} MB, which is the most that I read.")
    if not size:
        raise Refusal(f"{quoted(name)} is empty.")


def decode(name: str, content: bytes) -> str:
    for signature, what in _UNREADABLE.items():
        if content.startswith(signature):
            raise Refusal(f"{quoted(name)} is {what}, which I cannot read. {_SAVE_AS}")
    readings = from_bytes(content, cp_isolation=_EXCEL_ENCODINGS, threshold=math.inf)
    # Pick by our order of encodings. Detecting the language fails on gangers' names.
    decoded = min(readings, key=lambda reading: _EXCEL_ENCODINGS.index(reading.encoding), default=None)
    if decoded is None or "\0" in str(decoded):
        raise Refusal(f"{quoted(name)} is not text that I can read. {_SAVE_AS}")
    return str(decoded)


def _sheets(name: str, content: bytes, headings: Headings) -> dict[str, Grid]:
    if grids := grids_in_workbook(content, headings):
        return grids
    raise Refusal(f"No sheet in {quoted(name)} has a header row with both a Name and a Cost column.")


def read_file(name: str, content: bytes, gang_name: str = "") -> Roster:
    """The content says what kind of file it is; `name` is only for messages."""
    check_size(name, len(content))
    if not content.startswith(_ZIP):
        return read_text(decode(name, content), gang_name)
    sheets = _sheets(name, content, sheet.HEADINGS)
    rosters = {title: grid for title, grid in sheets.items() if not sheet.is_price_list(grid)}
    (title, grid), *others = (rosters or sheets).items()
    roster = sheet.read_sheet(grid)
    if others:
        roster.remarks.insert(0, f"I read only the sheet {quoted(title)}. For another, save with that one open.")
    return with_fighters(roster)


def read_price_list(name: str, content: bytes) -> prices.PriceList:
    check_size(name, len(content))
    if content.startswith(_ZIP):
        return prices.read_prices(_sheets(name, content, prices.HEADINGS).values())
    if grid := grid_in_text(decode(name, content), prices.HEADINGS):
        return prices.read_prices([grid])
    raise Refusal(f"{quoted(name)} needs a header row with Name, Cost and Availability columns.")
