"""Paying for wares: budgets first and then credits, for the stash or straight onto a fighter."""

from dataclasses import dataclass

from engine.model.fighter import Fighter, Item
from engine.model.gang import Gang
from engine.model.refusal import Refusal
from engine.model.trade import Budget, Ware
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.budgets import budgets_for, draw_on
from engine.rules.necromunda.gangs.wares import MASTER_CRAFTED
from engine.rules.necromunda.roster_sync.paying import spend_unless_owed
from engine.rules.necromunda.trade.equipping import equip
from engine.rules.necromunda.trade.forgery import forged_price
from engine.rules.necromunda.trade.prices import Bargain, Market
from engine.rules.necromunda.trade.suppliers import deal_with_supplier


def item_label(name: str, count: int) -> str:
    return f"{name} × {count}" if count > 1 else name


@dataclass(frozen=True)
class Till:
    """Where a gang pays, and on what terms."""

    turn: Turn
    gang: Gang
    fighter: Fighter | None = None  # who takes the goods, if they are not for the stash
    bargain: Bargain | None = None

    def budgets(self, ware: Ware, *, house_list: bool = False) -> list[Budget]:
        return budgets_for(self.turn, self.gang, ware, self.fighter.id if self.fighter else 0, house_list=house_list)

    def buy(self, wares: list[Ware], count: int = 1) -> None:
        """All or nothing. Everything is quoted first, so a seal that is lost midway bars none of it."""
        market = Market(self.turn, self.gang)
        quotes = [market.quote(ware, self.bargain) for ware in wares]
        if barred := next((quote.barred for quote in quotes if quote.barred), ""):
            raise Refusal(barred)
        if self.bargain:
            if len(wares) * count > 1:
                raise Refusal("That price is for one item only.")
            self.gang.visit.bargains_struck.append(self.bargain.name)
        self._check_funds([(ware, quote.price * count) for ware, quote in zip(wares, quotes, strict=True)])
        for ware, quote in zip(wares, quotes, strict=True):
            prices = [forged_price(self.turn, self.gang, ware.name, quote.price) for _ in range(count)]
            name = f"{ware.name} ({MASTER_CRAFTED})" if self.bargain and self.bargain.master_crafts else ware.name
            for price in dict.fromkeys(prices):
                self.pay_for(Item(name, ware.cost, prices.count(price), paid=price), self.budgets(ware))
            deal_with_supplier(self.turn, self.gang, ware)

    def _check_funds(self, prices: list[tuple[Ware, int]]) -> None:
        """Before any die is rolled, so that a refusal cannot show what a roll would be."""
        kept = self.gang.budgets
        due = sum(draw_on(self.gang, self.budgets(ware), price, ware.name)[0] for ware, price in prices)
        self.gang.budgets = kept
        if short := books.cannot_afford(self.gang, due):
            raise Refusal(short)

    def pay_for(self, item: Item, budgets: list[Budget], where: str = "") -> None:
        turn, gang, label = self.turn, self.gang, item_label(item.name, item.count)
        if not self.fighter and (full := books.stash_is_full(gang, item)):
            raise Refusal(full)
        due, lines = draw_on(gang, budgets, (item.paid or 0) * item.count, label)
        spend_unless_owed(turn, gang, due, f"Bought {label}{where}")
        for line in lines:
            turn.tell(gang, line)
        if self.fighter:
            for _ in range(item.count):
                equip(turn, gang, self.fighter, Item(item.name, item.value, paid=item.paid))
        else:
            books.stash(gang, item)
