"""Exact chances, and how they are put to a player."""

from collections.abc import Callable
from fractions import Fraction

from engine.model.dice import outcomes
from engine.model.tables import Table


def total_chances(dice: str) -> dict[int, Fraction]:
    ways = outcomes(dice)
    every_way = sum(ways.values())
    return {total: Fraction(count, every_way) for total, count in ways.items()}


def row_chances(table: Table, modifier: int = 0, counts_as: Callable[[int], int] = int) -> dict[str, Fraction]:
    """The chance of each result by name, in the table's order. `counts_as` may turn a modified total into another."""
    ways, throws = dict.fromkeys((row.name for row in table.rows), 0), outcomes(table.die)
    for total, count in throws.items():
        ways[table.row(counts_as(total + modifier)).name] += count
    every_way = sum(throws.values())
    return {name: Fraction(count, every_way) for name, count in ways.items()}


def percent(chance: Fraction) -> str:
    """To the nearest whole, but only what is impossible is 0%, and only what is certain is 100%."""
    rounded = (200 * chance.numerator + chance.denominator) // (2 * chance.denominator)
    if rounded == 0 and chance > 0:
        return "under 1%"
    if rounded == 100 and chance < 1:
        return "over 99%"
    return f"{rounded}%"
