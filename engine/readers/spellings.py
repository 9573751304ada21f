"""The ordinary ways to write gear, injuries and skills, brought back to the names that the campaign uses."""

import re
from collections.abc import Callable, Container, Iterable

from rapidfuzz.distance import OSA

from engine.model.catalogues import Skills
from engine.model.effects import Scar
from engine.model.fighter import STATS, Item
from engine.model.names import fold
from engine.model.tables import Row, Table, catalogue
from engine.readers import cells

_STAT = f"(?:{'|'.join(STATS)})"
_MODIFIER = re.compile(rf"(?<!\w)(?:[-+−–]\d ?{_STAT}|{_STAT} ?[-+−–]\d)(?!\w)", re.IGNORECASE)
_FITTED_WITH = re.compile(r"\b(?:c/w\b|w/)|[()\[\]+&,/:]| (?:with|w|and|plus) | [-–—] ", re.IGNORECASE)
_ANY_INJURY = {"injury", "injuries", "injured", "inj", "wound", "wounded"}
_NO_INJURY = ({"no"}, {"none"}, {"nil"}, {"0"})
_SHORT_WORD = 3
_ARTICLE = re.compile(r"^an? ", re.IGNORECASE)


def without_modifiers(text: str) -> str:
    """Less any "-1 WS" or "Ld -1"."""
    return _MODIFIER.sub(" ", text)


def injury_in(text: str, injuries: Table) -> Row | None:
    """The row that is named in "Hand Injury (-1 WS)" or "45: hand injury"."""
    named = (row for row in injuries.rows if fold(row.name) in fold(text))
    return max(named, key=lambda row: len(row.name), default=None)


def _words(text: str) -> set[str]:
    return set(map(fold, re.findall(r"\w+", text))) - _ANY_INJURY


def _meant(text: str, injuries: Table, held: Container[str]) -> Row | None:
    """The one row that "Hand", "old wound" or "Hnad Injury" can mean. Of several that are spelt rightly, as for
    "Scars", the one that they have.
    """
    said = _words(text)
    rows = list({row.name: row for row in injuries.rows if said and said <= _words(row.name)}.values())
    rows = [row for row in rows if row.name in held] or rows or misspelt_injuries(text, injuries)
    return rows[0] if len(rows) == 1 else None


def _is_a_slip_for(typed: str, word: str) -> bool:
    """One letter is wrong, missing or added, or two have changed places. In a short word only the last is likely."""
    return OSA.distance(typed, word) <= 1 and (len(word) > _SHORT_WORD or sorted(typed) == sorted(word))


def misspelt_injuries(text: str, injuries: Table) -> list[Row]:
    """The rows that "Hnad Injury" or "Humilated" may mean. One with the very same letters beats the rest."""
    said = [word for word in _words(text) if not any(_is_a_slip_for(word, each) for each in _ANY_INJURY)]
    if not said or cells.status_of(text):
        return []
    rows = [
        row
        for row in {row.name: row for row in injuries.rows}.values()
        if all(any(_is_a_slip_for(typed, word) for word in _words(row.name)) for typed in said)
    ]
    return [row for row in rows if sorted("".join(_words(row.name))) == sorted("".join(said))] or rows


def is_from_a_chem(text: str) -> bool:
    """Whether this is a habit or the like, which is kept among a fighter's injuries though no table has it."""
    chems = catalogue(Skills).side_effects.values()
    return fold(text) in (fold(mark) for chem in chems for mark in (chem.habit, chem.on_double_six) if mark)


def lasting_injuries(listed: Iterable[str], injuries: Table, held: Container[str] = ()) -> list[str]:
    """By the table's names. Some apps also list Recovery, and results such as Out Cold, which leave no mark."""
    found = []
    for text in listed:
        for entry in cells.items(f"{without_modifiers(text)};"):
            if not (row := injury_in(entry.name, injuries) or _meant(entry.name, injuries, held)):
                found += [] if cells.status_of(entry.name) or _words(entry.name) in _NO_INJURY else [text]
            elif any(isinstance(effect, Scar) for effect in row.effects):
                found += [row.name] * entry.count
    return cells.within_limit(found)


def skill_key(text: str) -> str:
    """The same for "Dodge", "Dodge (Agility)" and "Agility: Dodge"."""
    parts = [fold(part) for part in re.split(r"[(:]| - ", text)]
    in_a_set = len(parts) > 1 and parts[0] in map(fold, catalogue(Skills).sets)
    return parts[1] if in_a_set else parts[0]


def is_skill(text: str) -> bool:
    return any(skill_key(text) == fold(skill) for skills in catalogue(Skills).sets.values() for skill in skills)


def gear_parts(name: str) -> list[str]:
    """A weapon, then whatever is written after it."""
    return [_ARTICLE.sub("", part.strip()) for part in _FITTED_WITH.split(name) if part.strip()] or [name]


def itemised(listed: Iterable[Item], is_known: Callable[[str], bool]) -> list[Item]:
    """ "Boltgun (telescopic sight)" is two items. Words that name no known item stay as a note on the first."""
    found = []
    for item in listed:
        first, *rest = gear_parts(item.name)
        parts = [part for text in rest for part in cells.items(text)]
        fitted = [part for part in parts if is_known(part.name)]
        if is_known(item.name) or not fitted:
            found.append(item)
        else:
            note = ", ".join(part.name for part in parts if part not in fitted)
            found += [Item(cells.label(f"{first} ({note})" if note else first), item.value, item.count), *fitted]
    return found
