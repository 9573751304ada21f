"""The skills, wargear and weapons that a printed card lists under its profile."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from engine.model.names import fold
from engine.readers import cells

LONGEST_LINE = 1_000
_LABEL = re.compile(
    r"\s*(?:(?P<skills>skills?)|(?P<gear>(?:war)?gear|equipment)"
    r"|(?:special )?rules|special|(?:last\. |lasting )?injuries|(?:wyrd )?powers|advancements|notes|kills|xp)"
    r"(?::\s*|\s+|$)(?P<value>.*)",
    re.IGNORECASE,
)
_WEAPONS = re.compile(r"\s*weapons?(?:\s+edit)?(?:\s*$|\s+(?:s|sr|rng|range)\b)", re.IGNORECASE)
_WEAPON_HEADINGS = re.compile(r"\b(?:rng|str|traits)\b", re.IGNORECASE)
_FIGURE = r"""(?:[-–—ET*]|S(?: ?[+x×-] ?\d)?|[+-]?(?:\d?D)?\d{1,2}(?:["”″+*]|'')?)"""
_WEAPON_PROFILE = re.compile(rf"(?:^|(?<=\s))(?:{_FIGURE}(?:\s+|$)){{5}}")
_PRICE = re.compile(rf"\s?\([+-]?\d{{1,5}} ?{cells.UNITS}\)", re.IGNORECASE)
_CONTROL = re.compile(r"(?:^|\s)(?:Edit|Add|Starting skill missing\.)\s*$")
_ANOTHER_CARD = re.compile(r"\s*(?:stash\b|M\s+(?:Fr|Front)\b)", re.IGNORECASE)  # the stash's, or a vehicle's
_UNDER_A_WEAPON = (" ", "-", "–")  # Gyrinx's dash is a picture, which leaves a space


class _WeaponRow(NamedTuple):
    name: str  # with its indent and price
    has_profile: bool


def read_lists(lines: list[str]) -> dict[str, str]:
    """Read a card's lists into the cells of a sheet. A card omits any list that would be empty."""
    lines = [line[:LONGEST_LINE] for line in takewhile(lambda line: not _ANOTHER_CARD.match(line), lines)]
    skills, wargear = _under_label(lines, "skills"), _under_label(lines, "gear")
    weapons = list(_weapons(lines))
    armed_with = set(map(fold, weapons))  # grenades may be in both lists
    gear = weapons + [name for name in cells.entries(wargear) if fold(name) not in armed_with]
    return {"Skills": skills, "Gear": "\n".join(gear)}


def _under_label(lines: list[str], label: str) -> str:
    """A list is beside its label, or on the next line."""
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if (match := _LABEL.fullmatch(line)) and match[label]:
            below = "" if _LABEL.fullmatch(following) or _WEAPONS.match(following) else following
            return _PRICE.sub("", _CONTROL.sub("", match["value"].strip() or below))
    return ""


def _weapon_table(lines: list[str]) -> list[str]:
    start = next((place for place, line in enumerate(lines) if _WEAPONS.match(line)), len(lines))
    return list(takewhile(lambda line: not _LABEL.fullmatch(line), lines[start:]))


def _weapon_rows(table: list[str]) -> list[_WeaponRow]:
    rows: list[_WeaponRow] = []
    for line in table[1:]:
        if profile := _WEAPON_PROFILE.search(line):
            name = line[: profile.start()].rstrip()
            if not name.strip() and rows and not rows[-1].has_profile:
                name = rows.pop().name  # Munda Manager gives it a line of its own
            rows.append(_WeaponRow(name, has_profile=True))
        elif not _WEAPON_HEADINGS.search(line):
            rows.append(_WeaponRow(line.rstrip(), has_profile=False))
    return rows


def _weapons(lines: list[str]) -> Iterator[str]:
    """With the ammunition and accessories that have a price. Any other row under a weapon is part of it."""
    table = _weapon_table(lines)
    rows = _weapon_rows(table)
    traits_have_a_line = not any("traits" in line.casefold() for line in table)
    marked = any(row.name.startswith(_UNDER_A_WEAPON) for row in rows)
    several_profiles = False
    for place, row in enumerate(rows):
        priced, under = bool(_PRICE.search(row.name)), row.name.startswith(_UNDER_A_WEAPON)
        if row.has_profile:
            is_item = priced or not (under or (several_profiles and not marked))
        else:
            is_traits = traits_have_a_line and place > 0 and rows[place - 1].has_profile
            heads_profiles = any(following.has_profile for following in rows[place + 1 : place + 2])
            is_item = ":" not in row.name and (priced or (heads_profiles and not is_traits))
        if is_item:
            several_profiles = not row.has_profile
            yield _PRICE.sub("", row.name).strip(" \t-–")
