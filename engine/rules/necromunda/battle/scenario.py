"""Rolling a battle's scenario, and the ways to change it: the Underdog's table, a re-roll, a shift, an Ambush."""

from collections.abc import Callable
from functools import partial

from engine.model.battle import Battle, BattleKind, Role, Side, Stage
from engine.model.bends import Bend
from engine.model.catalogues import Skills
from engine.model.dice import Roll
from engine.model.gang import Gang
from engine.model.inventions import InventedScenario
from engine.model.limits import clean_name
from engine.model.names import fold
from engine.model.questions import Default, Field, Form, Option, PickOne, Question, Tone, confirm, nothing
from engine.model.refusal import Refusal
from engine.model.scenarios import Scenarios
from engine.model.story import Kind
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, Step
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle
from engine.rules.necromunda.battle.crews.secrecy import forget_crews, is_in
from engine.rules.necromunda.battle.preparation import bring_hivers
from engine.rules.necromunda.battle.sides import (
    BEFORE_THE_REPORT,
    battle_at,
    forget_rewards,
    gang_sides,
    lane_of,
    scenario_of,
)
from engine.rules.necromunda.gangs.abilities import best_of
from engine.rules.necromunda.gangs.fighters import STAT_LIMITS
from engine.rules.necromunda.gangs.influences import bend_total, bender

UNDERDOG = "underdog_scenarios"
_VETO = "veto"
_AMBUSH = "Ambush"
_TESTED, _SPRUNG = "ambush", "ambush sprung"


def usual_table(scene: Scene) -> str:
    return ruleset_of(scene.game).scenario_tables[0]


def determine_scenario(turn: Turn, battle: Battle) -> None:
    """Roll at once, unless an Underdog must first say on which table."""
    underdogs = [gang for _, gang in gang_sides(turn, battle) if bender(turn, gang, Bend.UNDERDOG_TABLE)]
    if not underdogs:
        roll_scenario(turn, battle, usual_table(turn))
        return
    with turn.in_lane(lane_of(battle)):
        for gang in underdogs:
            turn.then_for(gang, ChooseScenarioTable(battle.id))
        turn.then(RollStandardScenario(battle.id))


def roll_scenario(turn: Turn, battle: Battle, table: str, why: str = "") -> None:
    battle.scenario_rolls += 1
    with turn.dice_of(battle.dice_scope(f"scenario {battle.scenario_rolls}")):
        roll = turn.roll(None, turn.tables[table].die, table)
    battle.scenario_table, battle.scenario_roll = table, roll.total
    for side in battle.sides:
        side.shift = 0
    set_scenario(turn, battle, turn.tables[table].row(roll.total).name, why, roll)


def set_scenario(turn: Turn, battle: Battle, name: str, why: str = "", roll: Roll | None = None) -> None:
    turn.topic = Kind.BATTLE
    before = battle.scenario, battle.sides[0].role
    battle.scenario = name
    forget_rewards(battle)
    turn.close(ChooseScenario, battle=battle.id)
    if name == turn.tables.of(Scenarios).free_choice:
        chooser = turn.game.gangs.get(battle.underdog or ruleset_of(turn.game).scenario_chooser(turn, battle))
        if chooser:
            turn.open(chooser, ChooseScenario(battle.id))
            why = f"{why} {chooser.name} chooses.".strip()
    battle.scenario_lines = [turn.tell(None, f"{name}. {why}".strip(), roll, lead=f"{battle.title}:")]
    _cast_roles(turn, battle)
    if (name, battle.sides[0].role) != before:
        forget_crews(turn, battle)
    if battle.stage is Stage.OPEN:
        bring_hivers(turn, battle)
        announce_battle(turn, battle)


def _cast_roles(turn: Turn, battle: Battle) -> None:
    """The challenger attacks, unless it is ambushed. In a Skirmish, an Underdog scenario keeps its own roles."""
    if not battle.declared:
        return
    challenger, challenged = battle.sides
    if battle.kind is not BattleKind.SKIRMISH:
        swapped = _SPRUNG in challenged.spent and battle.scenario == _AMBUSH
    else:
        role = scenario_of(turn, battle).underdog
        swapped = bool(role and battle.underdog) and (role is Role.ATTACKER) != (battle.underdog == challenger.gang)
    challenger.role, challenged.role = (Role.DEFENDER, Role.ATTACKER) if swapped else (Role.ATTACKER, Role.DEFENDER)


def rollable(turn: Turn) -> list[str]:
    """The campaign's own scenarios, and then those on its tables."""
    invented = (each.name for each in turn.game.inventions.live(InventedScenario))
    listed = (row.name for table in ruleset_of(turn.game).scenario_tables for row in turn.tables[table].rows)
    names = dict.fromkeys([*invented, *listed])
    return [name for name in names if name != turn.tables.of(Scenarios).free_choice]


def scenario_choices(turn: Turn, choose: Callable[[str], object]) -> list[Option]:
    catalogue = turn.tables.of(Scenarios)
    return [Option(name, name, partial(choose, name), detail=catalogue.named(name).book) for name in rollable(turn)]


def any_scenario_option(turn: Turn, choose: Callable[[str], object]) -> Option:
    """For a scenario from any book. A listed one, however it is typed, keeps its crews and rewards."""
    catalogue = turn.tables.of(Scenarios)

    def named(values: list[str]) -> None:
        name = clean_name(values[0], "A scenario's name")
        if fold(name) in (fold(catalogue.free_choice), fold(catalogue.rescue)):
            raise Refusal(f"{name} cannot be chosen here. Name another scenario.")
        choose(next((known.name for known in catalogue.scenarios if fold(known.name) == fold(name)), name))

    form = Form("Another scenario", [Field("The scenario's name", "Toll Bridge")], named)
    return Option("other", "Another scenario", more=partial(Question, "Another scenario", entry=form))


def can_still_change(battle: Battle, gang: Gang) -> bool:
    """Whether the scenario was rolled, and this gang has yet to see a crew or a result."""
    seen = battle.result or battle.played or is_in(battle, gang) or any(each.crew for each in battle.sides)
    return bool(battle.scenario_table) and not seen


def scenario_options(turn: Turn, battle: Battle, side: Side, gang: Gang) -> list[Option]:
    """What one gang can do about a rolled scenario without consent."""
    if not can_still_change(battle, gang):
        return []
    options = []
    if _can_ambush(turn, battle, side, gang):
        options.append(Option(_TESTED, "Spring an Ambush", more=partial(_ambush, turn, battle, side, gang)))
    if _VETO not in side.spent and (source := bender(turn, gang, Bend.SCENARIO_VETO)):

        def veto() -> None:
            side.spent.append(_VETO)
            roll_scenario(turn, battle, battle.scenario_table, f"{gang.name} forced a re-roll.")

        lines = [f"As {source.name} you may force one re-roll of {battle.scenario}. The new roll stands."]
        options.append(Option(_VETO, "Force a re-roll", more=partial(confirm, "Force a re-roll?", [*lines], veto)))
    if reach := bend_total(turn, gang, Bend.SCENARIO_SHIFT) + best_of(gang, turn.tables.of(Skills).scenario_shift):
        options.append(Option("shift", "Shift the scenario", more=partial(_shift, turn, battle, side, reach)))
    return options


def _can_ambush(turn: Turn, battle: Battle, side: Side, gang: Gang) -> bool:
    stake = turn.game.territories.get(battle.territory)
    defends = bool(stake and stake.holder) and battle.stage is Stage.OPEN and side is battle.sides[1]
    led = not gang.leader.unfit if gang.leader else not gang.fighters
    return defends and led and _TESTED not in side.spent and bender(turn, gang, Bend.AMBUSH) is not None


def _ambush(turn: Turn, battle: Battle, side: Side, gang: Gang) -> Question:
    def test(needed: int) -> None:
        turn.topic = Kind.BATTLE
        side.spent.append(_TESTED)
        with turn.dice_of(battle.dice_scope("ambush")):
            roll = turn.roll(gang, "2D6", "ambush")
        if roll.total >= needed:
            side.spent.append(_SPRUNG)
            battle.scenario_table = ""  # it was not rolled, so nobody can re-roll or shift it
            set_scenario(turn, battle, _AMBUSH, f"{gang.name} passed the Intelligence test ({needed}+).", roll)
        else:
            turn.tell(gang, f"The Leader fails the Intelligence test ({needed}+), so there is no Ambush.", roll)

    title, stakes = "Spring an Ambush?", "One Intelligence test for your Leader. Pass, and you attack in an Ambush."
    if known := gang.leader and gang.leader.profile.get("Int"):
        return confirm(title, [stakes, f"It takes {known}+ on 2D6."], partial(test, known))
    best, worst = STAT_LIMITS["Int"]
    choices = [Option(str(value), f"{value}+", partial(test, value)) for value in range(best, worst + 1)]
    return Question(title, [stakes, "Pick their Intelligence, and I roll."], entry=PickOne("Intelligence", choices))


def _shift(turn: Turn, battle: Battle, side: Side, reach: int) -> Question:
    table = turn.tables[battle.scenario_table]
    others = battle.scenario_roll + sum(other.shift for other in battle.sides if other is not side)

    def shift(by: int) -> None:
        side.shift = by
        set_scenario(turn, battle, table.row(others + by).name, f"{side.name} shifted the roll by {by:+}.")

    options = [
        Option(f"by{by + reach}", f"{by:+}: {table.row(others + by).name}", partial(shift, by))
        for by in range(-reach, reach + 1)
        if by != side.shift
    ]
    return Question("Shift the scenario", [f"The roll was {battle.scenario_roll}. Opposing shifts cancel."], options)


class ChooseScenarioTable(Decision, frozen=True):
    battle: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        battle = battle_at(turn, self.battle, *BEFORE_THE_REPORT)
        if battle is None or battle.scenario:
            return None

        def underdog() -> None:
            battle.underdog = gang.id
            roll_scenario(turn, battle, UNDERDOG, f"{gang.name} chose the Underdog table.")

        return Question(
            f"{battle.kind}: {battle.title}",
            [
                "As an Underdog you may roll this battle's scenario on the Underdog table.",
                f"It holds: {', '.join(row.name for row in turn.tables[UNDERDOG].rows)}.",
            ],
            [
                Option("underdog", "Underdog table", underdog, tone=Tone.MAIN),
                Option("standard", "Usual table", nothing),
            ],
            default=Default(f"{battle.title} rolls on the usual scenario table.", nothing),
        )


class RollStandardScenario(Step, frozen=True):
    battle: int

    def run(self, turn: Turn) -> None:
        battle = battle_at(turn, self.battle, *BEFORE_THE_REPORT)
        if battle and not battle.scenario:
            roll_scenario(turn, battle, usual_table(turn))


class ChooseScenario(Decision, frozen=True):
    battle: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        battle = battle_at(turn, self.battle, *BEFORE_THE_REPORT)
        if battle is None:
            return None
        choose = partial(set_scenario, turn, battle, why=f"{gang.name} chose it.")
        choices, other = scenario_choices(turn, choose), any_scenario_option(turn, choose)
        lines = [f"The roll gives you the choice of any scenario for {battle.title}."]
        default = Default.taking(choices[0], f"The scenario of {battle.title}")
        return Question("Choose the scenario", [*lines], [other], PickOne("scenario", choices), default)
