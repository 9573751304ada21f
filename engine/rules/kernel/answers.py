"""Answering a prompt. Buttons, forms, slash commands and scripted players all come through here."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from engine.model.flow import OpenDecision
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.questions import PickOne, Question, Unfinished, follow
from engine.model.refusal import Stale
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.lanes import answering, ask
from engine.rules.kernel.play import refuse_if_ended
from engine.rules.kernel.privacy import knows_of
from engine.rules.kernel.ruleset import require_own
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command, Decision, Menu, kind_of, rule_of, rules_by_name
from engine.rules.kernel.turn import Turn


class Located(NamedTuple):
    ref: str
    question: Question
    gang: Gang | None = None
    decision: OpenDecision | None = None
    menu: Menu | None = None


def locate(turn: Turn, ref: str) -> Located:
    """The prompt that `ref` names, if the actor may answer it.

    A ref is a decision's id ("3.17"), a kind of decision that the acting gang has open ("Declare"), or a menu with its
    subject ("BattleMenu-4").
    """
    name, _, subject = ref.partition("-")
    kind = rules_by_name().get(name)
    if kind:
        require_own(turn.game, kind)
    if kind and issubclass(kind, Menu):
        turn.require(kind.access)
        if not kind.after_the_end:
            refuse_if_ended(turn)
        menu = kind(subject)
        return Located(ref, menu.ask(turn), menu.gang(turn), menu=menu)
    refuse_if_ended(turn)
    if kind and issubclass(kind, Decision):
        gang_id = turn.acting_gang().id
        own = (each for each in turn.open_decisions(kind) if each.pending.gang == gang_id)
        decision = next((each for each in own if knows_of(turn, each)), None)
        if decision is None:
            raise Stale(f"You cannot do that just now. {_why_not_yet(turn, kind, gang_id)}")
    else:
        decision = turn.game.flow.decisions.get(ref)
    question = ask(turn, decision.pending) if decision and knows_of(turn, decision) else None
    if decision is None or question is None:
        raise Stale("That question has already been settled.")
    if not decision.pending.gang:
        turn.require(Access.ARBITRATOR)
    elif not turn.is_arbitrator and turn.campaign.seats.get(decision.pending.gang) != turn.actor.user:
        raise Stale("That question is for another gang.")
    return Located(decision.id, question, turn.game.gangs.get(decision.pending.gang), decision)


def _why_not_yet(turn: Turn, kind: type[Decision], gang: int) -> str:
    if turn.game.phase is Phase.SETUP:
        return "The campaign has not started."
    flow = turn.game.flow
    held = (flow.lanes.get(each.lane) for each in flow.decisions.values() if each.pending.gang == gang)
    if any(kind_of(step) is kind and step.gang == gang for lane in held if lane for step in lane.steps):
        return "There is something else to answer first."
    return kind.comes_when(turn)


class Answer(Command, frozen=True):
    """Take a path of options through a prompt and, where it ends in a list, number or form, give the values."""

    access: ClassVar[Access] = Access.ANYONE  # `locate` checks, since it depends on the prompt
    after_the_end: ClassVar[bool] = True

    ref: str
    path: tuple[str, ...] = ()
    values: tuple[str, ...] | None = None

    def run(self, turn: Turn) -> None:
        ref, question, gang, decision, _ = locate(turn, self.ref)
        act = self._act(ref, question)
        if gang and turn.sees_secrets_of(gang):
            gang.news = []
        elif gang:
            _announce_proxy(turn, gang, question, decision)
        if decision:
            with answering(turn, decision):
                act()
        else:
            turn.show(ref)
            act()

    def _act(self, ref: str, question: Question) -> Callable[[], object]:
        reached, tokens = follow(question, self.path)
        if not isinstance(reached, Question):
            return reached
        entry, values = reached.entry, self.values
        if values is None or entry is None or isinstance(entry, PickOne):
            raise Unfinished(ref, tokens)
        return lambda: entry.submit(values)


def _announce_proxy(turn: Turn, gang: Gang, question: Question, decision: OpenDecision | None) -> None:
    """An Arbitrator acts for others only in the open. A gang with no player has nobody else, so the log is enough."""
    rule = rule_of(decision.pending) if decision else None
    what = "a secret choice" if isinstance(rule, Decision) and (rule.secret or rule.private) else f"“{question.title}”"
    text = f"answers {what} for {gang.name}."
    turn.tell(gang, text, lead=turn.actor.name)
    if gang.id in turn.campaign.seats:
        card = Card(Kind.OVERRIDE, f"The Arbitrator acts for {gang.name}", [Line(text, lead=turn.actor.name)])
        turn.announce(card, key=f"proxy {turn.game.cycle} {turn.game.phase} {gang.id} {turn.actor.user}")
