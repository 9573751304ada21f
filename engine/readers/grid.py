"""Rows of cells from delimited text, and the header that names their columns."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.model.names import fold
from engine.model.refusal import Refusal
from engine.readers.cells import as_amount

MAX_ROWS = 5_000
MAX_COLUMNS = 100
_DELIMITERS = "\t,;|"
_HEADER_WITHIN = 50  # rows
_LONGEST_HEADING = 40
_GAP = re.compile(" {2,}")
_NOTE = re.compile(r"\s*[(\[].*")
_OTHER_MEANING = re.compile(r"[(\[] ?(spent|used|earned|lifetime|xp|kills?|old|previous)\b", re.IGNORECASE)
_SIDE_FIGURE = re.compile(r"[(\[] ?(total|base|starting|gear|equipment|weapons?)\b", re.IGNORECASE)

Headings = Mapping[str, Sequence[str]]  # each column's possible headings, folded, the most telling first


class Row(NamedTuple):
    number: int
    cells: list[str]


@dataclass(slots=True)
class Grid:
    above: list[Row]
    header: Row
    body: list[Row]
    columns: dict[str, list[int]]  # where each is found, the most telling heading first

    def cell(self, row: Row, column: str) -> str:
        return next(iter(self.cells(row, column)), "")

    def cells(self, row: Row, column: str) -> list[str]:
        return [row.cells[index] if index < len(row.cells) else "" for index in self.columns.get(column, ())]

    def records(self) -> Iterator[Row]:
        """The body, without a repeat of the header or a rule drawn under it."""
        return (row for row in self.body if row.cells != self.header.cells and "".join(row.cells).strip("-=:_ "))


def filled_rows(rows: Iterable[Sequence[str]]) -> Iterator[Row]:
    """Numbered as a spreadsheet shows them, without the blank ones."""
    filled = 0
    for number, cells in enumerate(rows, 1):
        if "".join(cells).strip():
            filled += 1
            if filled > MAX_ROWS:
                raise Refusal(f"That has more than {MAX_ROWS:,} rows, which is more than I read.")
            yield Row(number, [cell.strip() for cell in cells[:MAX_COLUMNS]])


def _is_side_figure(column: str, heading: str) -> bool:
    """Whether a heading names the wrong figure: we want the total cost, but not the total XP."""
    noted = _SIDE_FIGURE.search(heading)
    return noted is not None and (column, noted[1].lower()) != ("cost", "total")


def columns_of(header: Sequence[str], headings: Headings) -> dict[str, list[int]]:
    # "Cost (cr)" is Cost and "Weapon 2" is Weapon, but "XP (spent)" is not XP, and "Cost (base)" only if it must be.
    cells = [cell[:_LONGEST_HEADING] for cell in header]
    words = ["" if _OTHER_MEANING.search(cell) else fold(_NOTE.sub("", cell)).rstrip("0123456789") for cell in cells]
    found = {
        column: sorted(
            (index for name in names for index, word in enumerate(words) if word == name),
            key=lambda index: _is_side_figure(column, cells[index]),
        )
        for column, names in headings.items()
    }
    return {column: places for column, places in found.items() if places}


def is_header(row: Row, headings: Headings) -> bool:
    """Whether a row is the header, with name and cost columns. A row with a number in it is a title instead, such as
    "Name, Rats, Credits, 15".
    """
    columns = columns_of(row.cells, headings)
    if "name" not in columns or "cost" not in columns:
        return False
    after_cost = row.cells[columns["cost"][0] + 1 :][:1]
    return all(as_amount(cell) is None for cell in after_cost)


def find_grid(rows: Iterable[Row], headings: Headings) -> Grid | None:
    above: list[Row] = []
    remaining = iter(rows)
    for row in remaining:
        if is_header(row, headings):
            return Grid(above, row, list(remaining), columns_of(row.cells, headings))
        above.append(row)
        if len(above) >= _HEADER_WITHIN:
            break
    return None


def _reader(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    text = text.replace("**", "") if delimiter == "|" else text  # a Markdown table's bold
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _check_quotes(text: str, delimiter: str) -> None:
    """A quotation mark left open would swallow every row after it."""
    complete = 0
    try:
        for _ in _reader(text, delimiter, strict=True):
            complete += 1
    except csv.Error as error:
        if "end of data" in str(error):
            raise Refusal(f"Row {complete + 1}: a quotation mark is never closed. Is the file cut off?") from None


def _check_widths(grid: Grid, text: str, lists: str) -> None:
    width = len(grid.header.cells)
    for row in grid.body:
        if any(row.cells[width:]) and width - 1 in grid.columns.get(lists, ()):
            row.cells[width - 1 :] = [", ".join(filter(None, row.cells[width - 1 :]))]
        elif any(row.cells[width:]):
            raise Refusal(f"Row {row.number} has more cells than the header. Put quotes round text that has a comma.")
    *others, last = grid.body or [grid.header]
    short = 1 < len(last.cells) < width and len(others) > 1 and all(len(row.cells) >= width for row in others)
    if short and not text.endswith(("\n", "\r")):
        raise Refusal(f"Row {last.number} stops short of the last column. Is the file cut off?")


def grid_in_text(text: str, headings: Headings, lists: str = "") -> Grid | None:
    """Split text into cells, with whichever delimiter yields a header, so that a title line cannot mislead. If the last
    column is in `lists`, its commas need no quotes.
    """
    for delimiter in (delimiter for delimiter in _DELIMITERS if delimiter in text):
        try:
            grid = find_grid(filled_rows(_reader(text, delimiter)), headings)
        except csv.Error:
            raise Refusal("A cell in that is far too long. Is a quotation mark left open?") from None
        if grid:
            _check_quotes(text, delimiter)
            if delimiter != "\t":  # copied cells lose their trailing tabs, and hold no stray ones
                _check_widths(grid, text, lists)
            return grid
    return _aligned_grid(text, headings)


def _aligned_grid(text: str, headings: Headings) -> Grid | None:
    """Columns lined up with spaces. An empty cell would shift the rest, so every row must be full."""
    grid = find_grid(filled_rows(_GAP.split(line.strip()) for line in text.splitlines()), headings)
    return grid if grid and all(len(row.cells) == len(grid.header.cells) for row in grid.records()) else None
