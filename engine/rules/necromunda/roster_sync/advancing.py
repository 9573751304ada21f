"""Telling how much of a rise in a fighter's cost was an advance, and so was paid for with XP."""

from collections.abc import Mapping
from functools import lru_cache

from engine.model.catalogues import Advances
from engine.model.fighter import Fighter, Rank
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.fighters import STAT_LIMITS

_MOST_AT_ONCE = 3  # advances between two imports; a player who bought more gives the figures


def most_that_xp_buys(scene: Scene, xp: int) -> int:
    table = scene.tables.of(Advances)
    deals = [(one.xp, one.cost) for one in table.bought] + [(table.ganger_xp, one.cost) for one in table.rolled]
    value = 0
    for price, cost in sorted((deal for deal in deals if deal[0]), key=lambda deal: deal[1] / deal[0], reverse=True):
        bought, xp = divmod(xp, price)
        value += bought * cost
    return value


def deals_for(scene: Scene, fighter: Fighter, most_value: int, at_once: int = _MOST_AT_ONCE) -> list[tuple[int, int]]:
    """The XP and value of each advance, or run of them, that the fighter could afford. The simplest come first."""
    table = scene.tables.of(Advances)
    if fighter.rank in (Rank.GANGER, Rank.BEAST):
        singles = [(table.ganger_xp, one.cost) for one in table.rolled]
    else:
        repeats = (0,) if fighter.rank in (Rank.JUVE, Rank.PROSPECT) else (0, table.repeat_xp, 2 * table.repeat_xp)
        singles = [(one.xp + extra, one.cost) for extra in repeats for one in table.bought if one.stats or not extra]
    return [deal for deal in _runs_of(tuple(singles), at_once) if deal[0] <= fighter.xp and deal[1] <= most_value]


@lru_cache
def _runs_of(singles: tuple[tuple[int, int], ...], longest: int) -> list[tuple[int, int]]:
    runs = [(0, 0)]
    for _ in range(longest):
        longer = ((xp + price, value + cost) for xp, value in runs for price, cost in singles)
        runs = list(dict.fromkeys([*runs, *longer]))
    return runs[1:]


def steps_better(stat: str, before: int, after: int) -> int:
    best, worst = STAT_LIMITS[stat]
    return after - before if best > worst else before - after


def value_of_improvements(scene: Scene, before: Mapping[str, int], after: Mapping[str, int], new_skills: int) -> int:
    """What a better profile and more skills add to a fighter's cost, at the advances' lowest prices."""
    bought = scene.tables.of(Advances).bought
    value = max(0, new_skills) * min(one.cost for one in bought if not one.stats)
    for stat in before.keys() & after.keys():
        steps = steps_better(stat, before[stat], after[stat])
        value += max(0, steps) * min((one.cost for one in bought if stat in one.stats), default=0)
    return value


def advance_within(scene: Scene, rise: int, xp_spent: int) -> int:
    return max(0, min(rise, most_that_xp_buys(scene, xp_spent))) if xp_spent > 0 else 0
