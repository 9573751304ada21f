"""Staging an extra battle, and setting or re-rolling any battle's scenario."""

from functools import partial

from engine.model.battle import Battle, BattleKind, Stage
from engine.model.game import Phase
from engine.model.limits import clean_name
from engine.model.questions import Field, Option, PickOne, PickSome, Question
from engine.model.refusal import Refusal
from engine.model.story import Line
from engine.rules.kernel.reasons import override_option
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.course import begin_battle
from engine.rules.necromunda.battle.rulings import ruling_on
from engine.rules.necromunda.battle.scenario import roll_scenario, scenario_choices, set_scenario, usual_table
from engine.rules.necromunda.battle.sides import BEFORE_THE_REPORT, battle_named_by, gang_sides, new_battle

_MOST_STAGED = 10
_MOST_SIDES = 10


class BattleOverride(Menu, frozen=True):
    """Its subject is a battle's id, or nothing to pick one or stage one."""

    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        if self.subject:
            return _changes(turn, battle_named_by(turn, self.subject))
        choices = [
            Option(
                str(battle.id),
                battle.title,
                more=partial(_changes, turn, battle),
                detail=f"{battle.kind}, {battle.stage}",
            )
            for battle in turn.game.battles.values()
            if not battle.over
        ]
        return Question(
            "Battles",
            ["To correct a finished battle, name it in /arbitrator battle."],
            [Option("stage", "Stage an extra battle", more=partial(_stage, turn))],
            PickOne("battle", choices) if choices else None,
        )


def _changes(turn: Turn, battle: Battle) -> Question:
    question = ruling_on(turn, battle)
    if battle.stage is Stage.POSTPONED:
        what, barred = f"{battle.title}: on again", _cannot_resume(turn, battle)
        resume = override_option(
            turn, "resume", "Play it now", what, partial(ruleset_of(turn.game).resume, turn, battle), barred=barred
        )
        question.options.insert(0, resume)
        if barred:
            question.lines.append(Line(barred, lead="It cannot be played now."))
    if battle.stage in BEFORE_THE_REPORT:
        question.options.append(Option("scenario", "Change the scenario", more=partial(_scenarios, turn, battle)))
    return question


def _cannot_resume(turn: Turn, battle: Battle) -> str:
    if away := next((gang for _, gang in gang_sides(turn, battle) if gang.away_until), None):
        return f"{away.name} is away. Bring them back first."
    return ruleset_of(turn.game).cannot_resume(turn, battle)


def _scenarios(turn: Turn, battle: Battle) -> Question:
    what = f"{battle.title}: a new scenario"

    def choose(name: str) -> None:
        battle.scenario_table = ""  # a set scenario is not the players' to re-roll
        set_scenario(turn, battle, clean_name(name, "A scenario's name"))

    listed = [
        override_option(turn, each.key, each.label, what, partial(choose, each.label), detail=each.detail)
        for each in scenario_choices(turn, choose)
    ]
    reroll = partial(roll_scenario, turn, battle, battle.scenario_table or usual_table(turn))
    options = [
        override_option(turn, "reroll", "Roll again", what, reroll),
        override_option(turn, "other", "Name any other", what, choose, Field("Scenario", "Last Stand")),
    ]
    return Question(
        what, [f"It is now {battle.scenario or 'still to be rolled'}."], options, PickOne("scenario", listed)
    )


def _stage(turn: Turn) -> Question:
    game = turn.game
    if game.phase in (Phase.SETUP, Phase.DRAFT):
        raise Refusal("Battles can be staged once the first cycle has begun.")
    if sum(battle.kind is BattleKind.EXTRA and not battle.over for battle in game.battles.values()) >= _MOST_STAGED:
        raise Refusal(f"{_MOST_STAGED} extra battles are open already. Finish or void one first.")
    gangs = list(game.gangs.values())

    def against(attacker: int) -> Question:
        def stage(keys: list[str]) -> None:
            battle = new_battle(turn, BattleKind.EXTRA, [game.gangs[id] for id in (attacker, *map(int, keys))])
            with turn.override(f"An extra battle: {battle.title}", "Staged. The cycle does not wait for it."):
                pass
            begin_battle(turn, battle)
            turn.show(BattleOverride(str(battle.id)).ref)

        rivals = [Option(str(gang.id), gang.name) for gang in gangs if gang.id != attacker]
        lines = ["No territory is at stake. In all else it counts like any other battle."]
        return Question("Against whom?", [*lines], entry=PickSome("gang", rivals, stage, most=_MOST_SIDES - 1))

    # The keys count the battles made, so that a second tap cannot stage a second one.
    attackers = [Option(f"{gang.id}b{game.battles_made}", gang.name, more=partial(against, gang.id)) for gang in gangs]
    return Question("Which gang attacks?", entry=PickOne("gang", attackers))
