"""A price list: a sheet with a name, a cost and perhaps an availability for each item."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from engine.model.limits import clean_name
from engine.model.names import fold
from engine.model.refusal import Refusal
from engine.model.trade import Ware, read_availability
from engine.readers import cells
from engine.readers.grid import Grid, Headings, Row

MAX_WARES = 1_000
HEADINGS: Headings = {
    "name": ("itemname", "item", "name", "weapon", "equipment", "wargear", "gear", "ware"),
    "cost": ("cost", "price", "credits", "value", "cr"),
    "availability": ("availability", "rarity", "rarityrating", "raritylevel", "avail", "al", "rare"),
    "kind": ("type", "category", "kind"),
}
_TAGS = {"weapon": ("weapon", "pistol", "grenade"), "armour": ("armour", "armor")}
_NOT_FOR_SALE = ("e", "exclusive", "unique", "special", "notforsale")
_RATING = re.compile(r"\d+")
_NO_FIXED_PRICE = re.compile(r"\d?d\d.*|\+?\d{1,3} ?%.*|varies|variable|special|\*|[-–—]", re.IGNORECASE)


class PriceList(NamedTuple):
    wares: list[Ware]
    left_out: list[str]  # not for sale, or with no fixed price


def read_prices(grids: Iterable[Grid]) -> PriceList:
    left_out = []
    wares: dict[str, Ware] = {}
    for grid in grids:
        if "availability" not in grid.columns:
            raise Refusal(f"Row {grid.header.number} needs an Availability column, for Common, Rare 9 or Illegal 12.")
        for row in filter(_is_item, grid.records()):
            exclusive = any(fold(cell) in _NOT_FOR_SALE for cell in grid.cells(row, "availability"))
            if exclusive or _NO_FIXED_PRICE.fullmatch(grid.cell(row, "cost")):
                left_out.append(cells.label(grid.cell(row, "name")))
                continue
            with cells.at(f"Row {row.number}"):
                ware = _ware(grid, row)
                if wares.setdefault(fold(ware.name), ware) != ware:
                    raise Refusal(f"{ware.name} is listed twice, in different ways. Keep one.")
    if not wares:
        raise Refusal("That price list has no items.")
    if len(wares) > MAX_WARES:
        raise Refusal(f"A price list can have {MAX_WARES:,} items at most; that one has {len(wares):,}.")
    return PriceList(list(wares.values()), left_out)


def _is_item(row: Row) -> bool:
    """Not a total, and not a heading or a footnote on a row of its own."""
    first, *rest = filter(None, row.cells)
    return bool(rest) and fold(first) not in ("total", "totals", "sum")


def _ware(grid: Grid, row: Row) -> Ware:
    name = clean_name(grid.cell(row, "name"), "An item's name")
    if not grid.cell(row, "cost"):
        raise Refusal(f"{name} has no cost.")
    cost = cells.amount(grid.cell(row, "cost"), f"The cost of {name}")
    rarity, illegal = _availability(name, grid.cells(row, "availability"))
    kind = fold(grid.cell(row, "kind"))
    tags = tuple(tag for tag, words in _TAGS.items() if any(word in kind for word in words))
    return Ware(name, cost, rarity, illegal, tags)


def _availability(name: str, columns: list[str]) -> tuple[int, bool]:
    """Some lists have two columns for it: "Illegal" in one, and "I9" or "9" in the other."""
    given = [cell for cell in columns if not cells.is_blank(cell)]
    rating = next((number[0] for cell in given if (number := _RATING.search(cell))), "")
    worded = [cell for cell in given if cell != rating] or given
    readings = {read_availability(cell if _RATING.search(cell) else f"{cell} {rating}") for cell in worded}
    if len(readings) > 1:
        raise Refusal(f"{name} is both {cells.quoted(worded[0])} and {cells.quoted(worded[-1])}. Keep one.")
    return readings.pop() if readings else (0, False)
