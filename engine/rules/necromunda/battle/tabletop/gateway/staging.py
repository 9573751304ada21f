"""Who defends at the Ash Gate."""

from engine.model.battle import Battle, Role, Side
from engine.model.refusal import Refusal
from engine.model.story import Line
from engine.model.tables import catalogue
from engine.model.tabletop.gateway import Gateway, GatewayRules, Variant
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.tabletop.taps import roll_off

_FORCES = "The Arbitrator's forces"


def fewest_gangs(variant: Variant) -> int:
    return 1 if variant is Variant.FORCES else 2


def make_gateway(turn: Turn, battle: Battle, variant: Variant, *, finale: bool = False) -> None:
    """Cast the battle's sides, which are all gangs with their ratings so far."""
    sides = battle.sides
    if len(sides) < fewest_gangs(variant):
        raise Refusal(f"“{variant}” needs at least {fewest_gangs(variant)} gangs.")
    lone = variant is Variant.STANDARD
    gateway = battle.gateway = Gateway(variant, catalogue(GatewayRules).crew_limit(len(sides) - lone), finale)
    battle.scenario = battle.kind.value
    if lone:
        defender = _highest_rated(turn, battle, gateway)
        battle.sides = [*(side for side in sides if side is not defender), defender]
    else:
        battle.sides = [*sides, Side(_FORCES, Role.ATTACKER)]
    for place, side in enumerate(battle.sides, 1):
        side.role = Role.DEFENDER if (place == len(battle.sides)) == lone else Role.ATTACKER


def _highest_rated(turn: Turn, battle: Battle, gateway: Gateway) -> Side:
    highest = max(side.rating for side in battle.sides)
    level = [side for side in battle.sides if side.rating == highest]
    with turn.dice_of(battle.dice_scope("defender")):
        place, dice = roll_off(turn, [side.name for side in level], "defender")
    gateway.roll_off = [Line("the highest roll defends.", lead="Level on rating:"), *dice] if dice else []
    return level[place]
