"""The draft of a report, which both players and the Arbitrator work on, and what its questions share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from engine.model.battle import Battle, Side
from engine.model.questions import FORM_PARTS, Field, Form, Option, Question, Select
from engine.model.story import Line
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.details.shapes import Detail

T = TypeVar("T")

REPORT = "report"  # the key of the option that leads to a report's next question


class Part(NamedTuple):
    """One box or list of a form, and where its answer goes."""

    asked: Field | Select
    save: Callable[[str], object]


class Tick(NamedTuple):
    """A tick box for one field of one side's report."""

    side: Side
    field: str
    label: str
    value: object  # None if unanswered
    set: Callable[[bool], object]
    suggested: bool = False  # ticked to start with, though nobody has said so yet

    @property
    def on(self) -> bool:
        return bool(self.value) or self.field in self.side.report.ticked

    @classmethod
    def to_follow_up(cls, side: Side, field: str, label: str, value: object, deny: Callable[[], object]) -> "Tick":
        """A tick that leads to a further question, unless the report has its answer already."""

        def set(on: bool) -> None:
            side.report.ticked = [other for other in side.report.ticked if other != field]
            if not on:
                deny()
            elif not value:
                setattr(side.report, field, None)
                side.report.ticked.append(field)

        return cls(side, field, label, value, set)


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

    def form(self, label: str, parts: list[Part], then: Callable[[], object] | None = None) -> Form:
        def save(values: list[str]) -> None:
            for part, value in zip(parts, values, strict=True):
                part.save(value)
            if then:
                then()

        return Form(label, [part.asked for part in parts], self.act(save))

    def option_for(self, detail: Detail, key: str, label: str) -> Option:
        save = self.act(setattr, detail.report, detail.field)
        said = detail.describe()[:100] if detail.answered else ""
        return Option(key, label, more=partial(detail.ask, save), detail=said)


def naming(battle: Battle, ask: Callable[[], Question]) -> Question:
    """A player may have several reports on the go, so a step and all that it leads to say which battle they are for."""
    question = ask()
    if question.card is None:
        when = f", cycle\N{NBSP}{battle.cycle}" if battle.cycle else ""
        question.lines = [Line(f"{battle.kind}{when}", lead=f"{battle.title}:"), *question.lines]
    if isinstance(form := question.entry, Form) and len(form.fields) == FORM_PARTS:
        form.title = battle.title
    for option in question.every_option():
        option.more = option.more and partial(naming, battle, option.more)
    return question


def batches(things: list[T], size: int = FORM_PARTS) -> list[list[T]]:
    return [things[start : start + size] for start in range(0, len(things), size)]


def form_option(key: str, label: str, forms: list[tuple[Form, str]]) -> Option:
    """An option that opens a form. A form holds five fields, so a longer list becomes a choice of several forms."""
    pages = [
        Option(f"from{number}", f"From {first}", more=partial(Question, label, entry=form))
        for number, (form, first) in enumerate(forms)
    ]
    return Option(key, label, more=pages[0].more if len(pages) == 1 else partial(Question, label, options=pages))
