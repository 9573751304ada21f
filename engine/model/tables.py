"""Dice tables and catalogues: their shape, and reading them from data/."""

from functools import cache
from importlib import resources
from typing import ClassVar, TypeVar

import msgspec

from engine.model.bends import Bend
from engine.model.effects import Effect
from engine.model.limits import MAX_NUMBER
from engine.model.strict import Strict
from engine.model.trade import Ware


class Data(Strict, frozen=True, omit_defaults=True):
    """Anything read from data/. A misspelt key is an error."""


class Influence(Data, frozen=True, kw_only=True):
    """Something with a name that can bend other rules while it is in force."""

    name: str
    text: str = ""
    bends: dict[Bend, int] = {}
    prices: dict[str, int] = {}  # wares that are Common at a fixed price
    at_table: str = ""  # its rule, for the battle card
    before_battle: tuple[Effect, ...] = ()
    free_scum: str = ""  # how many Hive Scum it lends in each battle
    each_round: str = ""  # a table to roll on in every End phase
    after_battle: tuple[Effect, ...] = ()
    wrap_up: tuple[Effect, ...] = ()  # as the Wrap-Up begins


class Row(Influence, frozen=True, kw_only=True):
    roll: str | int  # 7, "1-4" or "21+"
    effects: tuple[Effect, ...] = ()


@cache
def span(roll: str | int) -> range:
    low, dash, high = str(roll).partition("-")
    if low.endswith("+"):
        return range(int(low[:-1]), MAX_NUMBER)
    return range(int(low), int(high if dash else low) + 1)


class Table(Data, frozen=True):
    name: str
    die: str
    rows: tuple[Row, ...]
    text: str = ""

    def row(self, total: int) -> Row:
        """The row for a total. A modifier cannot push a roll off either end of the table."""
        for row in self.rows:
            if total in span(row.roll):
                return row
        return min(self.rows, key=lambda row: min(abs(total - span(row.roll)[end]) for end in (0, -1)))

    def named(self, name: str) -> Row | None:
        return next((row for row in self.rows if row.name == name), None)


class Catalogue(Data, frozen=True):
    """A file in data/ that is not a dice table."""

    file: ClassVar[str]


C = TypeVar("C", bound=Catalogue)


@cache
def shipped_tables() -> dict[str, Table]:
    files = sorted((resources.files("data") / "tables").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".toml"): msgspec.toml.decode(file.read_bytes(), type=Table) for file in files}


_catalogues: dict[type[Catalogue], Catalogue] = {}


def catalogue(kind: type[C]) -> C:
    found = _catalogues.get(kind)
    if not isinstance(found, kind):
        found = _catalogues[kind] = msgspec.toml.decode((resources.files("data") / kind.file).read_bytes(), type=kind)
    return found


class Tables:
    """The tables that one campaign plays by: the shipped ones, except where it has replaced them."""

    def __init__(self, replaced: dict[str, Table]) -> None:
        self._replaced = replaced

    def __getitem__(self, table: str) -> Table:
        return self._replaced.get(table) or shipped_tables()[table]

    def of(self, kind: type[C]) -> C:
        return catalogue(kind)

    @property
    def wares(self) -> dict[str, Ware]:
        """Invented ones, by folded name."""
        return {}
