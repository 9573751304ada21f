"""Selling from the stash."""

from collections.abc import Iterable
from functools import partial

from engine.model.bends import Bend
from engine.model.dice import outcomes
from engine.model.fighter import Item
from engine.model.gang import Gang
from engine.model.names import fold, with_capital_article
from engine.model.questions import Act, Option, PickOne, Question
from engine.model.tables import catalogue
from engine.model.tabletop.underhells import UnderhellsRules
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.influences import bend_total, bender
from engine.rules.necromunda.gangs.mung_vase import VASE
from engine.rules.necromunda.gangs.wares import ware_named

_LOWEST_SALE = 5


def by_name(items: Iterable[Item]) -> list[list[Item]]:
    """Group stash entries by name, so that players need not choose between prices paid. The best to sell is first."""
    alike: dict[str, list[Item]] = {}
    for item in sorted(items, key=lambda item: (fold(item.name), bool(_cannot_sell(item)), -_sale_price(item, 0))):
        alike.setdefault(fold(item.name), []).append(item)
    return list(alike.values())


def _sale_price(item: Item, wear: int, factor: int = 1) -> int:
    price = max(_LOWEST_SALE, item.value - wear) * factor
    return price if item.paid is None else min(price, item.paid)


def _cannot_sell(item: Item) -> str:
    if not item.value and fold(item.name) == fold(catalogue(UnderhellsRules).crystal):
        return f"{with_capital_article(item.name)} is worth nothing until the Arbitrator gives it a value."
    if fold(item.name) == fold(VASE):
        return f"A {VASE} is sold from the Trading Post's menu."
    return f"{item.name} cannot be sold." if item.bound else ""


def item_option(item: Item, do: Act | None, detail: str, barred: str = "") -> Option:
    return Option(f"item {item.name}", item.name, do, detail=detail, barred=barred)


def _wear(turn: Turn, gang: Gang, item: Item) -> str:
    ware = ware_named(turn, item.name)
    return "D3x10" if ware and ware.illegal and bender(turn, gang, Bend.FENCES_ILLEGAL_GOODS) else "D6x10"


def sell_question(turn: Turn, gang: Gang, factor: int = 1) -> Question:
    def sell(item: Item) -> None:
        wear = turn.roll(gang, _wear(turn, gang, item), "sale")
        price = _sale_price(books.unstash(gang, item), wear.total, factor)
        gang.visit.doubled_sales += factor > 1
        sum_up = f"{item.value} less the roll{', doubled' if factor > 1 else ''}"
        if price != (item.value - wear.total) * factor:
            sum_up += f", at most the {price} paid" if price == item.paid else f", at least {_LOWEST_SALE * factor}"
        books.add_credits(turn, gang, price, f"Sold {item.name} for {price} ({sum_up})", wear)
        turn.headline(gang, f"Sold {item.name} for {price} credits.")

    choices = []
    for entries in by_name(gang.stash):
        item = entries[0]
        wears = outcomes(_wear(turn, gang, item))
        prices = " to ".join(dict.fromkeys(str(_sale_price(item, end(wears), factor)) for end in (max, min)))
        detail = f"Fetches {prices} credits; you have {sum(entry.count for entry in entries)}"
        barred = _cannot_sell(item)
        choices.append(item_option(item, partial(sell, item), detail, barred))
    terms = (
        f"Pick an item to sell one. It fetches its value less D6×10: at least {_LOWEST_SALE}, at most what you paid."
    )
    question = Question("Sell" if factor == 1 else "Sell for double", [terms], entry=PickOne("item", choices))
    if fence := bender(turn, gang, Bend.FENCES_ILLEGAL_GOODS):
        question.lines.append(f"With your {fence.name}, an Illegal item loses only D3×10.")
    if factor == 1 and gang.visit.doubled_sales < bend_total(turn, gang, Bend.DOUBLED_SALES):
        doubled = partial(sell_question, turn, gang, 2)
        question.options.append(Option("double", "Sell one for double", more=doubled))
    if factor == 1:
        strike = partial(_strike_question, turn, gang)
        question.options.append(Option("strike", "Strike an item out", more=strike))
    return question


def _strike_question(turn: Turn, gang: Gang) -> Question:
    def strike(item: Item) -> None:
        turn.tell(gang, f"Struck out of the stash: {books.unstash(gang, item).name}")

    choices = [
        item_option(item, partial(strike, item), f"Worth {item.value} credits") for item, *_ in by_name(gang.stash)
    ]
    terms = "For something that should not be there, such as a dead fighter's implant. One is removed, for no credits."
    return Question("Strike out which item?", [terms], entry=PickOne("item", choices))
