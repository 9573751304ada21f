"""The stated limits, and the checks on typed text that enforce them."""

import re
import unicodedata

from engine.model.refusal import Refusal

MAX_GANGS = 40
MAX_FIGHTERS = 100
MAX_STASH_ENTRIES = 500
MAX_NAME = 64
MAX_NOTE = 2_000
MAX_ROSTER_BYTES = 2 * 1024 * 1024
MAX_DICE = 100
MAX_NUMBER = 1_000_000

THOUSANDS_MARK = r"[,.'’ ]"
FIGURE = rf"\d+(?:{THOUSANDS_MARK}\d+)*"  # digits and the marks between them, whether or not they can be read

_WHOLE_NUMBER = re.compile(rf"[+-]?(?:\d{{1,20}}|[1-9]\d{{0,2}}({THOUSANDS_MARK})\d{{3}}(?:\1\d{{3}}){{0,4}})")
_MARKED_NUMBER = re.compile(rf"[+-]?\d+{THOUSANDS_MARK}{FIGURE}")
_TEXT_DIRECTION = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def clean_name(text: str, what: str = "A name") -> str:
    """One trimmed line, without the control characters that could reorder the text around it."""
    letters = text.translate(_TEXT_DIRECTION)
    kept = (letter for letter in letters if letter.isspace() or unicodedata.category(letter) not in ("Cc", "Cs"))
    name = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if not any(letter.isprintable() and not letter.isspace() for letter in name):
        raise Refusal(f"{what} cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"{what} can be {MAX_NAME} characters at most; that one has {len(name)}.")
    return name


def clean_note(text: str, what: str = "A note") -> str:
    note = text.translate(_TEXT_DIRECTION).strip()
    if len(note) > MAX_NOTE:
        raise Refusal(f"{what} can be {MAX_NOTE:,} characters at most; that one has {len(note):,}.")
    return note


def check_number(number: int, what: str, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int:
    if not least <= number <= most:
        raise Refusal(f"{what} must be from {least:,} to {most:,}, not {number:,}.")
    return number


def whole_number(text: str, what: str) -> int | None:
    """Reads 1650, 1,650, 1.650, 1 650 and 1'650 alike. None if it is no number; refused if it is an unclear one."""
    typed = " ".join(text.replace("−", "-").split())
    if _WHOLE_NUMBER.fullmatch(typed):
        return int(re.sub(THOUSANDS_MARK, "", typed))
    if _MARKED_NUMBER.fullmatch(typed):
        raise Refusal(
            f"{what} must be a whole number, and “{typed[:MAX_NAME]}” could be a fraction, two numbers, or thousands "
            "with a digit astray. Type it as digits alone."
        )
    return None


def read_number(text: str, what: str, least: int = 0, most: int = MAX_NUMBER) -> int:
    if (number := whole_number(text, what)) is None:
        raise Refusal(f"{what} must be a whole number, not “{text.strip()[:MAX_NAME]}”.")
    return check_number(number, what, least, most)
