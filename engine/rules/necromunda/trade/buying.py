"""Buying at the Trading Post, here or in a roster app."""

import re
from functools import partial

from msgspec.structs import replace

from engine.model.catalogues import shipped_wares
from engine.model.fighter import Item
from engine.model.gang import Gang
from engine.model.limits import MAX_NAME, MAX_NOTE, MAX_STASH_ENTRIES, clean_name, read_number
from engine.model.names import fold, listed, suggest
from engine.model.questions import Act, Field, Form, Option, PickOne, Question
from engine.model.refusal import Refusal
from engine.model.trade import Budget, Ware, read_availability
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.budgets import budgets_for, draw_on
from engine.rules.necromunda.gangs.wares import all_wares, ware_named
from engine.rules.necromunda.roster_sync.paying import declare_spending, spend_unless_owed
from engine.rules.necromunda.trade.prices import Bargain, Market, bargains
from engine.rules.necromunda.trade.seeking import found_so_far

_MOST_AT_ONCE = 100
_HOUSE_LIST = ("house", "houselist", "list", "ganglist")
_KINDS = {"weapon": ("weapon",), "armour": ("armour",), "armor": ("armour",), "gear": (), "chem": ("chem",)}
_KINDS |= dict.fromkeys(("gas", "toxin", "gasweapon", "toxinweapon"), ("weapon", "chem"))
_RATED_NAME = re.compile(r"(.+?)[\s(:-]+((?:rare|illegal|r|i)[\s(:-]*\d+)[\s)]*", re.IGNORECASE)


def _pay_for(turn: Turn, gang: Gang, item: Item, budgets: list[Budget], where: str = "") -> None:
    if full := books.stash_is_full(gang, item):
        raise Refusal(full)
    due, lines = draw_on(gang, budgets, (item.paid or 0) * item.count, item.name)
    for line in lines:
        turn.tell(gang, line)
    spend_unless_owed(turn, gang, due, f"Bought {item_label(item.name, item.count)}{where}")
    books.stash(gang, item)


def item_label(name: str, count: int) -> str:
    return f"{name} × {count}" if count > 1 else name


def _buy(turn: Turn, gang: Gang, ware: Ware, count: int, bargain: Bargain | None) -> None:
    quote = Market(turn, gang).quote(ware, bargain)
    if quote.barred:
        raise Refusal(quote.barred)
    if bargain:
        if count > 1:
            raise Refusal("That price is for one item only.")
        gang.visit.bargains_struck.append(bargain.name)
    _pay_for(turn, gang, Item(ware.name, ware.cost, count, paid=quote.price), budgets_for(turn, gang, ware))


def _unlisted(scene: Scene, name: str, advice: str) -> Refusal:
    near = [ware.name for ware in suggest(name, all_wares(scene), lambda ware: ware.name, limit=3)]
    hint = f"Did you mean {listed(near, 'or')}? If not, {advice}" if near else advice[0].upper() + advice[1:]
    return Refusal(f"The Trading Post does not list “{name[:MAX_NAME]}”. {hint}")


def _described(turn: Turn, gang: Gang, name: str, price: str, availability: str, kind: str) -> Ware:
    """Find the ware that a player named. A new ware, or a correction to one that a player added, is saved."""
    known = ware_named(turn, name)
    if not known and not (price and availability):
        raise _unlisted(turn, name, "give its price and availability, and I will remember it.")
    ware = known or Ware(name, 0)
    if price:
        ware = replace(ware, cost=read_number(price, "The price"))
    if availability:
        rarity, illegal = read_availability(availability)
        ware = replace(ware, rarity=rarity, illegal=illegal)
    shipped = fold(name) in shipped_wares()
    if kind and not shipped:
        if fold(kind) not in _KINDS:
            raise Refusal(f"“{kind}” is not a kind of item. Write weapon, gas weapon, toxin weapon, armour or gear.")
        ware = replace(ware, tags=_KINDS[fold(kind)])
    if ware == known:
        return ware
    if known and shipped:
        raise Refusal(
            f"{known.name} is listed at {known.cost} credits, {known.availability}. Leave those blank or, to pay "
            "your own gang's price, write House list as the availability."
        )
    if not known and len(turn.game.wares) >= MAX_STASH_ENTRIES:
        raise Refusal(f"A campaign can add {MAX_STASH_ENTRIES} items to the Trading Post at most.")
    turn.game.wares[fold(name)] = ware
    turn.tell(gang, f"The Trading Post now lists {ware.name}: {ware.cost} credits, {ware.availability}.")
    return ware


def _other_item_question(turn: Turn, gang: Gang, afterwards: Act, bargain: Bargain | None) -> Question:
    def buy(values: list[str]) -> None:
        typed_name, price, availability, how_many, kind = values
        name = clean_name(typed_name, "The item's name")
        count = read_number(how_many or "1", "How many", 1, _MOST_AT_ONCE)
        if fold(availability) not in _HOUSE_LIST:
            _buy(turn, gang, _described(turn, gang, name, price, availability, kind), count, bargain)
        elif bargain or not price:
            raise Refusal("An item from your House list needs its price, and takes no discount.")
        else:
            cost, known = read_number(price, "The price"), ware_named(turn, name)
            if known and known.bound:
                raise Refusal(Market(turn, gang).quote(known).barred)
            item = Item(known.name if known else name, cost, count, paid=cost)
            usually = f" (listed at {known.cost}, {known.availability})" if known else ""
            budgets = budgets_for(turn, gang, known or Ware(name, cost), house_list=True)
            _pay_for(turn, gang, item, budgets, f" from the House list{usually}")
            if known and (known.rarity or cost < known.cost):
                turn.headline(gang, f"Bought {item.name} from its House list for {cost}{usually}.")
        afterwards()

    fields = [
        Field("Item", "Lucky Charm"),
        Field("List price (if I do not list it)", "10", required=False),
        Field("Common, Rare 9, Illegal 12 or House list", "Common", required=False),
        Field("How many", "1", required=False),
        Field("Kind: weapon, toxin weapon, armour or gear", "gear", required=False),
    ]
    lines = "Name any item. One from your gang's own House list needs no roll and takes no discount."
    return Question("Buy by name", [lines], entry=Form("Buy by name", fields, buy))


def buy_question(turn: Turn, gang: Gang, afterwards: Act, bargain: Bargain | None = None) -> Question:
    def buy_one(ware: Ware) -> None:
        _buy(turn, gang, ware, 1, bargain)
        afterwards()

    market, choices = Market(turn, gang), []
    for ware in all_wares(turn):
        price, availability, barred = market.quote(ware, bargain)
        detail = f"{price} credits{f' (usually {ware.cost})' if price != ware.cost else ''}, {availability}"
        barred = barred or books.cannot_afford(gang, price)
        choices.append(Option(f"ware {ware.name}", ware.name, partial(buy_one, ware), detail=detail, barred=barred))
    choices.sort(key=lambda choice: bool(choice.barred))
    options = [Option("other", "Buy by name", more=partial(_other_item_question, turn, gang, afterwards, bargain))]
    for offer in () if bargain else bargains(turn, gang):
        cheaper = partial(buy_question, turn, gang, afterwards, offer)
        options.append(Option(f"{offer.name} price", f"{offer.name} price", more=cheaper))
    return Question(
        f"{bargain.name} price: one item" if bargain else "Buy",
        [f"You have {gang.credits:,} credits. Pick an item to buy it, or type /trade buy.", found_so_far(turn, gang)],
        options,
        PickOne("item", choices),
    )


class BuyItem(Command, frozen=True):
    """Buy by name. Only an item that the Trading Post does not list needs its price and availability."""

    name: str
    price: int | None = None
    availability: str = ""
    count: int = 1

    def run(self, turn: Turn) -> None:
        values = (self.name, "" if self.price is None else str(self.price), self.availability, str(self.count), "")
        Answer("TradingPost", ("buy", "other"), values).run(turn)


def _declared(scene: Scene, entry: str) -> Ware:
    rated = _RATED_NAME.fullmatch(entry)
    if ware := ware_named(scene, entry) or (rated and ware_named(scene, rated[1])):
        return ware
    if not rated:
        raise _unlisted(scene, entry, "add its availability, as in “Meltagun R11”.")
    return Ware(clean_name(rated[1], "An item's name"), 0, *read_availability(rated[2]))


def roster_app_question(turn: Turn, gang: Gang, afterwards: Act) -> Question:
    def settle(values: list[str]) -> None:
        spent = read_number(values[0], "Credits spent")
        entries = [entry.strip() for entry in re.split(r"[,;\n]", values[1])]
        wares = [_declared(turn, clean_name(entry)) for entry in entries if entry and fold(entry) not in ("none", "-")]
        market = Market(turn, gang)
        haggled = [bargain for bargain in bargains(turn, gang) if bargain.haggled]
        for ware in wares:
            if barred := market.quote(ware).barred:
                if not haggled or market.quote(ware, haggled[0]).barred:
                    raise Refusal(barred)
                gang.visit.bargains_struck.append(haggled.pop().name)
        taken = f", including {listed(ware.name for ware in wares)}" if wares else ""
        declare_spending(turn, gang, spent, f"Shopped in a roster app{taken}")
        afterwards()

    fields = [
        Field("Credits spent", "10"),
        Field("Rare or Illegal items taken, with commas", "none", required=False, longest=MAX_NOTE),
    ]
    return Question(
        "I shopped in my roster app",
        [
            f"Say what you spent of your {gang.credits:,} credits. It counts for rating until your next import.",
            "Leave out anything that you have already paid for after an import.",
            found_so_far(turn, gang),
        ],
        entry=Form("What did you spend?", fields, settle),
    )
