"""The setting for what a new gang has to spend."""

from functools import partial

from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.names import listed
from engine.model.questions import Number, Option, Question
from engine.model.refusal import Refusal
from engine.model.settings import FEWEST_STARTING_CREDITS, MOST_STARTING_CREDITS
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_credits

_LABEL = "Starting credits"
_MEANING = "What each new gang has to spend. A dearer roster needs the Arbitrator's yes."


def starting_credits_option(turn: Turn) -> Option:
    return Option(
        "starting_credits", _LABEL, more=partial(_ask, turn), detail=f"{turn.game.settings.starting_credits:,}"
    )


def _ask(turn: Turn) -> Question:
    early = turn.game.phase is Phase.SETUP
    reach = "Gangs that were founded here get the difference." if early else "It now affects late joiners only."
    entry = Number(_LABEL, partial(_change, turn), FEWEST_STARTING_CREDITS, MOST_STARTING_CREDITS)
    return Question(_LABEL, [_MEANING, reach], entry=entry)


def _affected(scene: Scene) -> list[Gang]:
    gangs = scene.game.gangs.values() if scene.game.phase is Phase.SETUP else ()
    return [gang for gang in gangs if not gang.sync.veteran]


def _change(turn: Turn, credits: int) -> None:
    if credits == turn.game.settings.starting_credits:
        return
    if over := [gang.name for gang in _affected(turn) if gang.credits < gang.sync.granted - credits]:
        raise Refusal(
            f"More than {credits:,} credits have been spent by {listed(over)}. Ask for cheaper rosters first."
        )
    with turn.override(f"{_LABEL}: {credits:,}", _MEANING):
        turn.game.settings.starting_credits = credits
        for gang in _affected(turn):
            add_credits(turn, gang, credits - gang.sync.granted, f"Founding credits of {gang.name}")
            gang.sync.granted = credits
