"""The shapes that an optional part of a report can take."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

from engine.model.battle import Battle, Side, SideReport
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.names import listed
from engine.model.questions import Form, Option, PickSome, Question, Select
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.sides import could_fight
from engine.rules.necromunda.gangs.fighters import fighter_option, picked

Save = Callable[[Any], object]

LONGEST_FORM = 4_000


@dataclass
class Detail:
    field: ClassVar[str]  # of SideReport; None there means not answered
    label: ClassVar[str]
    can_follow: ClassVar[bool] = True  # may still be added once the battle is settled
    quick_to_check: ClassVar[bool] = False  # it needs no look at a roster
    worth_a_button: ClassVar[bool] = False  # when it is added late; the rest go in a list
    is_a_gain: ClassVar[bool] = False  # so the opponent confirms it when it is added late
    easily_forgotten: ClassVar[bool] = False  # so it has a tick box on the report's form
    deniable: ClassVar[bool] = False  # it has a tick box too, and no tick is a "no" for the opponent to confirm

    turn: Turn
    battle: Battle
    side: Side
    gang: Gang

    @property
    def report(self) -> SideReport:
        return self.side.report

    @property
    def value(self) -> Any:
        return getattr(self.report, self.field)

    @property
    def answered(self) -> bool:
        return self.value is not None

    def applies(self) -> bool:
        return True

    def at_issue(self) -> bool:
        """Whether the report's form has a tick box for it in this battle."""
        return (self.deniable or self.easily_forgotten) and self.applies()

    def likely(self) -> bool:
        """Whether the rest of the report suggests a yes, so that its box starts ticked."""
        return False

    def ask(self, save: Save) -> Question:
        raise NotImplementedError

    def describe(self) -> str:
        raise NotImplementedError

    def fill(self, value: Any) -> None:
        setattr(self.report, self.field, value)

    def settle(self) -> None:
        """Some details only inform the injury rolls."""

    def casualties(self) -> list[int]:
        return [casualty.fighter for casualty in self.report.casualties or []]

    def hurt(self) -> list[int]:
        """The casualties, and those who ended Seriously Injured."""
        return [*self.casualties(), *(self.report.seriously_injured or [])]

    def present(self) -> list[Fighter]:
        """Those who may have fought."""
        known = {*self.hurt(), *(self.report.vanished or []), *(self.report.crew or [])}
        known.update(fighter.id for fighter in could_fight(self.battle, self.side, self.gang))
        return [fighter for fighter in self.gang.fighters.values() if fighter.id in known]

    def in_the_crew(self) -> list[Fighter]:
        """As far as the report says."""
        crew = self.report.crew
        took_part = None if crew is None else {*crew, *self.hurt()}
        return [f for f in self.present() if took_part is None or f.id in took_part]

    def fought(self) -> list[Fighter]:
        """Those in the crew who can earn XP."""
        return [fighter for fighter in self.in_the_crew() if fighter.member]

    def titled(self, question: str) -> str:
        return f"{self.gang.name}: {question}"


class FighterList(Detail):
    question: ClassVar[str]

    def candidates(self) -> list[Fighter]:
        return [fighter for fighter in self.present() if fighter.id not in self.casualties()]

    def applies(self) -> bool:
        return bool(self.candidates())

    def ask(self, save: Save) -> Question:
        choices = [fighter_option(fighter) for fighter in self.candidates()]
        chosen = [str(fighter) for fighter in self.value or []]
        entry = PickSome("fighter", choices, lambda keys: save([int(key) for key in keys]), picked=chosen)
        return Question(self.titled(self.question), [], [Option("none", "None", partial(save, []))], entry)

    def describe(self) -> str:
        return listed(fighter.name for fighter in picked(self.gang, self.value))


def _number(key: str) -> int:
    return int(key.rpartition(" ")[2])


class Itemised(Detail):
    """Several small questions, each answered with one number from a list."""

    worth_a_button = is_a_gain = True

    def lists(self) -> dict[str, Select]:
        """By the key under which each answer is kept."""
        raise NotImplementedError

    @property
    def given(self) -> dict[str, int]:
        return self.value or {}

    def give(self, key: str, value: str) -> None:
        self.fill(self.given | {key: _number(value)})

    def one_of(self, key: str, label: str, choices: list[Option], hint: str, likely: int | None = None) -> Select:
        """The choices are keyed by number. Each list makes them its own, so that a form which the other player has
        filled in meanwhile is refused, and not taken as the answer to the next one.
        """
        own = [replace(choice, key=f"{self.gang.id} {key} {choice.key}") for choice in choices]
        chosen = [choice.key for choice in own if _number(choice.key) == self.given.get(key, likely)]
        return Select(label, own, chosen, least=1, most=1, hint=hint)

    def ask(self, save: Save) -> Question:
        lists = self.lists()

        def read(values: list[str]) -> None:
            save(dict(zip(lists, map(_number, values), strict=True)))

        return Question(self.titled(self.label.lower()), entry=Form(self.label, list(lists.values()), read))


class YesOrNo(Detail):
    question: ClassVar[str]

    def ask(self, save: Save) -> Question:
        options = [Option("yes", "Yes", partial(save, True)), Option("no", "No", partial(save, False))]
        return Question(self.titled(self.question), [], options)

    def describe(self) -> str:
        return "yes" if self.value else "no"
