"""Long lists of gear, split by kind into menus that fit a phone."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from engine.model.catalogues import Wares
from engine.model.names import counted
from engine.model.questions import Option, PickOne, Question
from engine.model.tables import catalogue

T = TypeVar("T")

SHELF_ROOM = 25
_OTHER = "Other gear"


def by_shelf(things: Iterable[tuple[tuple[str, ...], T]], ask: Callable[[str, list[T]], Question]) -> PickOne:
    """`things` come with their tags. A shelf with nothing on it is left out, and a crowded one is split."""
    names = catalogue(Wares).shelves
    shelves: dict[str, list[T]] = {name: [] for name in (*names.values(), _OTHER)}
    for tags, thing in things:
        shelves[names.get(tags[0], _OTHER) if tags else _OTHER].append(thing)
    choices = []
    for name, stock in shelves.items():
        for start in range(0, len(stock), SHELF_ROOM):
            label = f"{name} {start // SHELF_ROOM + 1}" if len(stock) > SHELF_ROOM else name
            part = stock[start : start + SHELF_ROOM]
            choices.append(Option(label, label, more=partial(ask, label, part), detail=counted(len(part), "item")))
    return PickOne("a kind of gear", choices)
