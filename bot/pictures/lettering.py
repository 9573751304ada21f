"""The typefaces, and fitting names into the room there is."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import fontpkg  # type: ignore[import-untyped]
from anyascii import anyascii
from PIL import ImageFont, features

_MAIN = "Roboto Condensed"
# These scripts join or run from the right, which Pillow can lay out only where the system has FriBiDi.
_FOR_OTHER_SCRIPTS = ("Noto Sans Arabic", "Heebo", "Noto Sans Devanagari", "Noto Sans Thai")
FONT_FILE: Path = fontpkg.path(_MAIN)
_MEASURING_SIZE = 100
_NO_SUCH_LETTER = "\U0010ffff"
_NARROW = 80  # on a font's width axis, to match the main one


@lru_cache(maxsize=128)
def font(size: float, weight: int = 700, family: str = _MAIN) -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(fontpkg.path(family), size)
    face.set_variation_by_axes([weight if axis["name"] == b"Weight" else _NARROW for axis in face.get_variation_axes()])
    return face


@lru_cache(maxsize=8)
def _unshaped(family: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(fontpkg.path(family), 12, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _family_with(letter: str) -> str:
    """Empty if no font has it."""
    for family in (_MAIN, *(_FOR_OTHER_SCRIPTS if features.check("raqm") else ())):
        face = _unshaped(family)
        if letter.isprintable() and bytes(face.getmask(letter)) != bytes(face.getmask(_NO_SUCH_LETTER)):
            return family
    return ""


def runs(words: str) -> list[tuple[str, str]]:
    """The words in stretches, each with its font's family. A space stays with the script before it."""
    families: list[str] = []
    for letter in words:
        families.append(families[-1] if letter == " " and families else _family_with(letter) or _MAIN)
    stretches = groupby(zip(words, families, strict=True), lambda pair: pair[1])
    texts = (("".join(letter for letter, _ in stretch), family) for family, stretch in stretches)
    found = [part for text, family in texts for part in _with_its_space(text, family)]
    return found[::-1] if _reads_from_the_right(words) else found


def _with_its_space(text: str, family: str) -> list[tuple[str, str]]:
    """A closing space is a stretch of its own, so that it falls between two scripts whichever way each runs."""
    return [(text[:-1], family), (" ", _MAIN)] if text.endswith(" ") else [(text, family)]


def _reads_from_the_right(words: str) -> bool:
    directions = (way for way in map(unicodedata.bidirectional, words) if way in ("L", "R", "AL"))
    return next(directions, "L") != "L"


def _stand_in(letter: str) -> str:
    for spelling in (letter, unicodedata.normalize("NFKC", letter), unicodedata.normalize("NFKD", letter)[0]):
        if all(map(_family_with, spelling)):
            return spelling
    return anyascii(letter) if unicodedata.category(letter)[0] in "LMNP" else ""


@lru_cache(maxsize=2048)
def drawable(name: str, otherwise: str) -> str:
    """The name without empty boxes: ornate letters turn plain, and a script with no font is spelt in Latin letters.

    Emoji go, unless they are the whole name, and then they are named.
    """
    kept = " ".join("".join(map(_stand_in, name)).split())
    if kept == name or any(letter.isalnum() for letter in kept):
        return kept
    return " ".join(re.findall("[A-Za-z0-9]+", anyascii(name))).title() or otherwise


@lru_cache(maxsize=4096)
def _advance(letter: str) -> float:
    return font(_MEASURING_SIZE, family=_family_with(letter) or _MAIN).getlength(letter) / _MEASURING_SIZE


def width_of(words: str, size: float) -> float:
    """In bold and before kerning, so that it errs on the wide side."""
    return size * sum(map(_advance, words))


def shortened(words: str, size: float, room: float) -> str:
    """A closing number is kept, since it may be all that tells two territories apart."""
    if width_of(words, size) <= room:
        return words
    number = re.search(r" \d{1,3}$", words)
    words, ending = (words[: number.start()], f"…{number[0]}") if number else (words, "…")
    while words and width_of(words + ending, size) > room:
        words = words[:-1].rstrip()
    return words + ending


def fitted(name: str, room: float, largest: int, smallest: int, most_lines: int = 2) -> tuple[list[str], int]:
    """The name's lines, and the largest size at which they fit. At the smallest size, what is too long is cut."""
    words = name.split()
    if len(words) > 2 and words[-1].isdigit():
        words[-2:] = [" ".join(words[-2:])]  # a closing number stays with its word
    for size in range(largest, smallest - 1, -2):
        lines: list[str] = []
        for word in words:
            if lines and (len(lines) == most_lines or width_of(f"{lines[-1]} {word}", size) <= room):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        if all(width_of(line, size) <= room for line in lines):
            break
    return [shortened(line, size, room) for line in lines], size
