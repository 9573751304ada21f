"""The report's first question: who won, and at what."""

from engine.model.battle import BattleKind, Result, Role, SideReport
from engine.model.questions import Option, PickOne, PickSome, Question, Tone
from engine.model.scenarios import Scenarios
from engine.model.story import Lines
from engine.model.tabletop.gateway import Variant
from engine.model.tabletop.tracker import Deed
from engine.rules.necromunda.battle.report.draft import ReportDraft
from engine.rules.necromunda.battle.report.rewards import reset_rewards
from engine.rules.necromunda.battle.scenario import any_scenario_option, scenario_choices, set_scenario
from engine.rules.necromunda.battle.sides import captives_in
from engine.rules.necromunda.battle.supplements.carrying import carry_in
from engine.rules.necromunda.battle.supplements.gate import places, played_as


def _set_result(draft: ReportDraft, result: Result) -> None:
    if draft.battle.result and draft.battle.result.forfeit:  # which emptied the draft
        for mark in draft.battle.tracker.of(Deed.WOUND, Deed.KILL, Deed.HARVEST):
            carry_in(draft.battle, mark)
    draft.battle.result = result
    reset_rewards(draft)
    for side in draft.battle.sides:
        if result.forfeit:
            side.report = SideReport()


def result_question(draft: ReportDraft) -> Question:
    if draft.battle.kind is BattleKind.RESCUE:
        return _rescued(draft)
    sides = draft.battle.sides
    if played_as(draft.battle, Variant.STANDARD):
        return _through_the_gate(draft)
    draw = Option("draw", "Draw", draft.act(_set_result, draft, Result()))
    wins = [
        Option(f"won{place}", f"{side.name} won", draft.act(_set_result, draft, Result((place,))), tone=Tone.MAIN)
        for place, side in enumerate(sides)
    ]
    if len(sides) == 2:
        return Question("Who won?", options=[*wins, draw, _forfeits(draft)])

    def shared(keys: list[str]) -> None:
        _set_result(draft, Result(tuple(sorted(int(key) for key in keys))))

    choices = [Option(str(place), side.name) for place, side in enumerate(sides)]
    return Question("Who won?", ["Pick every winner."], [draw], PickSome("winner", choices, draft.act(shared)))


def _through_the_gate(draft: ReportDraft) -> Question:
    """There is no draw at the Ash Gate, and the attackers win together."""
    defender = draft.battle.sides[-1]
    options = [
        Option(
            role.name, label, draft.act(_set_result, draft, Result(tuple(places(draft.battle, role)))), tone=Tone.MAIN
        )
        for role, label in ((Role.DEFENDER, f"{defender.name} escaped"), (Role.ATTACKER, "The attackers won"))
    ]
    return Question("Who won?", ["The defender needs a third of its starting crew through the gate."], options)


def _forfeits(draft: ReportDraft) -> Option:
    options = [
        Option(f"by{place}", f"{side.name} forfeits", draft.act(_set_result, draft, Result((1 - place,), True)))
        for place, side in enumerate(draft.battle.sides)
    ]
    lines: Lines = ["A forfeit is a loss, with no rewards or XP for either side."]
    return Option("forfeit", "Forfeit", more=lambda: Question("Who forfeits?", lines, options), tone=Tone.DANGER)


def _rescued(draft: ReportDraft) -> Question:
    rescuers, captives = draft.battle.sides[0], captives_in(draft.turn, draft.battle)

    def freed(keys: list[str]) -> None:
        _set_result(draft, Result((0,) if len(keys) == len(captives) else () if keys else (1,)))
        rescuers.report.freed = [int(key.removeprefix("c")) for key in keys]

    choices = [Option(f"c{captive.id}", captive.name) for captive in captives]
    return Question(
        "Which captives got out?",
        options=[
            Option("all", "All of them", draft.act(freed, [each.key for each in choices]), tone=Tone.MAIN),
            Option("nobody", "Nobody", draft.act(freed, []), tone=Tone.MAIN),
            _forfeits(draft),
        ],
        entry=PickSome("captive", choices, draft.act(freed)) if len(choices) > 1 else None,
    )


def scenario_question(draft: ReportDraft) -> Question | None:
    """Ask which scenario was played, if it was a free choice and nobody has said yet."""
    turn, battle = draft.turn, draft.battle
    if battle.over or battle.scenario != turn.tables.of(Scenarios).free_choice:
        return None
    reported = draft.act(lambda name: set_scenario(turn, battle, name, f"{turn.actor.name} reported it."))
    choices, other = scenario_choices(turn, reported), any_scenario_option(turn, reported)
    return Question("Which scenario did you play?", options=[other], entry=PickOne("scenario", choices))
