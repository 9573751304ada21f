"""The dice of a crew: how many, who is dealt, and who takes a psyker's place."""

from engine.model.battle import Battle, Side
from engine.model.crew import Crew, Places
from engine.model.crew_rules import ANY, CrewRule
from engine.model.dice import parse
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.limits import MAX_FIGHTERS
from engine.model.story import Line
from engine.model.tables import span
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.crews.rules import crew_rule, scenario_crews
from engine.rules.necromunda.battle.sides import gang_sides
from engine.rules.necromunda.gangs.fielding import at_home, fit_to_fight, unattached, with_their_beasts
from engine.rules.necromunda.gangs.fighters import picked

_CAUGHT_AT_HOME = 3  # or less, on a D6


def _scope(battle: Battle, part: str) -> str:
    """Changing the scenario and changing it back gives the same dice."""
    return battle.dice_scope(f"{part} for {battle.scenario} in cycle {battle.cycle}")


def _fixed(amount: str) -> int | None:
    """None for dice."""
    if amount == ANY:
        return MAX_FIGHTERS
    return int(amount or 0) if not amount or amount.isdecimal() else None


def places_of(scene: Scene, battle: Battle, side: Side, gang: Gang) -> Places | None:
    """None while there are dice to roll for it."""
    rule = crew_rule(scene, battle, side)
    chosen, dealt = _fixed(rule.chosen), _fixed(rule.dealt)
    if side.places or chosen is None or dealt is None or (rule.home_turf and at_home(gang)):
        return side.places
    return Places(chosen, dealt)


def roll_places(turn: Turn, battle: Battle) -> None:
    """For every side at once, and in the open."""
    sizes = scenario_crews(turn, battle).sizes
    sides = [(side, gang) for side, gang in gang_sides(turn, battle) if not places_of(turn, battle, side, gang)]
    with turn.dice_of(_scope(battle, "crew sizes")):
        if sizes and sides:
            roll = turn.roll(None, scenario_crews(turn, battle).both.chosen, "crew size")
            size = next(size for totals, size in sizes.items() if roll.total in span(totals))
            line = turn.tell(None, f"{size} chosen.", roll, lead="Crew size:")
            for side, _ in sides:
                side.places = Places(size, lines=[line])
        else:
            for side, gang in sides:
                side.places = _rolled_places(turn, gang, crew_rule(turn, battle, side))


def _rolled_places(turn: Turn, gang: Gang, rule: CrewRule) -> Places:
    lines: list[Line] = []
    short_of: dict[str, int] = {}

    def count(amount: str, part: str, how: str) -> int:
        if (fixed := _fixed(amount)) is not None:
            return fixed
        roll = turn.roll(gang, amount, "crew size")
        lines.append(turn.tell(gang, f"{roll.total} {how}.", roll, lead="Crew size:"))
        if short := max(term.sides for term in parse(amount)) - min(roll.faces):
            short_of[part] = short
        return roll.total

    chosen, dealt = count(rule.chosen, "chosen", "chosen"), count(rule.dealt, "dealt", "at random")
    places = Places(chosen, dealt, lines=lines, short_of=short_of)
    for fighter in at_home(gang) if rule.home_turf else ():
        roll = turn.roll(gang, "D6", "hanger-on at home")
        caught = roll.total <= _CAUGHT_AT_HOME
        lines.append(turn.tell(gang, "must join the crew." if caught else "is away.", roll, lead=fighter.name))
        if caught:
            places.hangers_on.append(fighter.id)
            if places.chosen:
                places.chosen -= 1
            elif places.dealt:
                places.dealt -= 1
    return places


def form_crew(
    turn: Turn, battle: Battle, gang: Gang, places: Places, chosen: list[Fighter], excused: list[Fighter]
) -> Crew:
    deck = [fighter for fighter in fit_to_fight(gang) if fighter not in chosen and fighter not in excused]
    with turn.dice_of(_scope(battle, "crew")):
        dealt = turn.draw(gang, deck, places.dealt, "crew", secret=True)
    at_hand = [fighter for fighter in picked(gang, places.hangers_on) if not fighter.unfit]
    everyone = [*with_their_beasts(gang, [*chosen, *dealt]), *at_hand, *unattached(gang)]
    return Crew([fighter.id for fighter in everyone], [fighter.id for fighter in dealt])


def reserves(gang: Gang, crew: Crew) -> list[Fighter]:
    """Those who are left to be dealt."""
    return [fighter for fighter in fit_to_fight(gang) if fighter.id not in (*crew.fighters, *crew.set_aside)]


def set_aside(turn: Turn, battle: Battle, gang: Gang, crew: Crew, psyker: Fighter) -> None:
    """One who was dealt is replaced, and one who was not is kept out of the reinforcements."""
    with turn.dice_of(_scope(battle, f"crew redraw {len(crew.set_aside)}")):
        fresh = turn.draw(gang, reserves(gang, crew), int(psyker.id in crew.dealt), "crew", secret=True)
    leaving = {fighter.id for fighter in with_their_beasts(gang, [psyker])}
    crew.set_aside.append(psyker.id)
    crew.dealt = [*(id for id in crew.dealt if id != psyker.id), *(fighter.id for fighter in fresh)]
    crew.fighters = [
        *(id for id in crew.fighters if id not in leaving),
        *(f.id for f in with_their_beasts(gang, fresh)),
    ]
