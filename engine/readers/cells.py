"""Numbers, lists and statuses, as people and spreadsheets write them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from engine.model.fighter import Item
from engine.model.limits import MAX_NAME, check_number, clean_name
from engine.model.names import fold
from engine.model.refusal import Refusal
from engine.readers.roster import Status

MAX_LISTED = 40  # gear, skills or injuries, for one fighter
UNITS = r"(?:credits?|creds?|crs?|c|pts?|points?|[¢₡£$€])\.?"

_AMOUNT = re.compile(rf"'?(?:[¢₡£$€] ?|cr\.? )?\+?(-?\d[\d.,' ]{{0,24}}?) ?(?:{UNITS}|xp)?", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"\d(\.\d{1,15})?[eE]\+?0?\d")
_ZERO_DECIMALS = re.compile(r"[.,]0{1,2}$|(?<=\d\d)\.0+$|(?<=^0)\.0+$")
_WHOLE = re.compile(r"-?(\d+|\d{1,3}([,' ]\d{3})+|\d\.\d{3})")
_CHARACTERISTIC = re.compile(r"""['+]?(\d{1,2})(?:[.,]0+)? ?(?:[+"”″]|'')?\*?(?: ?\(.{1,8}\))?""")
_COUNTED = re.compile(r"(?P<before>\d{1,3}) ?[x×] (?P<item>.+)|(?P<name>.+?) \(?[x×] ?(?P<after>\d{1,3})\)?")
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^()]{0,200}\))")
_STATUS_NOTE = re.compile(
    r"[(\[,;–—]|:(?! ?\d)| -| (?:by|in|on|at|for|until|till|since|cycle|game|week)\b", re.IGNORECASE
)
_NOTED_NAME = re.compile(r"(.+?) (?:[(\[]|[-–—] )([^()\[\]]+)[)\]]?")
_BLANKS = frozenset({"", "-", "--", "–", "—", "?", "n/a", "na", "none", "null"})
_STATUS_WORDS = {
    Status.ALIVE: "alive active ok okay fit fine ready healthy available convalescence convalescing missing diseased",
    Status.RECOVERY: "recovery inrecovery recovering injured critical criticallyinjured",
    Status.CAPTIVE: "captive captured prisoner",
    Status.RETIRED: "retired sold soldtoguilders dismissed left",
    Status.DEAD: "dead killed deceased died kia rip ☠ 💀 † ✝",
}
_STATUSES = {word: status for status, words in _STATUS_WORDS.items() for word in words.split()}


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where in the file a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


def quoted(text: str) -> str:
    return f"“{' '.join(text[:MAX_NAME].split())}”"


def is_blank(text: str) -> bool:
    return text.strip().casefold() in _BLANKS


def as_amount(text: str) -> int | None:
    """The whole number in "245", "245cr", "1,000" or "245.00"."""
    if _SCIENTIFIC.fullmatch(text):
        return int(float(text)) if float(text).is_integer() else None
    match = _AMOUNT.fullmatch(" ".join(text.replace("−", "-").split()))
    digits = _ZERO_DECIMALS.sub("", match[1]) if match else ""
    return int(re.sub(r"[.,' ]", "", digits)) if _WHOLE.fullmatch(digits) else None


def amount(text: str, what: str) -> int:
    number = 0 if fold(text) == "free" else as_amount(text)
    if number is None and text.startswith("="):
        raise Refusal(f"{what} is a formula with no saved value. Open the workbook, save it, and upload it again.")
    if number is None:
        raise Refusal(f"{what} must be a whole number, not {quoted(text)}.")
    return check_number(number, what, 0)


def characteristic(text: str) -> int:
    """The number in 5, 5+, 5" or 5 (6), or 0 when there is none."""
    match = _CHARACTERISTIC.fullmatch(text.strip())
    return int(match[1]) if match else 0


def cool(text: str) -> int:
    """0 when it is not given."""
    if is_blank(text) or as_amount(text) == 0:
        return 0
    if not 2 <= characteristic(text) <= 12:
        raise Refusal(f"Cool must be from 2+ to 12+, not {quoted(text)}.")
    return characteristic(text)


def status_of(text: str) -> Status | None:
    return Status.ALIVE if is_blank(text) else _STATUSES.get(fold(text))


def noted_status(text: str) -> Status | None:
    """A status that may have a note after it: "Dead (cycle 2)", "Captured by the Blades"."""
    word = fold(_STATUS_NOTE.split(text, maxsplit=1)[0])
    return status_of(text) or (None if word == "left" else _STATUSES.get(word))  # "Left at home"


def name_and_status(text: str) -> tuple[str, Status | None]:
    """For "Nix (dead)", "Nix - RIP" and a name that is struck through."""
    if text.startswith("~~") and text.endswith("~~"):
        return text.strip("~ "), Status.DEAD
    match = _NOTED_NAME.fullmatch(text[: 2 * MAX_NAME])
    status = noted_status(match[2]) if match and not is_blank(match[2]) else None
    return (match[1], status) if match and status and status is not Status.ALIVE else (text, None)


def label(text: str) -> str:
    """Clean a type, skill or gear name. A long one is cut short, not refused, so that it cannot block an import."""
    return clean_name(" ".join(text.replace(";", ",").split())[:MAX_NAME]) if any(map(str.isalnum, text)) else ""


def within_limit(entries: list[str]) -> list[str]:
    if len(entries) > MAX_LISTED:
        raise Refusal(f"A fighter's list of gear, skills or injuries can have {MAX_LISTED} entries at most.")
    return entries


def entries(text: str) -> list[str]:
    """Split a cell into a list, at semicolons if it has any and otherwise at commas."""
    lines = text.splitlines()
    parts = (
        part for line in lines for part in (line.split(";") if ";" in text else _COMMA_OUTSIDE_BRACKETS.split(line))
    )
    return within_limit([name for part in parts if not is_blank(part) and (name := label(part))])


def items(text: str) -> list[Item]:
    """Gear, where "Autopistol x2" and "2x Autopistol" are two of a kind."""
    found = []
    for entry in entries(text):
        match = _COUNTED.fullmatch(entry)
        count = int(match["before"] or match["after"]) if match else 0
        found.append(Item(match["item"] or match["name"], count=count) if match and count else Item(entry))
    return found


def item_counts(listed: Iterable[Item]) -> dict[str, int]:
    counts = Counter[str]()
    for item in listed:
        counts[item.name] += item.count
    return dict(counts)


def item_text(item: Item) -> str:
    return f"{item.name} × {item.count}" if item.count > 1 else item.name
