"""How things stand at the Ash Gate: the air, the count of escapees, the three endings, and who has won."""

from functools import partial
from itertools import groupby

from engine.model.battle import Battle, Role, Side
from engine.model.story import Card, Line, Lines
from engine.model.tables import catalogue
from engine.model.tabletop.gateway import Gateway, GatewayRules, Variant
from engine.model.tabletop.tracker import Deed
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.supplements.wording import labelled
from engine.rules.necromunda.gangs.fielding import fit_to_fight


def played_as(battle: Battle, *variants: Variant) -> bool:
    return battle.gateway is not None and battle.gateway.variant in variants


def places(battle: Battle, role: Role) -> list[int]:
    return [place for place, side in enumerate(battle.sides) if side.role is role]


def runners(battle: Battle) -> list[int]:
    """The sides that are trying to get through the gate."""
    return places(battle, Role.DEFENDER) if played_as(battle, Variant.STANDARD, Variant.FORCES) else []


def chooses_its_crew(gateway: Gateway, side: Side) -> bool:
    """Within the crew limit, as all do but a lone defender and the Arbitrator's forces."""
    return (gateway.variant is Variant.STANDARD) == (side.role is Role.ATTACKER)


def starting_crew(scene: Scene, battle: Battle, place: int) -> int:
    """The starting crew of a side that runs for the gate, or 0 if unknown. It follows the roster until it is entered or
    round 1 begins.
    """
    side, gateway = battle.sides[place], battle.gateway
    if side.starting_crew or gateway is None:
        return side.starting_crew
    gang = scene.game.gangs.get(side.gang)
    fit = len(fit_to_fight(gang)) if gang else 0
    if gang and side.crew and side.crew.fighters:
        return sum(fighter.id in side.crew.fighters for fighter in fit_to_fight(gang)) or 1
    return min(fit or gateway.crew_limit, gateway.crew_limit) if chooses_its_crew(gateway, side) else fit


def largest_crew(battle: Battle, side: Side) -> int | None:
    """The most who can have fought for a side, if the battle says."""
    if side.starting_crew:
        return side.starting_crew
    return battle.gateway.crew_limit if battle.gateway and chooses_its_crew(battle.gateway, side) else None


def needed(starting_crew: int) -> int:
    return max(1, starting_crew // 3)


def escaped(battle: Battle, place: int) -> int:
    return len(battle.tracker.of(Deed.ESCAPED, side=place))


def on_table(battle: Battle, place: int) -> int:
    if battle.tracker.has(Deed.GONE, side=place):
        return 0
    left = battle.tracker.of(Deed.ESCAPED, Deed.OUT, Deed.FLED, side=place)
    return max(0, battle.sides[place].starting_crew - len(left))


def _standing(battle: Battle, role: Role) -> list[int]:
    return [place for place in places(battle, role) if not battle.tracker.has(Deed.GONE, side=place)]


def _storm_round(variant: Variant, round: int) -> int:
    """In reverse, the storm runs backwards from the last round."""
    return catalogue(GatewayRules).last_round + 1 - round if variant is Variant.REVERSE else round


def _visibility(variant: Variant, round: int) -> str:
    return catalogue(GatewayRules).visibility_in(_storm_round(variant, round)) or "clear"


def visibility_by_round(variant: Variant) -> str:
    spells = []
    for visibility, spell in groupby(range(1, catalogue(GatewayRules).last_round + 1), partial(_visibility, variant)):
        first, *later = spell
        spells.append(f"{visibility} in {f'rounds {first}–{later[-1]}' if later else f'round {first}'}")
    return ", ".join(spells)


def gate_is_open(battle: Battle, round: int) -> bool:
    gateway = battle.gateway
    return gateway is not None and _storm_round(gateway.variant, round) > catalogue(GatewayRules).opens_in


def wind_blows(battle: Battle, round: int) -> bool:
    """In that round's End phase."""
    return gate_is_open(battle, round) or gate_is_open(battle, round + 1)


def unopposed(battle: Battle) -> bool:
    """Whether the attackers are all gone. The players then choose to end the battle or play on to the gate."""
    return played_as(battle, Variant.STANDARD) and not (
        _standing(battle, Role.ATTACKER) or battle.tracker.has(Deed.PLAY_ON)
    )


def why_it_ends(battle: Battle) -> str:
    """Asked at the end of a round. Empty if the battle goes on."""
    if battle.tracker.round >= catalogue(GatewayRules).last_round:
        return "That was the last round."
    if played_as(battle, Variant.REVERSE):
        return "No two gangs are left on the table." if len(_standing(battle, Role.DEFENDER)) <= 1 else ""
    spent = all(on_table(battle, place) < needed(battle.sides[place].starting_crew) for place in runners(battle))
    return "Under a third of the crew is left on the table." if spent else ""


def victors(battle: Battle) -> tuple[int, ...]:
    through = [
        place for place in runners(battle) if escaped(battle, place) >= needed(battle.sides[place].starting_crew)
    ]
    held_out = _standing(battle, Role.DEFENDER) if played_as(battle, Variant.REVERSE) else []
    return tuple(through or held_out or places(battle, Role.ATTACKER))


def gate_status(scene: Scene, battle: Battle, gateway: Gateway) -> Lines:
    if not (round := battle.tracker.round):
        return [
            Line(crew_line(scene, battle, gateway, place).text, lead=f"{side.name}:")
            for place, side in enumerate(battle.sides)
        ]
    lines: Lines = [
        Line("open" if gate_is_open(battle, round) else "shut", lead="Gate:"),
        Line(_visibility(gateway.variant, round), lead="Visibility:"),
    ]
    for place in runners(battle):
        side = battle.sides[place]
        count = f"{escaped(battle, place)} escaped, {needed(side.starting_crew)} needed"
        lines.append(Line(f"{count}, {on_table(battle, place)} on the table", lead=f"{side.name}:"))
    return lines


def crew_line(scene: Scene, battle: Battle, gateway: Gateway, place: int) -> Line:
    side, lone = battle.sides[place], gateway.variant is Variant.STANDARD
    if place in runners(battle) and (crew := starting_crew(scene, battle, place)):
        text = f"{crew}, of whom {needed(crew)} must escape"
    elif chooses_its_crew(gateway, side):
        text = f"up to {gateway.crew_limit}, chosen"
    else:
        text = "the whole gang" if lone else "whatever the Arbitrator brings"
    return Line(text, lead="Crew:")


def add_gateway_briefing(gateway: Gateway, card: Card) -> None:
    rules = catalogue(GatewayRules)
    card.lines += gateway.roll_off
    lines = labelled(rules.briefings[gateway.variant].lines)
    lines.append(Line("Each player chooses two cards.", lead="Tactics:"))
    if gateway.variant is Variant.STANDARD:
        rewards = f"{rules.reputation} reputation for each attacker, and {rules.bottled_reputation} more"
        lines.append(Line(f"{rewards} if the defender bottles out. The defender is gone either way.", lead="Rewards:"))
    card.add("The Ash Gate", lines)
    last_gust = rules.last_round - rules.opens_in
    when = f"up to round {last_gust}" if gateway.variant is Variant.REVERSE else f"from round {rules.opens_in}"
    storm = {"Wind": f"In each End phase {when}. {rules.wind}", "Visibility": visibility_by_round(gateway.variant)}
    card.add("The ash storm", labelled(storm))
