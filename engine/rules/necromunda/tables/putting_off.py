"""A gift that only its player can choose waits for them, so that absence loses nothing."""

from engine.model.effects import Effect, PutOff, Subject
from engine.model.gang import Gang
from engine.model.questions import Default
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.turn import Turn


def put_off(turn: Turn, gang: Gang, effect: Effect, subject: Subject, what: str) -> Default:
    says = f"{what} waits for the next cycle's {ruleset_of(turn.game).wrap_up}."

    def wait() -> None:
        gang.memory.put_off.append(PutOff(effect, subject, turn.game.cycle))
        turn.tell(gang, says)

    return Default(says, wait)
