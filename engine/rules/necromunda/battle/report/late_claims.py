"""Additions to a settled report. Like the report itself, a gain needs the opponent's confirmation."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from engine.model.battle import SideReport, Stage
from engine.model.copying import copied
from engine.model.correction import Correction
from engine.model.flow import OpenDecision
from engine.model.gang import Gang
from engine.model.questions import Default, Option, Question, Tone, confirm
from engine.model.story import Kind, Line
from engine.model.strict import Strict
from engine.rules.kernel.reasons import override_option
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.steps import Decision, Ruling, Step, kind_of
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.battle.details.common import GAINS, Crew, ScenarioRewards, named_in
from engine.rules.necromunda.battle.details.shapes import Detail
from engine.rules.necromunda.battle.settlement.settling import close_battle, settle_detail
from engine.rules.necromunda.battle.sides import battle_at, opponents
from engine.rules.necromunda.post_battle.advancement import ApplyExperience

_HOLDING_LANE, _EARLY_LANE = "late claims", "claims before downtime"


def _enter(detail: Detail, value: object) -> None:
    turn, battle, gang = detail.turn, detail.battle, detail.gang
    had = sum(fighter.xp for fighter in gang.fighters.values())
    with dropping_overtaken_claims(turn):
        detail.fill(value)
        settle_detail(detail)
    close_battle(turn, battle, Stage.FINISHED)
    if correction := turn.game.corrections.get(battle.id):
        _carry_into(correction, detail, value)
    if turn.game.past_actions(gang.id) and sum(fighter.xp for fighter in gang.fighters.values()) > had:
        _let_it_be_spent(turn, gang)


def _let_it_be_spent(turn: Turn, gang: Gang) -> None:
    """The gang may have passed its XP step already."""
    if turn.lane_name != gang_lane(gang.id):
        with turn.in_lane(gang_lane(gang.id)):
            turn.then_for(gang, ApplyExperience())


def _carry_into(correction: Correction, detail: Detail, value: object) -> None:
    """Copy an addition into an open correction, so that it is neither undone nor repeated. The Arbitrator's own entries
    win.
    """
    battle, draft = detail.battle, correction.draft
    correction.original = copied(battle)
    draft.faces |= battle.faces
    drafted = type(detail)(detail.turn, draft, draft.side_of(detail.gang.id), detail.gang)
    for_another_result = isinstance(detail, ScenarioRewards) and draft.result != battle.result
    if drafted.applies() and not (drafted.answered or for_another_result):
        drafted.fill(value)


def _needs_confirming(detail: Detail, value: object) -> bool:
    if isinstance(detail, ScenarioRewards):
        return value != detail.suggested()
    return detail.is_a_gain and bool(value)


def add_late(detail: Detail, value: Any) -> None:
    """Apply an addition at once, unless it is a gain that the opponent must confirm."""
    turn, gang = detail.turn, detail.gang
    if isinstance(detail, Crew):
        value = sorted(set(value).union(*(named_in(addition.added) for addition in _additions_beside(detail))))
    rivals = opponents(turn, detail.battle, gang)
    if not (rivals and _needs_confirming(detail, value)):
        _enter(detail, value)
        return
    addition = Addition(detail.battle.id, gang.id, detail.field, replace(SideReport(), **{detail.field: value}))
    addition.tell(turn, "waits for the opponent to confirm it")
    for rival in rivals:
        turn.open(rival, ConfirmAddition(addition))
    _hold_the_end_of_the_cycle(turn)


def _open_additions(turn: Turn, battle: int = 0) -> list[tuple[OpenDecision, "Addition"]]:
    """Those to one battle's report or, by default, to any."""
    kinds = {ConfirmAddition, RuleOnAddition, WithdrawAddition}
    return [
        (decision, convert(claim, Addition, str_keys=True))
        for decision in turn.game.flow.decisions.values()
        if (claim := decision.pending.fields.get("claim"))
        and kind_of(decision.pending) in kinds
        and battle in (0, claim["battle"])
    ]


def _additions_beside(detail: Detail) -> list["Addition"]:
    """The waiting additions for the same side of the same report."""
    additions = _open_additions(detail.turn, detail.battle.id)
    return [addition for _, addition in additions if addition.gang == detail.gang.id]


def is_claimed(detail: Detail) -> bool:
    return detail.is_a_gain and any(each.field == detail.field for each in _additions_beside(detail))


def _hold_the_end_of_the_cycle(turn: Turn) -> None:
    """Make the end of the cycle wait for open additions. They hold up nothing before that."""
    if ruleset_of(turn.game).is_wrapping_up(turn):
        with turn.in_lane(_HOLDING_LANE):
            for decision, _ in _open_additions(turn):
                decision.lane = _HOLDING_LANE
    elif _EARLY_LANE not in turn.game.flow.lanes:
        with turn.in_lane(_EARLY_LANE) as lane:
            lane.detached = True
            turn.then(AwaitAdditions())


@contextmanager
def dropping_overtaken_claims(turn: Turn) -> Iterator[None]:
    """Drop, with a message, any waiting addition that a change to the report within this block rules out."""
    waiting = {
        addition.in_words(detail): addition
        for _, addition in _open_additions(turn)
        if (detail := addition.detail(turn))
    }
    yield
    for words, addition in waiting.items():
        if addition.detail(turn) is None:
            addition.close(turn)
            turn.tell(turn.game.gangs[addition.gang], f"{words}: the claim is dropped, as the report has changed.")


class Addition(Strict, frozen=True):
    battle: int
    gang: int
    field: str
    added: SideReport  # with that one field filled in

    def detail(self, turn: Turn) -> Detail | None:
        """The part of the report that it would fill, while that is still open."""
        battle, gang = battle_at(turn, self.battle, Stage.FINISHED), turn.game.gangs.get(self.gang)
        if battle is None or gang is None or not battle.was_fought or self.field not in GAINS:
            return None
        detail = GAINS[self.field](turn, battle, battle.side_of(gang.id), gang)
        return detail if not detail.answered and detail.applies() else None

    def in_words(self, detail: Detail) -> str:
        claimed = type(detail)(detail.turn, detail.battle, replace(detail.side, report=self.added), detail.gang)
        return f"{detail.label} for {detail.gang.name} in {detail.battle.title} ({claimed.describe()})"

    def tell(self, turn: Turn, fate: str, *, headline: bool = False) -> None:
        if detail := self.detail(turn):
            turn.topic = Kind.BATTLE
            turn.tell(detail.gang, f"{self.in_words(detail)}: the claim {fate}.", headline=headline)

    def close(self, turn: Turn) -> None:
        for decision, addition in _open_additions(turn):
            if addition == self:
                del turn.game.flow.decisions[decision.id]

    def accept(self, turn: Turn) -> None:
        self.close(turn)
        if detail := self.detail(turn):
            _enter(detail, getattr(self.added, self.field))

    def drop(self, turn: Turn, fate: str, *, headline: bool = False) -> None:
        self.close(turn)
        self.tell(turn, fate, headline=headline)

    def lapsing(self, turn: Turn, detail: Detail) -> Default:
        fate = "lapses, with no ruling. An Arbitrator can still correct the battle"
        lapse = partial(self.drop, turn, fate, headline=True)
        return Default(f"{self.in_words(detail)}: the claim lapses.", lapse, risky=True)


class ConfirmAddition(Decision, frozen=True):
    timed_alone = True

    claim: Addition

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        addition = self.claim
        if not (detail := addition.detail(turn)):
            return None

        def agree() -> None:
            if not is_claimed(detail):  # nobody else has still to answer
                addition.accept(turn)

        def say_nothing() -> None:
            if not is_claimed(detail):
                addition.tell(turn, "is accepted, with no answer from the opponent", headline=True)
                addition.accept(turn)

        def dispute() -> None:
            addition.drop(turn, f"is disputed by {gang.name}, and goes to the Arbitrator")
            turn.open(None, RuleOnAddition(addition))
            turn.open(detail.gang, WithdrawAddition(addition))
            _hold_the_end_of_the_cycle(turn)

        sure = partial(confirm, "Dispute it?", ["The Arbitrator decides."], dispute, tone=Tone.DANGER)
        return Question(
            f"Is this addition by {detail.gang.name} right?",
            [Line(f"{addition.in_words(detail)}."), "The end of the cycle waits for your answer."],
            [
                Option("ok", "Confirm it", agree, tone=Tone.MAIN),
                Option("dispute", "Dispute", more=sure, tone=Tone.DANGER),
            ],
            default=Default(f"{addition.in_words(detail)}: the claim is accepted.", say_nothing),
        )


class RuleOnAddition(Ruling, frozen=True):
    claim: Addition

    def ask(self, turn: Turn) -> Question | None:
        addition = self.claim
        if not (detail := addition.detail(turn)):
            return None
        what = f"{detail.battle.title}: a late addition"
        allow, refuse = partial(addition.accept, turn), partial(addition.drop, turn, "is refused")
        return Question(
            f"Rule on an addition by {detail.gang.name}",
            [f"Disputed: {addition.in_words(detail)}.", "The end of the cycle waits for your ruling."],
            [
                override_option(turn, "allow", "Allow it", f"{what} stands", allow, tone=Tone.MAIN),
                override_option(turn, "refuse", "Refuse it", f"{what} is refused", refuse),
            ],
            default=addition.lapsing(turn, detail),
        )


class WithdrawAddition(Decision, frozen=True):
    """Lets a player withdraw a disputed addition. It lapses at their deadline, so it cannot hold up the cycle."""

    timed_alone = True

    claim: Addition

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        addition = self.claim
        if not (detail := addition.detail(turn)):
            return None
        return Question(
            "Your addition is disputed",
            [Line(f"{addition.in_words(detail)}."), "Wait for the Arbitrator's ruling, or withdraw it."],
            [Option("withdraw", "Withdraw it", partial(addition.drop, turn, "is withdrawn"))],
            default=addition.lapsing(turn, detail),
        )


class AwaitAdditions(Step, frozen=True):
    def ready(self, turn: Turn) -> bool:
        return ruleset_of(turn.game).is_wrapping_up(turn)

    def run(self, turn: Turn) -> None:
        _hold_the_end_of_the_cycle(turn)
