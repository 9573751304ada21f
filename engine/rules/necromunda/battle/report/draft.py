"""The draft of a report, which both players and the Arbitrator work on, and what its questions share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from engine.model.battle import Battle
from engine.model.questions import Form, Option, Question
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.details.shapes import Detail

T = TypeVar("T")

REPORT = "report"  # the key of the option that leads to a report's next question
FORM_FIELDS = 5


@dataclass
class ReportDraft:
    turn: Turn
    battle: Battle

    def act(self, change: Callable[..., object], *given: object) -> Callable[..., None]:
        """Change the draft, then carry on with the report."""

        def carry_on(*values: object) -> None:
            change(*given, *values)
            self.turn.show_within(REPORT)

        return carry_on

    def option_for(self, detail: Detail, key: str, label: str) -> Option:
        save = self.act(setattr, detail.report, detail.field)
        said = detail.describe()[:100] if detail.answered else ""
        return Option(key, label, more=partial(detail.ask, save), detail=said)


def batches(things: list[T], size: int = FORM_FIELDS) -> list[list[T]]:
    return [things[start : start + size] for start in range(0, len(things), size)]


def form_option(key: str, label: str, forms: list[tuple[Form, str]]) -> Option:
    """An option that opens a form. A form holds five fields, so a longer list becomes a choice of several forms."""
    pages = [
        Option(f"from{number}", f"From {first}", more=partial(Question, label, entry=form))
        for number, (form, first) in enumerate(forms)
    ]
    return Option(key, label, more=pages[0].more if len(pages) == 1 else partial(Question, label, options=pages))
