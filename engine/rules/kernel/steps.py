"""The shapes that a rule can take.

Steps and decisions are stored in the state under their class names, so renaming one, or adding a field with no default,
changes the stored format.
"""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec

from engine.model.brief import folded
from engine.model.effects import Subject
from engine.model.flow import Pending
from engine.model.gang import Gang
from engine.model.pace import Stretch
from engine.model.questions import Act, Question
from engine.model.strict import Strict
from engine.rules.kernel.scene import Access

if TYPE_CHECKING:
    from engine.rules.kernel.turn import Turn


class Rule(Strict, frozen=True):
    """Something the engine can find again by the name of its class."""


class Step(Rule, frozen=True):
    """Something that happens to the campaign. Its lane waits until it is ready."""

    def ready(self, turn: Turn) -> bool:
        return True

    def run(self, turn: Turn) -> None:
        """A step that only waits does nothing."""


class GangStep(Rule, frozen=True):
    """Something that happens to one gang. It is dropped if the gang has left."""

    def ready(self, turn: Turn, gang: Gang) -> bool:
        return True

    def run(self, turn: Turn, gang: Gang) -> None:
        """A step that only waits does nothing."""


class Decision(Rule, frozen=True):
    """A choice for one gang. Queued like a step, it holds its lane until it is answered."""

    secret: ClassVar[bool] = False
    private: ClassVar[bool] = False  # its very existence is a secret, so it holds no lane and the log says nothing
    afterthought: ClassVar[bool] = False  # comes after all else and, once put aside, waits under "More…"
    lasting: ClassVar[bool] = False  # stays open, with its id, until `ask` gives None; for answers safe to repeat
    battle_stretch: ClassVar[Stretch | None] = None  # the deadline of its `battle`, which all sides share
    timed_alone: ClassVar[bool] = False  # another player can raise it at any moment, so its time starts when it opens
    link_label: ClassVar[str] = ""  # in place of its question's title, where that is slow to build

    @classmethod
    def own_ref(cls) -> str:
        """Leads to the acting gang's open decision of this kind."""
        return cls.__name__

    @classmethod
    def comes_when(cls, turn: Turn) -> str:
        """Said to someone who asks for it while none is open."""
        return f"The campaign is at: {turn.game.phase}."

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        """The question as things stand, or None when there is nothing (or no longer anything) to decide.

        This runs for every view: it must be quick, change nothing and roll nothing.
        """
        raise NotImplementedError

    def stands(self, turn: Turn, gang: Gang) -> bool:
        """Whether `ask` would give a question. This runs for each open decision after every command.

        Override it only where that is measurably slow: the question is large, or every gang has one open at once.
        """
        return self.ask(turn, gang) is not None

    def other_parties(self) -> tuple[int, ...]:
        """Of a private decision, the gangs that know of it besides the one that is asked."""
        return ()

    def has_order(self, gang: Gang) -> bool:
        """Whether the gang has left a standing order for this."""
        return False

    def ordered_answer(self, turn: Turn, gang: Gang, question: Question) -> Act | None:
        """What that order does, or None where the player must be asked after all."""
        default = question.default
        return default.do if default and not default.risky else None


class Ruling(Rule, frozen=True):
    """A decision for the Arbitrators."""

    lasting: ClassVar[bool] = False

    def ask(self, turn: Turn) -> Question | None:
        raise NotImplementedError


class MenuRole(Enum):
    """A menu that is linked to by rules which cannot import it, because it is built on them."""

    BATTLE = auto()
    CREW = auto()
    ROUND_TRACKER = auto()
    ONE_OFF_GAMES = auto()
    SETTINGS = auto()
    EVENT_VOTE = auto()
    END_CAMPAIGN = auto()
    RETIRE_DEFENDER = auto()
    NIGHT_PLAN = auto()

    def ref(self, subject: int | str = "") -> str:
        return _menus_by_role()[self](str(subject)).ref


class Menu(Rule, frozen=True):
    """Choices that are on offer without anyone having been asked. Its answers should be harmless to give twice."""

    access: ClassVar[Access] = Access.PLAYER
    after_the_end: ClassVar[bool] = False
    role: ClassVar[MenuRole | None] = None

    subject: str = ""  # short, with letters and digits only

    @property
    def ref(self) -> str:
        return f"{type(self).__name__}-{self.subject}"

    def gang(self, turn: Turn) -> Gang | None:
        """The gang for which the actor uses this menu, if any."""
        return turn.acting_gang() if self.access is Access.PLAYER else None

    def ask(self, turn: Turn) -> Question:
        raise NotImplementedError


class TableRule(Rule, frozen=True):
    """A rule that a table may call with `{ do = "rule", name = "…" }`."""

    leads_to: ClassVar[str] = ""  # a table whose rows it applies, so that a house table cannot run away through it

    def run(self, turn: Turn, gang: Gang, subject: Subject) -> None:
        raise NotImplementedError


class Upkeep(Rule, frozen=True):
    """Runs after every command, once the lanes have come to rest."""

    def run(self, turn: Turn) -> None:
        raise NotImplementedError


class Command(Strict, frozen=True):
    """A request to change a campaign."""

    access: ClassVar[Access] = Access.PLAYER
    after_the_end: ClassVar[bool] = False  # whether it still works once the campaign has ended

    def run(self, turn: Turn) -> None:
        raise NotImplementedError

    def __repr__(self) -> str:
        return type(self).__name__  # its fields may be secret


class EndStory(Step, frozen=True):
    def run(self, turn: Turn) -> None:
        card, turn.lane.story = turn.lane.story, None
        if card:
            card.sections = [section for section in card.sections if section.lines]
            card.gang = card.only_gang
            turn.announce(folded(card) if card.folds else card)


def _descendants(kind: type[Rule]) -> Iterator[type[Rule]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


@cache
def rules_by_name() -> dict[str, type[Rule]]:
    package = importlib.import_module("engine.rules")
    for module in pkgutil.walk_packages(package.__path__, "engine.rules."):
        importlib.import_module(module.name)
    found: dict[str, type[Rule]] = {}
    for kind in _descendants(Rule):
        if found.setdefault(kind.__name__, kind) is not kind:
            raise TypeError(f"Two rules are called {kind.__name__}")
    return found


@cache
def _menus_by_role() -> dict[MenuRole, type[Menu]]:
    return {kind.role: kind for kind in rules_by_name().values() if issubclass(kind, Menu) and kind.role}


def kind_of(waiting: Pending) -> type[Rule]:
    return rules_by_name()[waiting.kind]


def pending(rule: Rule, gang: int = 0) -> Pending:
    # Through JSON, so that the fields are just what loading a stored campaign would give.
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(rule))
    return Pending(type(rule).__name__, fields, gang)


def rule_of(waiting: Pending) -> Rule:
    if not waiting.fields:
        return _plain(waiting.kind)
    return msgspec.convert(waiting.fields, kind_of(waiting), str_keys=True)


@cache
def _plain(kind: str) -> Rule:
    return msgspec.convert({}, rules_by_name()[kind])
