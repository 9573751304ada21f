"""Finding a thing by the name someone typed, and putting names into sentences."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from engine.model.limits import MAX_NAME
from engine.model.refusal import Refusal

T = TypeVar("T")

_NEAR_MISS = 70
_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|uti|eu|one\b)[aeiou]|h(?:our|onou?r|eir)", re.IGNORECASE)
_LIST_MARK = re.compile(r"^\s*(\d+[.)]|[-*•])\s+")


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which two spellings of a name compare equal: no case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if letter.isalnum()) or name.strip()


def suggest(typed: str, things: Iterable[T], name_of: Callable[[T], str], limit: int = 25) -> list[T]:
    """The best matches for part of a name: the name itself, those that start with it, those that contain it.

    Failing all those, near misses.
    """
    wanted = fold(typed) if typed.strip() else ""
    named = [(fold(name_of(thing)), thing) for thing in things]
    containing = [pair for pair in named if wanted in pair[0]]
    containing.sort(key=lambda pair: (pair[0] != wanted, not pair[0].startswith(wanted)))
    if containing:
        return [thing for _, thing in containing[:limit]]
    near = process.extract(
        wanted, [name for name, _ in named], scorer=fuzz.WRatio, limit=limit, score_cutoff=_NEAR_MISS
    )
    return [named[index][1] for _, _, index in near]


def find(typed: str, things: Iterable[T], name_of: Callable[[T], str], what: str) -> T:
    """The one thing with this name in any letter case. A near miss is refused with "did you mean"."""
    candidates = list(things)
    wanted = fold(typed)
    matches = [thing for thing in candidates if fold(name_of(thing)) == wanted]
    if len(matches) > 1:
        matches = [thing for thing in matches if name_of(thing) == typed.strip()] or matches
    if len(matches) == 1:
        return matches[0]
    shown = typed.strip()[:MAX_NAME]
    if matches:
        raise Refusal(f"More than one {what} is called “{shown}”. Pick it from the list.")
    near = [name_of(thing) for thing in suggest(typed, candidates, name_of, limit=3)]
    hint = f" Did you mean {listed(near, 'or')}?" if near else ""
    raise Refusal(f"There is no {what} called “{shown}”.{hint}")


def with_suffix(name: str, suffix: str) -> str:
    """The name is cut short if the two together would be too long for a name."""
    return f"{name[: MAX_NAME - len(suffix) - 1].rstrip()} {suffix}"


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or the name with the first number that makes it new."""
    used = {fold(other) for other in taken}
    candidate, number = name, 1
    while fold(candidate) in used:
        number += 1
        candidate = with_suffix(name, str(number))
    return candidate


def listed(names: Iterable[str], joiner: str = "and") -> str:
    *rest, last = list(names) or ["nobody"]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def with_article(noun: str) -> str:
    """With its article: "an Agility skill", "a Unique find"."""
    return f"{'an' if _VOWEL_SOUND.match(noun) else 'a'} {noun}"


def with_capital_article(noun: str) -> str:
    """The same, to begin a sentence."""
    return capitalised(with_article(noun))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def first_few(things: Sequence[T], most: int, rest: str = "…and {} more.") -> list[T | str]:
    """Any beyond the first `most` are only counted, in the words of `rest`."""
    return [*things[:most], rest.format(f"{len(things) - most:,}")] if len(things) > most else [*things]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def without_list_mark(entry: str) -> str:
    """An entry of a typed list, less its "1." or bullet."""
    return _LIST_MARK.sub("", entry)
