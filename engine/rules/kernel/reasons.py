"""Every override ends in a form that asks why, and is announced with the answer."""

from collections.abc import Callable
from functools import partial

from engine.model.limits import MAX_NOTE, clean_note
from engine.model.questions import Field, Form, Option, Question, Tone
from engine.rules.kernel.turn import Turn


def reasoned(turn: Turn, what: str, act: Callable[..., object], *fields: Field) -> Question:
    """`act` takes the values of `fields`, four at most, and runs inside the announcement."""

    def submit(values: list[str]) -> None:
        with turn.override(what, clean_note(values[-1], "The reason")):
            act(*values[:-1])

    why = Field("Why? Everyone will see this", "Agreed at the club.", required=False, longest=MAX_NOTE)
    return Question(what, entry=Form(what, [*fields, why], submit))


def override_option(
    turn: Turn,
    key: str,
    label: str,
    what: str,
    act: Callable[..., object],
    *fields: Field,
    detail: str = "",
    tone: Tone = Tone.PLAIN,
    barred: str = "",
) -> Option:
    return Option(key, label, None, partial(reasoned, turn, what, act, *fields), detail, tone, barred)
