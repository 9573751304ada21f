"""Buying at the Trading Post, here or in a roster app."""

import re
from functools import partial

from msgspec.structs import replace

from engine.model.catalogues import shipped_wares
from engine.model.fighter import Item
from engine.model.gang import Gang
from engine.model.limits import MAX_NAME, MAX_NOTE, MAX_STASH_ENTRIES, clean_name, read_number
from engine.model.names import fold, listed, suggest
from engine.model.questions import Field, Form, Option, PickOne, PickSome, Question, typed
from engine.model.refusal import Refusal
from engine.model.trade import Ware, read_availability
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.budgets import budget_lines, budgets_of
from engine.rules.necromunda.gangs.fighters import fighter_option
from engine.rules.necromunda.gangs.wares import all_wares, ware_named
from engine.rules.necromunda.roster_sync.paying import declare_spending
from engine.rules.necromunda.trade.equipping import at_hand, cannot_carry, kit_lines
from engine.rules.necromunda.trade.prices import Market, Quote, bargains
from engine.rules.necromunda.trade.purchase import Till
from engine.rules.necromunda.trade.seeking import found_so_far
from engine.rules.necromunda.trade.shelves import by_shelf
from engine.rules.necromunda.trade.suppliers import deal_with_supplier

_MOST_AT_ONCE = 100
_HOUSE_LIST = ("house", "houselist", "list", "ganglist")
_KINDS = {
    "weapon": ("weapon",),
    "meleeweapon": ("weapon", "melee"),
    "armour": ("armour",),
    "armor": ("armour",),
    "gear": (),
    "chem": ("chem",),
}
_KINDS |= {"stimm": ("stimm",), "bionic": ("bionic",)}
_KINDS |= dict.fromkeys(("gas", "toxin", "gasweapon", "toxinweapon"), ("weapon", "chem"))
_RATED_NAME = re.compile(r"(.+?)[\s(:-]+((?:rare|illegal|r|i)[\s(:-]*\d+)[\s)]*", re.IGNORECASE)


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
            raise Refusal(f"“{kind}” is not a kind of item. Write weapon, melee weapon, toxin weapon, armour or gear.")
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


def _other_item_question(till: Till) -> Question:
    turn, gang = till.turn, till.gang

    def buy(values: list[str]) -> None:
        typed_name, price, availability, how_many, kind = values
        name = clean_name(typed_name, "The item's name")
        count = read_number(how_many or "1", "How many", 1, _MOST_AT_ONCE)
        if fold(availability) not in _HOUSE_LIST:
            till.buy([_described(turn, gang, name, price, availability, kind)], count)
        elif till.bargain or not price:
            raise Refusal("An item from your House list needs its price, and takes no discount.")
        else:
            cost, known = read_number(price, "The price"), ware_named(turn, name)
            item = Item(known.name if known else name, cost, count, paid=cost)
            usually = f" (listed at {known.cost}, {known.availability})" if known else ""
            budgets = till.budgets(known or Ware(name, cost), house_list=True)
            till.pay_for(item, budgets, f" from the House list{usually}")
            if known and (known.rarity or cost < known.cost):
                turn.headline(gang, f"Bought {item.name} from its House list for {cost}{usually}.")

    fields = [
        Field("Item", "Lucky Charm"),
        Field("List price (if I do not list it)", "10", required=False),
        Field("Common, Rare 9, Illegal 12 or House list", "Common", required=False),
        Field("How many", "1", required=False),
        Field("Kind: weapon, toxin weapon, armour or gear", "gear", required=False),
    ]
    lines = "Name any item. One from your gang's own House list needs no roll and takes no discount."
    return Question("Buy by name", [lines], entry=Form("Buy by name", fields, buy))


def _within_reach(till: Till) -> list[tuple[Ware, Quote]]:
    """What the Seek roll found, the gang can pay for, and the fighter, if there is one, can carry."""
    turn, gang = till.turn, till.gang
    market, spare = Market(turn, gang), max(0, gang.credits - gang.sync.debt)
    quoted = ((ware, market.quote(ware, till.bargain)) for ware in all_wares(turn))
    return [
        (ware, quote)
        for ware, quote in quoted
        if not quote.barred
        and quote.price <= spare + sum(budget.credits for budget in till.budgets(ware))
        and not (till.fighter and cannot_carry(turn, till.fighter, ware.name))
    ]


def _price_tag(ware: Ware, quote: Quote) -> str:
    usually = f" (usually {ware.cost})" if quote.price != ware.cost else ""
    return f"{quote.price} credits{usually}, {quote.availability}"


def _funds(till: Till) -> list[str]:
    return [f"You have {till.gang.credits:,} credits.", *budget_lines(till.turn, till.gang)]


def _shelf_question(till: Till, shelf: str, stock: list[tuple[Ware, Quote]]) -> Question:
    wares = {f"ware {ware.name}": ware for ware, _ in stock}

    choices = []
    for key, (ware, quote) in zip(wares, stock, strict=True):
        payer = next((f"; {budget.why} pays first" for budget in till.budgets(ware)), "")
        choices.append(Option(key, ware.name, detail=_price_tag(ware, quote) + payer))
    whither = f"for {till.fighter.name}" if till.fighter else "for the stash"
    advice = f"Pick one to buy {whither}." if till.bargain else f"Each tick buys one {whither}."
    most = 1 if till.bargain else len(choices)
    entry = PickSome("item", choices, lambda keys: till.buy([wares[key] for key in keys]), most=most)
    return Question(shelf, [*_funds(till), advice], entry=entry)


def buy_question(till: Till) -> Question:
    turn, gang, fighter, bargain = till.turn, till.gang, till.fighter, till.bargain

    def ask_whom() -> Question:
        choices = [fighter_option(one, more=partial(buy_question, Till(turn, gang, one))) for one in at_hand(gang)]
        return Question("Buy for whom?", ["They are equipped at once."], entry=PickOne("fighter", choices))

    options = [Option("other", "Buy by name", more=partial(_other_item_question, till))]
    if not (fighter or bargain) and at_hand(gang):
        options.append(Option("for", "Buy for a fighter", more=ask_whom))
    for offer in () if bargain else bargains(turn, gang):
        cheaper = partial(buy_question, Till(turn, gang, fighter, offer))
        options.append(Option(f"{offer.name} price", f"{offer.name} price", more=cheaper))
    stock = [(ware.tags, (ware, quote)) for ware, quote in _within_reach(till)]
    sought = "" if gang.visit.seek_total is None else found_so_far(turn, gang)
    shown = "I list only what you can buy." if stock else "You can afford nothing that is on sale."
    return Question(
        f"{bargain.name} price: one item" if bargain else f"Buy for {fighter.name}" if fighter else "Buy",
        [*_funds(till), sought, shown, *(kit_lines(turn, fighter) if fighter else ())],
        options,
        by_shelf(stock, partial(_shelf_question, till)) if stock else None,
    )


def priced_wares(scene: Scene) -> list[tuple[str, str]]:
    """Every ware's name, with its price for the acting gang and whether the Seek roll has found it."""
    market = Market(scene, scene.acting_gang())
    quoted = ((ware, market.quote(ware)) for ware in all_wares(scene))
    return [(ware.name, _price_tag(ware, quote) + (", not found" if quote.barred else "")) for ware, quote in quoted]


class BuyItem(Command, frozen=True):
    """Buy by name. Only an item that the Trading Post does not list needs its price and availability."""

    name: str
    price: int | None = None
    availability: str = ""
    count: int = 1
    fighter: str = ""  # who takes it; otherwise it goes to the stash

    def run(self, turn: Turn) -> None:
        values = (self.name, "" if self.price is None else str(self.price), self.availability, str(self.count), "")
        whose = ("for", typed(self.fighter)) if self.fighter else ()
        Answer("TradingPost", ("buy", *whose, "other"), values).run(turn)


def _declared(scene: Scene, entry: str) -> Ware:
    rated = _RATED_NAME.fullmatch(entry)
    if ware := ware_named(scene, entry) or (rated and ware_named(scene, rated[1])):
        return ware
    if not rated:
        raise _unlisted(scene, entry, "add its availability, as in “Meltagun R11”.")
    return Ware(clean_name(rated[1], "An item's name"), 0, *read_availability(rated[2]))


def roster_app_question(turn: Turn, gang: Gang) -> Question:
    def settle(values: list[str]) -> None:
        spent = read_number(values[0], "Credits spent")
        free = read_number("".join(values[2:]) or "0", "Free gear")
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
        declare_spending(turn, gang, spent, f"Shopped in a roster app{taken}", free)
        for ware in {ware.name: ware for ware in wares}.values():
            deal_with_supplier(turn, gang, ware)

    fields = [
        Field("Credits spent", "10"),
        Field("Rare or Illegal items taken, with commas", "none", required=False, longest=MAX_NOTE),
    ]
    if budgets_of(turn, gang):
        fields.append(Field("How much of that your free gear covers", "0"))
    return Question(
        "I shopped in my roster app",
        [
            f"Say what you spent of your {gang.credits:,} credits. It counts for rating until your next import.",
            "Leave out anything that you have already paid for after an import.",
            *budget_lines(turn, gang),
            found_so_far(turn, gang),
        ],
        entry=Form("What did you spend?", fields, settle),
    )
