"""Moving the campaign on: open decisions take their safe defaults, up to the next waiting point."""

from collections.abc import Callable
from typing import ClassVar

from engine.model.battle import Battle, Stage
from engine.model.flow import OpenDecision
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.questions import Option, Question, Tone
from engine.model.refusal import Stale
from engine.model.story import Card, Kind, Line, Lines
from engine.rules.battle.agreement import ConfirmReport
from engine.rules.battle.fight import Fight
from engine.rules.lanes import ask, holding_decisions, run_lanes, take_default
from engine.rules.pace.obeying import obey_standing_orders
from engine.rules.scene import Access
from engine.rules.steps import Menu
from engine.rules.turn import Turn

_FATES = {
    Stage.QUEUED: "not played, so it is postponed.",
    Stage.OPEN: "not played, so it is postponed.",
    Stage.DISPUTED: "disputed, so it is postponed.",
    Stage.REPORTED: "its report is accepted.",
}


def _awaited(turn: Turn, gang: Gang | None) -> list[OpenDecision]:
    return [decision for decision in holding_decisions(turn) if gang is None or decision.pending.gang == gang.id]


def take_defaults(turn: Turn, awaited: Callable[[], list[OpenDecision]]) -> None:
    """Until none is awaited. A standing order comes before a default."""
    while decisions := awaited():
        for decision in decisions:
            if decision.id in turn.game.flow.decisions:
                take_default(turn, decision)
        run_lanes(turn)
        obey_standing_orders(turn)


def advance(turn: Turn, gang: Gang | None) -> None:
    game = turn.game
    stretch = game.cycle, game.phase
    take_defaults(turn, lambda: _awaited(turn, gang) if (game.cycle, game.phase) == stretch else [])


class Advance(Menu, frozen=True):
    """Its subject is a gang's id, or nothing for everyone."""

    access: ClassVar[Access] = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        game = turn.game
        gang = game.gangs.get(int(self.subject)) if self.subject.isdecimal() else None
        if self.subject and gang is None:
            raise Stale("That gang is no longer in the campaign.")
        whom = gang.name if gang else "everyone"
        if not (awaited := _awaited(turn, gang)):
            hint = "Start the campaign with /campaign start." if game.phase is Phase.SETUP else ""
            return Question(
                "Nothing to advance", [f"The campaign is not waiting for {gang.name if gang else 'anyone'}.", hint]
            )

        def go() -> None:
            with turn.override(f"The Arbitrator moves {whom} on", f"Open choices take their defaults ({game.phase})."):
                pass
            advance(turn, gang)
            turn.show("")
            turn.outcome.reply = Card(Kind.OVERRIDE, f"Advanced {whom}", [Line("The channel has what came of it.")])

        # The key names the stretch, so that a second tap cannot advance the next one too.
        key = f"go{game.cycle}p{list(Phase).index(game.phase)}"
        lines = [
            *_battles(turn, gang),
            *_defaults(turn, awaited),
            "Later choices take their defaults too, up to the next point where everyone waits.",
        ]
        return Question(f"Advance {whom}?", lines, [Option(key, "Confirm", go, tone=Tone.DANGER)])


def _battles(turn: Turn, gang: Gang | None) -> Lines:
    return [
        Line(_fate(battle), lead=f"{battle.title}:")
        for battle in turn.game.battles.values()
        if battle.stage in _FATES and battle.holds_the_cycle and (gang is None or gang.id in battle.gangs)
    ]


def _fate(battle: Battle) -> str:
    if battle.finale and battle.stage is not Stage.REPORTED:
        return f"{_FATES[battle.stage]} The cycle then ends without its finale, and titles can change hands."
    return _FATES[battle.stage]


def _defaults(turn: Turn, awaited: list[OpenDecision]) -> Lines:
    lines: Lines = []
    for decision in awaited:
        listed_as_a_battle = decision.pending.kind in (Fight.__name__, ConfirmReport.__name__)
        if not listed_as_a_battle and (question := ask(turn, decision.pending)):
            owner = turn.game.gangs.get(decision.pending.gang)
            lines.append(
                Line(question.default.says if question.default else "", lead=f"{owner.name if owner else 'You'}:")
            )
    return lines
