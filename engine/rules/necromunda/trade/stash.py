"""Selling from the stash."""

from collections.abc import Iterable
from functools import partial

from engine.model.fighter import Item
from engine.model.gang import Gang
from engine.model.names import fold
from engine.model.questions import Act, Option, PickOne, Question
from engine.model.tables import catalogue
from engine.model.tabletop.underhells import UnderhellsRules
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books

_LOWEST_SALE = 5


def by_name(items: Iterable[Item]) -> list[list[Item]]:
    """Group stash entries by name, so that players need not choose between prices paid. The best to sell is first."""
    alike: dict[str, list[Item]] = {}
    for item in sorted(items, key=lambda item: (fold(item.name), bool(_cannot_sell(item)), -_sale_price(item, 0))):
        alike.setdefault(fold(item.name), []).append(item)
    return list(alike.values())


def _sale_price(item: Item, wear: int) -> int:
    price = max(_LOWEST_SALE, item.value - wear)
    return price if item.paid is None else min(price, item.paid)


def _cannot_sell(item: Item) -> str:
    if not item.value and fold(item.name) == fold(catalogue(UnderhellsRules).crystal):
        return f"A {item.name} is worth nothing until the Arbitrator gives it a value."
    return f"{item.name} cannot be sold." if item.bound else ""


def item_option(item: Item, do: Act | None, detail: str, barred: str = "") -> Option:
    return Option(f"item {item.name}", item.name, do, detail=detail, barred=barred)


def sell_question(turn: Turn, gang: Gang, afterwards: Act) -> Question:
    def sell(item: Item) -> None:
        wear = turn.roll(gang, "D6x10", "sale")
        price = _sale_price(books.unstash(gang, item), wear.total)
        sum_up = f"{item.value} less the roll"
        if price != item.value - wear.total:
            sum_up += f", at most the {price} paid" if price == item.paid else f", at least {_LOWEST_SALE}"
        books.add_credits(turn, gang, price, f"Sold {item.name} for {price} ({sum_up})", wear)
        turn.headline(gang, f"Sold {item.name} for {price} credits.")
        afterwards()

    choices = []
    for entries in by_name(gang.stash):
        item = entries[0]
        prices = " to ".join(dict.fromkeys(str(_sale_price(item, wear)) for wear in (60, 10)))
        detail = f"Fetches {prices} credits; you have {sum(entry.count for entry in entries)}"
        barred = _cannot_sell(item)
        choices.append(item_option(item, partial(sell, item), detail, barred))
    terms = (
        f"Pick an item to sell one. It fetches its value less D6×10: at least {_LOWEST_SALE}, at most what you paid."
    )
    strike = Option("strike", "Strike an item out", more=partial(_strike_question, turn, gang, afterwards))
    return Question("Sell", [terms], [strike], PickOne("item", choices))


def _strike_question(turn: Turn, gang: Gang, afterwards: Act) -> Question:
    def strike(item: Item) -> None:
        turn.tell(gang, f"Struck out of the stash: {books.unstash(gang, item).name}")
        afterwards()

    choices = [
        item_option(item, partial(strike, item), f"Worth {item.value} credits") for item, *_ in by_name(gang.stash)
    ]
    terms = "For something that should not be there, such as a dead fighter's implant. One is removed, for no credits."
    return Question("Strike out which item?", [terms], entry=PickOne("item", choices))
