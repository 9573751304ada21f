"""Answering for the gangs that have left standing orders, or are away."""

from typing import NamedTuple

from engine.model.flow import OpenDecision
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.questions import Default
from engine.model.standing_orders import NO_ORDERS
from engine.rules.kernel.lanes import answering, lane_decisions, run_lanes
from engine.rules.kernel.steps import Decision, rule_of
from engine.rules.kernel.turn import Turn
from engine.rules.running.pace.waits import Wait, wait_of

DECLARED_UNASKED = "declared unasked"


class Taken(NamedTuple):
    """A default that was taken for someone."""

    decision: OpenDecision
    wait: Wait
    phase: Phase
    default: Default


def obey_standing_orders(turn: Turn) -> list[Taken]:
    """Answer by standing orders. Returns the defaults that were taken for gangs that are away."""
    game, seen, taken = turn.game, set[str](), list[Taken]()
    gangs = {g.id: g for g in game.gangs.values() if g.away_until or g.secrets.standing or g.orders != NO_ORDERS}
    while gangs and (fresh := [d for d in lane_decisions(turn) if d.pending.gang in gangs and d.id not in seen]):
        seen.update(decision.id for decision in fresh)
        still_open = (each for each in fresh if each.id in game.flow.decisions)
        obeyed = [_obey(turn, gangs[each.pending.gang], each, taken) for each in still_open]
        if any(obeyed):
            run_lanes(turn)
    return taken


def _obey(turn: Turn, gang: Gang, decision: OpenDecision, taken: list[Taken]) -> bool:
    rule = rule_of(decision.pending)
    assert isinstance(rule, Decision)
    ordered = rule.has_order(gang)
    if not (ordered or gang.away_until) or not (question := rule.ask(turn, gang)):
        return False
    act = rule.ordered_answer(turn, gang, question) if ordered else None
    if act is None and gang.away_until and question.default:
        act = question.default.do
        taken.append(Taken(decision, wait_of(turn, decision), turn.game.phase, question.default))
    if act is None:
        return False
    shown = turn.outcome.show, turn.outcome.show_path  # the next prompt belongs to whoever gave the command
    with answering(turn, decision):
        act()
    turn.outcome.show, turn.outcome.show_path = shown
    return True
