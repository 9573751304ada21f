"""Excel workbooks: finding the sheet to read, and writing a gang as one."""

import warnings
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from zipfile import ZipFile

import msgspec
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from engine.model.fighter import STATS, Fighter, Item, Rank
from engine.model.refusal import Refusal
from engine.model.roster_sync import Stated
from engine.readers.cells import item_counts, item_text
from engine.readers.grid import MAX_COLUMNS, Grid, Headings, filled_rows, find_grid
from engine.readers.roster import Status

_MOST_UNPACKED = 10 * 1024 * 1024
_MOST_SHEETS = 20
_HEADER = ("Name", "Rank", "Type", "Cost", "XP", "Status", *STATS, "Gear", "Skills", "Injuries", "ID", "As exported")
_WIDEST = 50

warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, none of which we read


def grids_in_workbook(content: bytes, headings: Headings) -> dict[str, Grid]:
    """The visible sheets that have these columns, by name, starting with the one that was open."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
                raise Refusal(f"That workbook unpacks to over {_MOST_UNPACKED >> 20} MB. Save the one sheet as CSV.")
        return _grids(content, headings)
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Refusal("That is not an Excel workbook, or it is cut off. Save it again as .xlsx or CSV.") from error


def _grids(content: bytes, headings: Headings) -> dict[str, Grid]:
    book = load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)
    visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    found = {}
    for sheet in sorted(visible, key=lambda sheet: sheet is not book.active)[:_MOST_SHEETS]:
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = (row[:MAX_COLUMNS] for row in sheet.iter_rows(values_only=True))
        if grid := find_grid(filled_rows(["" if v is None else str(v) for v in row] for row in rows), headings):
            _show_unsaved_formulas(content, sheet.title, grid)
            found[sheet.title] = grid
    return found


def _show_unsaved_formulas(content: bytes, title: str, grid: Grid) -> None:
    """A workbook that a script wrote has formulas but not their results, which would pass for missing costs."""
    blank = {row.number: row for row in grid.body if grid.cell(row, "name") and not grid.cell(row, "cost")}
    if not blank:
        return
    place = grid.columns["cost"][0]
    sheet = load_workbook(BytesIO(content), read_only=True, keep_links=False)[title]
    for number, (cell,) in enumerate(sheet.iter_rows(1, max(blank), place + 1, place + 1), 1):
        if number in blank and cell.data_type == "f":
            blank[number].cells[place : place + 1] = ["="]


def _listing(names: Sequence[str]) -> str:
    """A lone entry with a comma in it gets a semicolon, so that it is read back as one."""
    return "; ".join(names) + (";" if len(names) == 1 and "," in names[0] else "")


def _stamp(one: Fighter) -> str:
    """A copy of the exported line, so that an import can tell the player's edits from the campaign's changes."""
    gear = item_counts(one.gear)
    stated = Stated(one.name, one.rank, one.type, one.cost, one.xp, one.profile, one.skills, one.injuries, gear)
    return msgspec.json.encode(stated).decode()


def _row(fighter: Fighter, stamped: bool) -> list[str | int | None]:
    status = Status.CAPTIVE if fighter.captivity else Status.RECOVERY if fighter.recovery_until else Status.ALIVE
    return [
        fighter.name,
        fighter.rank.label,
        fighter.type,
        fighter.cost,
        fighter.xp,
        status.capitalize(),
        *(fighter.profile.get(stat) for stat in STATS),
        _listing([item_text(item) for item in fighter.gear]),
        _listing(fighter.skills),
        _listing(fighter.injuries),
        fighter.source_id,
        _stamp(fighter) if stamped else None,
    ]


def write_sheet(gang_name: str, fighters: Sequence[Fighter], *, stamped: bool = True) -> bytes:
    """A workbook that imports back unchanged."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Roster"
    table: list[Sequence[str | int | None]] = [_HEADER, *(_row(one, stamped) for one in fighters)]
    for number, values in enumerate([["Gang", gang_name], *table], 1):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(number, column, None if value == "" else value)
            if value and isinstance(value, str):
                cell.data_type, cell.quotePrefix = "s", True  # never a formula, even after an edit
            if number <= 2:
                cell.font = Font(bold=True)
    for column, cells in enumerate(zip(*table, strict=True), 1):
        width = max(len(str(value or "")) for value in cells) + 3
        sheet.column_dimensions[get_column_letter(column)].width = min(width, _WIDEST)
    sheet.column_dimensions[get_column_letter(len(_HEADER))].hidden = True
    sheet.freeze_panes = "B3"
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


@cache
def write_template() -> bytes:
    leader = Fighter(1, "Grub", Rank.LEADER, 245, "Forge Tyrant", profile={"Cl": 4}, gear=[Item("Boltgun")])
    others = [Fighter(2, "Nix", Rank.GANGER, 90), Fighter(3, "Runt", Rank.JUVE, 40)]
    return write_sheet("Your gang", [leader, *others], stamped=False)
