"""Taking defaults for those who have not answered: at a deadline, or when the Arbitrator advances."""

from collections.abc import Callable

from engine.model.flow import OpenDecision
from engine.model.story import Line
from engine.rules.kernel.lanes import holding_decisions, run_lanes, take_default
from engine.rules.kernel.turn import Turn
from engine.rules.running.pace.obeying import Taken, obey_standing_orders
from engine.rules.running.pace.waits import wait_of


def take_defaults(turn: Turn, awaited: Callable[[], list[OpenDecision]]) -> list[Taken]:
    """Take defaults until no decision is awaited. A standing order is used in preference to a default."""
    taken = []
    while decisions := awaited():
        for decision in decisions:
            if decision.id in turn.game.flow.decisions:
                wait, phase = wait_of(turn, decision), turn.game.phase
                gang = turn.game.gangs.get(decision.pending.gang)
                before = len(gang.news) if gang else 0
                if default := take_default(turn, decision):
                    taken.append(Taken(decision, wait, phase, default))
                    if gang:  # for its player alone, since a default declaration is still a secret
                        gang.news.insert(
                            before, Line(default.on_its_own, gang=gang.id, secret=True, lead="With no answer:")
                        )
        run_lanes(turn)
        taken += obey_standing_orders(turn)
    return taken


def awaited_from(turn: Turn, gang: int) -> list[OpenDecision]:
    """The decisions awaited from this gang, or from anyone if no gang is given."""
    return [decision for decision in holding_decisions(turn) if gang in (0, decision.pending.gang)]


def advance(turn: Turn, gang: int) -> list[Taken]:
    """Move one gang on or, with none, all who hold things up. A gang that was only waiting keeps its own choices."""
    game = turn.game
    stretch = game.cycle, game.phase
    silent = {0, *(decision.pending.gang for decision in awaited_from(turn, gang))}

    def awaited() -> list[OpenDecision]:
        if (game.cycle, game.phase) != stretch:
            return []
        return [decision for decision in awaited_from(turn, gang) if wait_of(turn, decision).gang in silent]

    return take_defaults(turn, awaited)
