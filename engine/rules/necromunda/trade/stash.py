"""Selling from the stash, and moving gear between the stash and the fighters."""

from collections.abc import Iterable
from functools import partial

from engine.model.fighter import Fighter, Item, Rank
from engine.model.gang import Gang
from engine.model.names import fold
from engine.model.questions import Act, Option, PickOne, Question
from engine.model.refusal import Refusal
from engine.model.story import Change, Lines
from engine.model.tables import catalogue
from engine.model.tabletop.underhells import UnderhellsRules
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.fighters import fighter_option
from engine.rules.necromunda.gangs.wares import ware_named
from engine.rules.necromunda.roster_sync.baselines import change_cost

_LOWEST_SALE = 5
_MOST_WEAPONS = 3
_MOST_GEAR = 50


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


def _tagged(scene: Scene, item: Item, tag: str) -> bool:
    ware = ware_named(scene, item.name)
    return ware is not None and tag in ware.tags


def _item_option(item: Item, do: Act, detail: str, barred: str = "") -> Option:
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
        choices.append(_item_option(item, partial(sell, item), detail, barred))
    terms = (
        f"Pick an item to sell one. It fetches its value less D6×10: at least {_LOWEST_SALE}, at most what you paid."
    )
    return Question("Sell", [terms], entry=PickOne("item", choices))


def _move_gear(turn: Turn, gang: Gang, fighter: Fighter, text: str, value: int) -> None:
    before = fighter.cost
    change_cost(gang, fighter, value)
    turn.tell(gang, text, change=Change("Cost", before, fighter.cost), lead=fighter.name)


def _kit_question(turn: Turn, gang: Gang, fighter: Fighter, afterwards: Act) -> Question:
    def equip(item: Item) -> None:
        if len(fighter.gear) >= _MOST_GEAR:
            raise Refusal(f"A fighter can carry {_MOST_GEAR} items at most.")
        fighter.gear.append(books.unstash(gang, item))
        _move_gear(turn, gang, fighter, f"takes {item.name} from the stash.", item.value)
        if _tagged(turn, item, "rolled type"):
            books.keep_note(turn, gang, f"{fighter.name}'s {item.name}: roll for its type, unless it has one already.")
        afterwards()

    def stow(item: Item) -> None:
        if full := books.stash_is_full(gang, item):
            raise Refusal(full)
        fighter.gear.remove(item)
        books.stash(gang, item)
        _move_gear(turn, gang, fighter, f"returns {item.name} to the stash.", -item.value * item.count)
        afterwards()

    def ask_stow() -> Question:
        choices = [
            _item_option(
                item,
                partial(stow, item),
                f"Worth {item.value} credits",
                "A fighter never gives up a weapon." if _tagged(turn, item, "weapon") else "",
            )
            for item, *_ in by_name(fighter.gear)
        ]
        return Question(f"What does {fighter.name} return?", entry=PickOne("item", choices))

    keeps_pets = fighter.rank in (Rank.LEADER, Rank.CHAMPION)
    choices = [
        _item_option(
            item,
            partial(equip, item),
            f"Worth {item.value} credits",
            "Only a Leader or Champion can own a beast." if _tagged(turn, item, "beast") and not keeps_pets else "",
        )
        for *_, item in by_name(gang.stash)
    ]
    lines: Lines = [f"Carries: {', '.join(item.name for item in fighter.gear)}." if fighter.gear else ""]
    lines.append("A weapon, once taken, cannot be given up.")
    if sum(item.count for item in fighter.gear if _tagged(turn, item, "weapon")) >= _MOST_WEAPONS:
        lines.append(f"They already have {_MOST_WEAPONS} weapons, which is the usual limit.")
    return Question(
        f"Equip {fighter.name}",
        lines,
        [Option("stow", "Return gear to the stash", more=ask_stow)] if fighter.gear else [],
        PickOne("item", choices) if choices else None,
    )


def equippable(gang: Gang) -> list[Fighter]:
    present = (fighter for fighter in gang.fighters.values() if fighter.member and not fighter.captivity)
    return [fighter for fighter in present if gang.stash or fighter.gear]


def equip_question(turn: Turn, gang: Gang, afterwards: Act) -> Question:
    choices = [
        fighter_option(one, more=partial(_kit_question, turn, gang, one, afterwards)) for one in equippable(gang)
    ]
    return Question("Equip whom?", entry=PickOne("fighter", choices))
