"""Dice as the game writes them, and where their faces come from."""

import hashlib
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, Protocol

from engine.model.limits import MAX_DICE, MAX_NAME, MAX_NUMBER, whole_number
from engine.model.refusal import Refusal
from engine.model.strict import Strict

D66 = 66
_TERM = re.compile(r"([+-]|^)(?:(\d{0,7})D(\d{1,7})|(\d{1,7}))(?:X(\d{1,7}))?")
_SPELLINGS = str.maketrans({"*": "X", "×": "X", "−": "-"})
_BRACKETED_TERM = re.compile(r"\(([^()+-]*)\)")


class Label(NamedTuple):
    """Names one die, so that the same die of the same campaign always rolls the same face."""

    scope: str
    gang: int
    purpose: str
    serial: int


class Dice(Protocol):
    def face(self, label: Label, sides: int) -> int: ...


class KeyedDice:
    """Faces derived from a secret key: a retry or an undo rolls the same, and click order changes nobody's luck."""

    def __init__(self, key: bytes) -> None:
        self._key = key

    def face(self, label: Label, sides: int) -> int:
        message = "\0".join(map(str, label)).encode()
        return int.from_bytes(hashlib.blake2b(message, key=self._key, digest_size=16).digest()) % sides + 1


class Roll(Strict, frozen=True):
    total: int
    faces: tuple[int, ...] = ()
    text: str = ""  # as shown to players: "D20 17 + 2 = 19"; empty when no die was thrown


class TableDice(Strict, omit_defaults=True):
    """Dice rolled on a real table, waiting to stand in for the bot's."""

    gang: int  # 0 for whoever rolls next
    purpose: str  # empty for any roll with dice of this size
    sides: int
    faces: list[int]


class Term(NamedTuple):
    sign: int
    number: int  # of dice, or the constant itself when there are no sides
    sides: int
    factor: int


@lru_cache(maxsize=512)
def parse(notation: str | int) -> tuple[Term, ...]:
    """Read D3, D66, 2D6x10, D3+3, -D3 or a plain number."""
    plain = whole_number(str(notation), "A roll with no dice")
    spelled = str(notation if plain is None else plain).upper().translate(_SPELLINGS)
    text = _BRACKETED_TERM.sub(r"\1", "".join(spelled.split()))
    found = list(_TERM.finditer(text))
    if not found or "".join(match[0] for match in found) != text:
        raise Refusal(f"“{str(notation)[:MAX_NAME]}” is not a dice roll. Write it like D3, D66, 2D6x10 or D3+3.")
    terms = []
    for sign, number, sides, constant, factor in (match.groups() for match in found):
        if sides and not (int(sides) and int(number or 1)):
            raise Refusal("A roll needs at least one die, and a die at least one side.")
        terms.append(Term(-1 if sign == "-" else 1, int(constant or number or 1), int(sides or 0), int(factor or 1)))
    if sum(term.number if term.sides else 0 for term in terms) > MAX_DICE:
        raise Refusal(f"A roll can have {MAX_DICE} dice at most.")
    if any(max(term) > MAX_NUMBER for term in terms):
        raise Refusal(f"No number in a roll can be over {MAX_NUMBER:,}.")
    return tuple(terms)


def repeated(notation: str, times: int) -> str:
    """The notation for rolling this so many times, and adding up: D6x10 three times is 3D6x10."""
    words = (
        f"{'-' if sign < 0 else '+'}{number * times}{f'D{sides}' if sides else ''}x{factor}"
        for sign, number, sides, factor in parse(notation)
    )
    return "".join(word.removesuffix("x1") for word in words).removeprefix("+")


def throw(notation: str | int, face: Callable[[int], int], modifier: int = 0) -> Roll:
    """Roll the notation, asking `face` for each die by its number of sides."""
    terms = parse(notation)
    if modifier:
        terms = (*terms, Term(1 if modifier > 0 else -1, abs(modifier), 0, 1))
    total, faces, words = 0, [], []
    several_kinds = sum(bool(term.sides) for term in terms) > 1
    for sign, number, sides, factor in terms:
        results = []
        for _ in range(number if sides else 0):
            shown = [face(6), face(6)] if sides == D66 else [face(sides)]
            faces += shown
            results.append(shown[0] * 10 + shown[1] if sides == D66 else shown[0])
        total += sign * factor * (sum(results) if sides else number)
        dice = "+".join(map(str, results))
        if (number > 1 and (factor > 1 or len(terms) > 1 or sign < 0)) or several_kinds:
            dice = f"({dice})"
        word = f"{number if number > 1 else ''}D{sides} {dice}" if sides else str(number)
        words.append(f"{'−' if sign < 0 else '+'} {word}{f' × {factor}' if factor > 1 else ''}")
    if not faces:
        return Roll(total)
    text = " ".join(words).removeprefix("+ ")
    plain = len(terms) == 1 and terms[0].number == terms[0].factor == terms[0].sign == 1
    return Roll(total, tuple(faces), text if plain else f"{text} = {total}".replace("-", "−"))


@lru_cache(maxsize=128)
def outcomes(notation: str) -> dict[int, int]:
    """Each total the notation can give, with the number of ways to get it."""
    ways = {0: 1}
    for sign, number, sides, factor in parse(notation):
        results = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)] if sides == D66 else None
        for _ in range(number if sides else 1):
            combined: dict[int, int] = {}
            for total, count in ways.items():
                for result in results or (range(1, sides + 1) if sides else [number]):
                    reached = total + sign * factor * result
                    combined[reached] = combined.get(reached, 0) + count
            ways = combined
    return ways
