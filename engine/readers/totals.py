"""The lines of a roster that are about the whole gang: "Credits: 15", "Total 985"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.model.names import fold
from engine.readers.cells import amount, as_amount, label, quoted
from engine.readers.roster import Roster

_WORDS = {
    "name": "gang gangname",
    "type": "house gangtype faction",
    "credits": "credits stash stashcredits creditsleft creditsremaining remainingcredits remaining unspent cash money "
    "creditsinstash unspentcredits leftover",
    "reputation": "reputation rep gangreputation",
    "rating": "total totals sum rating gangrating totalcost totalcredits totalvalue gangtotal grandtotal spent "
    "totalspent gangvalue",
    "other": "wealth gangwealth subtotal budget startingcredits heat cycle kills wins losses draws battles games xp "
    "fighters models alignment player owner campaign average",
}
_FACTS = {word: fact for fact, words in _WORDS.items() for word in words.split()}
_PAIR = re.compile(r"([^\d:=]{1,30}?) ?(?:[:=] ?(.*)| (\d.*))")


_OPENERS = {"total": "rating", "totals": "rating", "subtotal": "other", "credits": "credits"}
_QUALIFIERS = {"spent": "rating", "used": "rating", "left": "credits", "remaining": "credits"}
_QUALIFIERS |= dict.fromkeys(("xp", "kills", "wealth", "fighters", "models", "earned", "available"), "other")
_ALSO_NAMES = ("cash", "money", "sum")
_FIGURE_FIRST = re.compile(r"(\d[\d,]*) ?((?:credits?|creds?|cr) (?:left|remaining|unspent|spare))", re.IGNORECASE)
_LONGEST_LABEL = 40


def _fact(text: str) -> str:
    """What a label tells of the gang: by its whole phrase, or else by its first word."""
    if fact := _FACTS.get(fold(text)):
        return fact
    first, *rest = map(fold, text[:_LONGEST_LABEL].partition("(")[0].split() or [""])
    qualified = (_QUALIFIERS[word] for word in rest if word in _QUALIFIERS)
    return next(qualified, _OPENERS[first]) if first in _OPENERS else ""


def is_total(text: str) -> bool:
    """Whether this labels a fact about the gang."""
    return bool(_fact(text))


def _pieces(cells: Sequence[str]) -> list[str]:
    """The cells, with a label and its value parted where they share one."""
    pieces: list[str] = []
    for cell in filter(None, cells):
        if figure_first := _FIGURE_FIRST.fullmatch(cell):
            pieces += ["Credits", figure_first[1]]
            continue
        pair = _PAIR.fullmatch(cell)
        pieces += [pair[1], pair[2] or pair[3]] if pair and is_total(pair[1]) else [cell]
    return [piece for piece in pieces if piece]


def read_totals(roster: Roster, cells: Sequence[str]) -> bool:
    """Take what a row says of the whole gang. False when it is no such row."""
    pieces = _pieces(cells)
    for word, value in pairwise(pieces):
        fact = _fact(word) or "other"
        if fact in ("name", "type"):
            setattr(roster, fact, label(value))
        elif fold(word) == "stash" and roster.credits is not None:
            continue  # beside the credits, it is what the stash's gear is worth
        elif fact != "other" and as_amount(value) is not None:
            setattr(roster, fact, amount(value, fact.capitalize()))
            if fold(word) in _ALSO_NAMES:
                roster.remarks.append(f"I took {quoted(word)} for the gang's {fact}. If it is a fighter, add a rank.")
    return bool(pieces) and is_total(pieces[0])
