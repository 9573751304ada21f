"""Running the lanes until every one of them waits for a person."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.model.flow import Lane, OpenDecision, Pending
from engine.model.game import Game
from engine.model.questions import Default, Question
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, GangStep, Rule, Ruling, Step, kind_of, rule_of
from engine.rules.kernel.turn import Turn

_MOST_STEPS = 100_000


class Gather(Step, frozen=True):
    """A point where everyone waits for everyone."""

    def ready(self, turn: Turn) -> bool:
        return all(lane is turn.lane or lane.detached for lane in turn.game.flow.lanes.values())


def holding_decisions(scene: Scene) -> list[OpenDecision]:
    """The open decisions that the campaign is waiting for."""
    lanes, decisions = scene.game.flow.lanes, scene.game.flow.decisions.values()
    return [decision for decision in decisions if decision.lane in lanes and not lanes[decision.lane].detached]


def waiting_rules(game: Game) -> list[Rule]:
    """Every queued step and open decision. Raises if one was stored in a shape that this version cannot read."""
    steps = [step for lane in game.flow.lanes.values() for step in lane.steps]
    return [rule_of(each) for each in (*steps, *(decision.pending for decision in game.flow.decisions.values()))]


def lane_decisions(scene: Scene) -> list[OpenDecision]:
    """Every decision that holds a lane, including lanes that the cycle does not wait for, such as an extra battle's."""
    flow = scene.game.flow
    return [decision for decision in flow.decisions.values() if decision.lane in flow.lanes]


def ask(turn: Turn, waiting: Pending) -> Question | None:
    rule = rule_of(waiting)
    if isinstance(rule, Ruling):
        return rule.ask(turn)
    assert isinstance(rule, Decision)
    gang = turn.game.gangs.get(waiting.gang)
    return rule.ask(turn, gang) if gang else None


def _stands(turn: Turn, waiting: Pending) -> bool:
    rule, gang = rule_of(waiting), turn.game.gangs.get(waiting.gang)
    if isinstance(rule, Decision):
        return gang is not None and rule.stands(turn, gang)
    return ask(turn, waiting) is not None


@contextmanager
def running(turn: Turn, name: str) -> Iterator[None]:
    """Work in a lane or, with no name, in a new one that lasts only if something is left to do in it."""
    lanes = turn.game.flow.lanes
    outer = turn.lane, turn.lane_name, turn.queued, turn.topic
    turn.lane, turn.lane_name, turn.queued, turn.topic = lanes.get(name) or Lane(), name, [], None
    try:
        yield
        turn.lane.steps[:0] = turn.queued
        if not name and turn.lane.steps:
            spare = next(f"aside {n}" for n in range(len(lanes) + 1) if f"aside {n}" not in lanes)
            turn.game.flow.lanes[spare] = turn.lane
    finally:
        turn.lane, turn.lane_name, turn.queued, turn.topic = outer


@contextmanager
def answering(turn: Turn, decision: OpenDecision) -> Iterator[None]:
    """Close a decision, and carry out its answer in the lane that it held."""
    del turn.game.flow.decisions[decision.id]
    outer, turn.answering = turn.answering, decision
    rule = kind_of(decision.pending)
    if issubclass(rule, Decision | Ruling) and rule.lasting:
        turn.keep_open()
    with running(turn, decision.lane):
        yield
    turn.answering = outer


def take_default(turn: Turn, decision: OpenDecision) -> Default | None:
    """Take a decision's default and return it, unless nothing was left to decide."""
    question = ask(turn, decision.pending)
    with answering(turn, decision):
        if question:
            assert question.default, f"{decision.pending.kind} has no default"
            question.default.do()
    return question.default if question else None


def run_lanes(turn: Turn) -> None:
    flow = turn.game.flow
    for _ in range(_MOST_STEPS):
        held = {decision.lane for decision in flow.decisions.values()}
        moved = [_run_next(turn, name) for name in list(flow.lanes) if name not in held]
        if not any(moved) and not _close_moot_decisions(turn):
            return
    raise RuntimeError("The lanes never came to rest")


def _close_moot_decisions(turn: Turn) -> bool:
    decisions = turn.game.flow.decisions
    moot = [key for key, decision in decisions.items() if not _stands(turn, decision.pending)]
    for key in moot:
        del decisions[key]
    return bool(moot)


def _run_next(turn: Turn, name: str) -> bool:
    """Run a lane's next step, if it can go on."""
    flow = turn.game.flow
    lane = flow.lanes.get(name)
    if lane is None or any(decision.lane == name for decision in flow.decisions.values()):
        return False
    if not lane.steps:
        del flow.lanes[name]
        return True
    waiting = lane.steps[0]
    rule, gang = rule_of(waiting), turn.game.gangs.get(waiting.gang)
    with running(turn, name):
        if isinstance(rule, Step):
            if not rule.ready(turn):
                return False
            del lane.steps[0]
            rule.run(turn)
        elif isinstance(rule, GangStep):
            if gang and not rule.ready(turn, gang):
                return False
            del lane.steps[0]
            if gang:
                rule.run(turn, gang)
        else:
            del lane.steps[0]
            if _stands(turn, waiting):
                turn.open_pending(waiting, name)
    return True
