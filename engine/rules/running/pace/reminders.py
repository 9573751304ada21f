"""Private reminders to those who are holding things up."""

from functools import partial

from engine.model.flow import OpenDecision
from engine.model.names import counted
from engine.model.pace import Nudge, Stretch
from engine.model.questions import Option, Question
from engine.model.story import Card, Kind, Line, Link
from engine.rules.kernel.lanes import ask
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.running.pace.schedule import MOST_REMINDERS, USUAL_REMINDER_DAYS, next_reminder
from engine.rules.running.pace.waits import Wait, answerer, is_chased, wait_of, waits

_PACES = {1: "Every day", 2: "Every 2 days", 4: "Every 4 days", 7: "Every week", 0: "Never"}
_MOST_LISTED = 5


def deadline_lines(scene: Scene, decision: OpenDecision, question: Question) -> list[Line]:
    """For the prompt of a decision that has a deadline: when it is, and what happens then."""
    pace, wait = scene.campaign.pace, wait_of(scene, decision)
    deadline = pace.deadlines.get(wait.key)
    if deadline is None or pace.paused_at or decision.lane not in scene.game.flow.lanes or not question.default:
        return []
    then = "The battle goes to the Arbitrator." if wait.stretch is Stretch.BATTLES else question.default.on_its_own
    return [Line("", lead="Deadline:", time=deadline.due), Line(then, lead="With no answer:")]


def remind(turn: Turn, warned: list[Wait], *, late: bool) -> None:
    """Send the reminders that are due, and warn of these waits' deadlines. `late` means that they were postponed."""
    pace = turn.campaign.pace
    owed: dict[int, list[OpenDecision]] = {}
    to_warn = set[int]()
    for wait, decisions in waits(turn).items():
        for decision in decisions if wait in warned or is_chased(turn, wait) else ():
            owed.setdefault(owner := answerer(turn, decision), []).append(decision)
            if wait in warned and (late or pace.reminder_days.get(owner) != 0):
                to_warn.add(owner)
    for owner, decisions in owed.items():
        nudge, lines = pace.nudges.get(owner, Nudge("", turn.now)), _owed(turn, decisions)
        if owner in pace.nudges and 0 < next_reminder(pace, owner) <= turn.now:
            nudge.since, nudge.sent = turn.now, nudge.sent + 1
            if nudge.sent == MOST_REMINDERS and owner not in to_warn:
                lines.append(Line("This is my last reminder of it."))
        elif owner in to_warn:
            nudge.since = turn.now
        else:
            continue
        title = "A deadline is near" if owner in to_warn else "The campaign is waiting for you"
        links = [Link("My move"), Link("Reminders", (Reminders if owner else ArbitratorReminders)().ref)]
        turn.write_to(turn.game.gangs.get(owner), Card(Kind.PROMPT, title, lines, footer=turn.game.name, links=links))


def _owed(turn: Turn, decisions: list[OpenDecision]) -> list[Line]:
    lines = []
    for decision in decisions[:_MOST_LISTED]:
        if question := ask(turn, decision.pending):
            gang = turn.game.gangs.get(decision.pending.gang)
            lines += [
                Line(question.title, lead=f"{gang.name}:" if gang else ""),
                *deadline_lines(turn, decision, question),
            ]
    return lines


def _paces(turn: Turn, owner: int) -> Question:
    chosen = turn.campaign.pace.reminder_days
    return Question(
        "How often should I remind you?",
        [
            f"Only while the others wait for you: {counted(MOST_REMINDERS, 'time')} at most, and before a deadline.",
            Line(_PACES[chosen.get(owner, USUAL_REMINDER_DAYS)], lead="Now:"),
        ],
        [Option(f"d{days}", label, partial(chosen.update, {owner: days})) for days, label in _PACES.items()],
    )


def reminder_option(turn: Turn, owner: int) -> Option:
    return Option("remind", "Reminders", more=partial(_paces, turn, owner))


class Reminders(Menu, frozen=True):
    def ask(self, turn: Turn) -> Question:
        return _paces(turn, turn.acting_gang().id)


class ArbitratorReminders(Menu, frozen=True):
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        return _paces(turn, 0)
