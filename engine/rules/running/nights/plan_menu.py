"""/night plan: the plan, and what each person can do about it."""

from collections.abc import Callable
from functools import partial

from engine.model.battle import Battle, Stage
from engine.model.nights import Night, Progress, Slot
from engine.model.questions import Act, Option, PickOne, Question
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line, as_lines
from engine.model.times import date_in_words
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Menu, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.proposals import ask_to_play_now
from engine.rules.necromunda.battle.rulings import call_by_ruling
from engine.rules.necromunda.battle.running_order import PLAY_NOW, can_be_called, cannot_play_now, running_order
from engine.rules.running.nights.letters import CarryOver
from engine.rules.running.nights.plan import redraw
from engine.rules.running.nights.roll_call import coming_question, stamp
from engine.rules.running.nights.sheet import (
    add_rounds,
    attendance_lines,
    in_full,
    left_over,
    sheet,
    stake_in_words,
    start_line,
    why_left_over,
)
from engine.rules.running.nights.timetable import require_night, start_of


def plan_card(scene: Scene) -> Card:
    night = require_night(scene)
    lines = as_lines([start_line(scene, night), *attendance_lines(scene, night, in_full=False)])
    card = Card(Kind.BOARD, f"Club night: {date_in_words(start_of(night))}", lines)
    add_rounds(card, sheet(scene, night))
    waiting = [Line(why_left_over(scene, night, each), lead=f"{each.title}:") for each in left_over(scene, night)]
    card.add("Left for another night", [*waiting])
    postponed = (each for each in scene.game.battles.values() if each.stage is Stage.POSTPONED)
    card.add("Postponed", [Line(ruleset_of(scene.game).postponed, lead=f"{in_full(each)}:") for each in postponed])
    if not card.sections:
        card.lines.append(Line("No battle is waiting to be played. They are planned as soon as they are known."))
    return card


def _option(night: Night, battle: Battle, do: Act | None = None, more: Callable[[], Question] | None = None) -> Option:
    slot = night.plan.get(battle.id)
    place = f"Round {slot.round}, table {slot.table}" if slot else "Not in the plan"
    # The key names the place, so that a second tap cannot swap two battles back.
    key = f"{battle.id}r{slot.round}t{slot.table}" if slot else str(battle.id)
    return Option(key, battle.title, do, more, detail=f"{place} · {stake_in_words(battle)}")


def _swap(turn: Turn, night: Night, one: Battle, other: Battle) -> None:
    wanted = {one.id: night.plan.pop(other.id, None), other.id: night.plan.pop(one.id, None)}
    for id, slot in wanted.items():
        night.pinned[id] = slot.round if slot else 0
        if slot:
            night.plan[id] = Slot(slot.round, slot.table)
        turn.game.battles[id].called = False
    redraw(turn, night)
    for battle in (one, other):
        if (slot := wanted[battle.id]) and battle.id not in night.plan:
            raise Refusal(
                f"{battle.title} cannot be played in round {slot.round}: one of its gangs is not free then, "
                "or an earlier claim on its stake must come first."
            )
    turn.outlast_undo()
    turn.topic = Kind.CAMPAIGN
    turn.tell(None, f"swaps {one.title} and {other.title} in the night's plan.", lead=turn.actor.name)


def _swapping(turn: Turn, night: Night) -> Question:
    movable = [battle for battle in running_order(turn).ranked(turn) if not battle.begun]

    def with_which(one: Battle) -> Question:
        others = (other for other in movable if other is not one)
        choices = [_option(night, other, partial(_swap, turn, night, one, other)) for other in others]
        lines = ["The two keep their new places, and the rest of the plan is fitted round them."]
        return Question(f"Swap {one.title} with which?", [*lines], entry=PickOne("battle", choices))

    def draw_afresh() -> None:
        night.pinned = {}
        turn.outlast_undo()
        turn.tell(None, "takes back the swaps in the night's plan.", lead=turn.actor.name)

    planned = [battle for battle in movable if battle.id in night.plan] if len(movable) > 1 else []
    choices = [_option(night, battle, more=partial(with_which, battle)) for battle in planned]
    return Question(
        "Swap which battle?" if choices else "There are no two battles to swap",
        options=[Option("afresh", "Take back my swaps", draw_afresh)] if night.pinned else [],
        entry=PickOne("battle", choices) if choices else None,
    )


def _playing_now(turn: Turn, night: Night) -> list[Option]:
    """An Arbitrator's word is enough, but a player needs the opponent's."""
    gang, choices = turn.gang_if_any(), []
    for battle in running_order(turn).ranked(turn):
        if can_be_called(turn, battle) and (turn.is_arbitrator or (gang and gang.id in battle.gangs)):
            choice = _option(night, battle, partial(call_by_ruling, turn, battle))
            choice.barred = cannot_play_now(turn, battle)
            if gang and not turn.is_arbitrator:
                choice.do = partial(ask_to_play_now, turn, battle, gang)
            choices.append(choice)
    return choices


def _whose_answer(turn: Turn, night: Night) -> Question:
    choices = [
        Option(
            str(gang.id),
            gang.name,
            more=partial(coming_question, turn, night, gang),
            detail=night.answers.get(gang.id, ""),
        )
        for gang in turn.game.gangs.values()
    ]
    return Question("Answer for which gang?", entry=PickOne("gang", choices))


class NightPlan(Menu, frozen=True):
    access = Access.ANYONE
    role = MenuRole.NIGHT_PLAN

    def ask(self, turn: Turn) -> Question:
        night, gang = require_night(turn), turn.gang_if_any()
        question = Question(
            "Change anything?",
            ["The plan is drawn again as people come, go and finish."],
            card=partial(plan_card, turn),
        )
        if night.progress is Progress.OVER:
            question.title, question.lines = "The night is over", []
            return question
        if gang:
            mine = partial(coming_question, turn, night, gang)
            question.options.append(Option(f"me{stamp(night)}", "Am I coming?", more=mine))
        if choices := _playing_now(turn, night):
            which = partial(Question, "Play which battle now?", entry=PickOne("battle", choices))
            question.options.append(Option("now", PLAY_NOW, more=which))
        if turn.is_arbitrator and turn.game.gangs:
            question.options.append(
                Option(f"who{stamp(night)}", "Who is here", more=partial(_whose_answer, turn, night))
            )
            question.options.append(Option("swap", "Swap battles", more=partial(_swapping, turn, night)))
            question.options.append(Option("carry", "Carry over", more=partial(CarryOver().ask, turn)))
        return question
