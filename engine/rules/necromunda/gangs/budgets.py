"""Gear budgets: credits that buy only certain goods, are spent before the gang's own, and are never cash."""

from msgspec.structs import replace

from engine.model.dice import Roll
from engine.model.gang import Gang
from engine.model.trade import Budget, Ware
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.holdings import type_of

_GOODS = {"any": "", "common": "Common ", "house list": "House-list "}


def budgets_of(scene: Scene, gang: Gang) -> list[Budget]:
    """Those that can still be spent: a fighter's own first, then the first to lapse, then the narrowest."""
    usable = (budget for budget in _unlapsed(scene, gang) if not budget.fighter or budget.fighter in gang.fighters)
    return sorted(usable, key=lambda b: (not b.fighter, not b.until, b.until, not b.tagged, b.goods == "any"))


def _unlapsed(scene: Scene, gang: Gang) -> list[Budget]:
    return [budget for budget in gang.budgets if not budget.until or budget.until >= scene.game.cycle]


def terms(gang: Gang, budget: Budget) -> str:
    what = f"{_GOODS[budget.goods]}gear{f' ({budget.tagged} only)' if budget.tagged else ''}"
    whose = f" for {gang.fighters[budget.fighter].name}" if budget.fighter in gang.fighters else ""
    when = f", until the end of cycle {budget.until}" if budget.until else ""
    if budget.recruits:
        what += ", fighters or hangers-on"
    if budget.one_visit:
        when = ". What is left when you leave the Trading Post is lost"
    return f"{budget.credits:,} credits of free {what}{whose}{when}"


def budget_lines(scene: Scene, gang: Gang) -> list[str]:
    return [f"{budget.why}: {terms(gang, budget)}." for budget in budgets_of(scene, gang)]


def grant_budget(turn: Turn, gang: Gang, budget: Budget, roll: Roll | None = None) -> None:
    if budget.credits > 0:
        gang.budgets = [*_unlapsed(turn, gang), budget]
        turn.tell(gang, f"To spend at the Trading Post: {terms(gang, budget)}.", roll, news=not budget.one_visit)


def budgets_for(scene: Scene, gang: Gang, ware: Ware, fighter: int = 0, *, house_list: bool = False) -> list[Budget]:
    """Those that may pay for a ware. `house_list` is the player's word that their own list has it."""
    if not gang.budgets:
        return []
    listed = type_of(scene, gang).house_list
    allowed = {
        "any": True,
        "common": not ware.rarity,
        "house list": house_list or (ware.name in listed if listed else not ware.rarity),
    }
    # Only the player knows what kind of thing an item is that nobody has described.
    return [
        budget
        for budget in budgets_of(scene, gang)
        if allowed[budget.goods]
        and budget.fighter in (0, fighter)
        and (not budget.tagged or budget.tagged in ware.tags or (house_list and not ware.tags))
    ]


def draw_on(gang: Gang, budgets: list[Budget], price: int, bought: str) -> tuple[int, list[str]]:
    """What is left to pay once these budgets have paid what they can, and a line for each that did."""
    lines = []
    for budget in budgets:
        if paid := min(price, budget.credits):
            price, left = price - paid, budget.credits - paid
            place = gang.budgets.index(budget)
            rest = [replace(budget, credits=left)] if left else []
            gang.budgets = [*gang.budgets[:place], *rest, *gang.budgets[place + 1 :]]
            lines.append(f"{budget.why} pays {paid:,} for {bought}, and has {left:,} left.")
    return price, lines
