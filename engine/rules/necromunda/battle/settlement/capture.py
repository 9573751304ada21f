"""Who may take a side's fighters captive, and how hard it is to get away from them."""

from engine.model.battle import Battle, Side
from engine.model.tabletop.gateway import Variant
from engine.rules.necromunda.battle.sides import won
from engine.rules.necromunda.battle.supplements.gate import played_as


def captors(battle: Battle, side: Side) -> list[Side]:
    """Winners first. Allies who won together take no captives from each other, nor do gangs that all flee as one."""
    if played_as(battle, Variant.FORCES):
        return []
    others = (other for other in battle.sides if other is not side and not (won(battle, side) and won(battle, other)))
    return sorted(others, key=lambda other: not won(battle, other))


def escape_modifier(battle: Battle, side: Side, *, webbed: bool = False) -> int:
    drawn = not (battle.result and battle.result.winners)
    return (0 if won(battle, side) else -1 if drawn else -2) - (2 if webbed else 0)
