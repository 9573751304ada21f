"""A cycle stops before its reveal if no player is present. Otherwise defaults would play cycles for ever."""

from functools import partial

from engine.model.gang import Gang
from engine.model.questions import Default, Option, Question, Tone
from engine.rules.kernel.steps import Decision, Step
from engine.rules.kernel.turn import Turn
from engine.rules.running.pace.obeying import DECLARED_UNASKED


class AwaitPlayers(Step, frozen=True):
    """With every gang gone or away, the cycle waits for one to join or come back."""

    def ready(self, turn: Turn) -> bool:
        return any(not gang.away_until for gang in turn.game.gangs.values())

    def run(self, turn: Turn) -> None:
        if _nobody_was_asked(turn):
            for gang in turn.present():
                turn.open(gang, CallReveal(), lane=turn.lane_name)


def _nobody_was_asked(turn: Turn) -> bool:
    return all(DECLARED_UNASKED in gang.used for gang in turn.present())


class CallReveal(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if gang.away_until or not _nobody_was_asked(turn):
            return None
        reveal = partial(turn.close, CallReveal)
        return Question(
            "Reveal the declarations?",
            ["Every gang has declared by standing order. Any player can call the reveal; until then you can change."],
            [Option("reveal", "Confirm and reveal", reveal, tone=Tone.MAIN)],
            default=Default("It calls the reveal.", reveal),
        )
