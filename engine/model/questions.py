"""A choice put to a person: its legal answers, and what each one does.

Questions are never stored. A rule builds one afresh to show it and again to answer it, so a menu and its validation
cannot disagree. An option acts, or leads to a further question; an answer is the path of options taken.
"""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from engine.model.fighter_cards import CardSheet
from engine.model.limits import MAX_NAME, MAX_NUMBER, read_number
from engine.model.names import counted, find
from engine.model.refusal import Refusal, Stale
from engine.model.story import Card, Lines

Act = Callable[[], object]

FORM_PARTS = 5  # the most that Discord shows in one form
MOST_BUTTONS = 5  # on one prompt

_LONGEST_TOKEN = 12


class Tone(Enum):
    PLAIN = auto()
    MAIN = auto()  # moves the game on
    DANGER = auto()


def _and_then(act: Callable[..., object], afterwards: Act) -> Callable[..., None]:
    def both(*values: object) -> None:
        act(*values)
        afterwards()

    return both


@dataclass(slots=True)
class Option:
    key: str  # stable while the option means the same thing
    label: str
    do: Act | None = None
    more: Callable[[], "Question"] | None = None
    detail: str = ""
    tone: Tone = Tone.PLAIN
    barred: str = ""  # why it cannot be taken now
    unlisted: bool = False  # never shown; listed only so that typing its name gives the reason for refusal

    @property
    def token(self) -> str:
        """The key in a form short and plain enough to travel in a button's id."""
        if len(self.key) <= _LONGEST_TOKEN and self.key.isascii() and self.key.replace("_", "").isalnum():
            return self.key
        return f"_{zlib.crc32(self.key.encode()):x}"

    def followed_by(self, afterwards: Act) -> "Option":
        """A copy that does `afterwards` once any answer that it leads to has been carried out."""
        if more := self.more:
            return replace(self, more=lambda: more().followed_by(afterwards))
        return replace(self, do=self.do and _and_then(self.do, afterwards))


@dataclass(slots=True)
class PickOne:
    label: str  # the noun for what is picked: "territory"
    choices: list[Option]
    overflow: bool = False  # they are the question's further options, for which there is no room as buttons


def overflow_of(options: list[Option]) -> PickOne | None:
    """A menu of the options that come after the first MOST_BUTTONS."""
    return PickOne("something else", rest, overflow=True) if (rest := options[MOST_BUTTONS:]) else None


@dataclass(slots=True)
class PickSome:
    label: str
    choices: list[Option]
    do: Callable[[list[str]], object]  # takes the keys picked
    least: int = 1
    most: int = MAX_NUMBER
    picked: Sequence[str] = ()

    def submit(self, values: Sequence[str]) -> None:
        self.do(_keys_picked(self, values, "Pick"))


@dataclass(slots=True)
class Number:
    label: str
    do: Callable[[int], object]
    least: int = 0
    most: int = MAX_NUMBER

    def submit(self, values: Sequence[str]) -> None:
        self.do(read_number("".join(values[:1]), self.label, self.least, self.most))


@dataclass(slots=True)
class Field:
    label: str
    example: str = ""  # a valid value: the placeholder, and what scripted players type
    initial: str = ""
    required: bool = True
    longest: int = MAX_NAME  # a longer limit than a name's gets a box of several lines
    hint: str = ""  # what to type, shown under the label

    def read(self, value: str) -> str:
        if self.required and not value.strip():
            raise Refusal(f"{self.label} needs an answer.")
        if len(value) > self.longest:
            raise Refusal(f"{self.label} can be {counted(self.longest, 'character')} at most.")
        return value.strip()


@dataclass(slots=True)
class Select:
    """A list within a form. Its value is the keys picked, one to a line: see `picks`."""

    label: str
    choices: list[Option]
    picked: Sequence[str] = ()
    least: int = 0
    most: int = MAX_NUMBER
    hint: str = ""
    ticks: bool = False  # show every choice at once, as tick boxes, if there is room

    @property
    def initial(self) -> str:
        return as_picks(self.picked)

    def read(self, value: str) -> str:
        return as_picks(_keys_picked(self, picks(value), f"Under “{self.label}”, pick"))


def picks(value: str) -> list[str]:
    """What was picked in a `Select`."""
    return [line for line in value.split("\n") if line]


def as_picks(keys: Iterable[object]) -> str:
    return "\n".join(map(str, keys))


def _keys_picked(among: PickSome | Select, values: Sequence[str], pick: str) -> list[str]:
    keys = list(dict.fromkeys(choose(among.choices, value, among.label).key for value in values))
    if not among.least <= len(keys) <= among.most:
        bound = f"at least {among.least}" if len(keys) < among.least else f"at most {among.most}"
        raise Refusal(f"{pick} {bound}; you picked {len(keys)}.")
    return keys


@dataclass(slots=True)
class Form:
    label: str
    fields: Sequence[Field | Select]  # FORM_PARTS at most
    do: Callable[[list[str]], object]  # takes the trimmed values, in the order of the fields
    title: str = ""  # in place of the question's, since a full form has no room for the question's lines

    def submit(self, values: Sequence[str]) -> None:
        if len(values) != len(self.fields):
            raise Stale("That form has changed since you opened it.")
        self.do([asked.read(value) for asked, value in zip(self.fields, values, strict=True)])


@dataclass(slots=True)
class Default:
    """The safe answer for an absent player. Prompts, reminders and previews all quote it, so it tells no secret."""

    says: str  # a whole sentence, which reads well after the gang's name
    do: Act
    risky: bool = False  # it may cost something dear: previews put it first, and no standing order takes it
    forecast: Sequence[str] = ()  # shown in a preview instead of `says`, when that depends on future dice

    @property
    def on_its_own(self) -> str:
        """For where the gang's name does not come before it."""
        return re.sub(r"^It(s?)\b", lambda it: "The gang's" if it[1] else "The gang", self.says)

    @classmethod
    def taking(cls, option: Option, matter: str) -> "Default":
        """A default that takes one of the options on offer, described by its label."""
        assert option.do, "A default cannot lead to a further question"
        return cls(f"{matter}: {option.label}.", option.do)


@dataclass(slots=True)
class Question:
    title: str
    lines: Lines = field(default_factory=list)  # what is at stake
    options: list[Option] = field(default_factory=list)  # a few fixed answers, one tap each
    entry: PickOne | PickSome | Number | Form | None = None
    default: Default | None = None  # every decision's first question has one
    card: Callable[[], Card] | None = None  # shown above the question
    sheet: Callable[[], CardSheet] | None = None  # offered as a file to print

    @property
    def fixed_options(self) -> list[Option]:
        more = self.entry.choices if isinstance(self.entry, PickOne) and self.entry.overflow else []
        return [*self.options, *more]

    def every_option(self) -> Iterator[Option]:
        yield from self.options
        if isinstance(self.entry, PickOne):
            yield from self.entry.choices

    def followed_by(self, afterwards: Act) -> "Question":
        """A copy that does `afterwards` after each of its answers, but not after its default."""
        if isinstance(entry := self.entry, PickOne):
            entry = replace(entry, choices=[choice.followed_by(afterwards) for choice in entry.choices])
        elif entry:
            entry = replace(entry, do=_and_then(entry.do, afterwards))
        return replace(self, options=[option.followed_by(afterwards) for option in self.options], entry=entry)

    def option(self, step: str) -> Option:
        return choose(list(self.every_option()), step, self.entry.label if self.entry else "choice")


class Unfinished(Exception):
    """An answer stopped at a further question. Nothing has changed; show that question."""

    def __init__(self, ref: str, path: list[str]) -> None:
        super().__init__()
        self.ref = ref
        self.path = path


def typed(name: str) -> str:
    """A step of an answer given as a name that someone typed, not as a token that we offered."""
    return f"={name}"


def is_typed(step: str) -> bool:
    return step.startswith("=")


def choose(options: Sequence[Option], step: str, what: str) -> Option:
    """The option that one step of an answer means, if it may be taken."""
    if is_typed(step):
        chosen = find(step[1:], options, lambda option: option.label, what)
    elif offered := next((option for option in options if step in (option.key, option.token)), None):
        chosen = offered
    else:
        raise Stale("That choice is no longer on offer.")
    if chosen.barred:
        raise Refusal(chosen.barred)
    return chosen


def follow(question: Question, path: Sequence[str]) -> tuple[Question | Act, list[str]]:
    """Where a path of options leads, and that path as tokens."""
    tokens = []
    for step in path:
        option = question.option(step)
        tokens.append(option.token)
        if option.more is None:
            if option.do is None or len(tokens) < len(path):
                raise Stale("That choice is no longer on offer.")
            return option.do, tokens
        question = option.more()
    return question, tokens


def confirm(title: str, lines: Lines, do: Act, label: str = "Confirm", tone: Tone = Tone.MAIN) -> Question:
    return Question(title, lines, [Option("confirm", label, do, tone=tone)])


def nothing() -> None:
    """The act of an option that only moves on."""
