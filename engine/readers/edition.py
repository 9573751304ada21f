"""Telling a roster of the 2026 edition, whose characteristics and XP mean something else."""

import re

from engine.model.fighter import STATS
from engine.readers.cells import characteristic
from engine.readers.grid import Grid, columns_of
from engine.readers.roster import Roster

REMARK = (
    "This roster is of the 2026 edition, and the campaign plays the 2023 edition. "
    "I left out its profiles and XP, which mean something else here."
)
COLUMNS_THAT_DIFFER = (*STATS, "xp")

_STILL_TARGETS = ("WS", "BS")
_NO_LONGER_TARGETS = ("I", "Ld", "Cl", "Wil", "Int")
_NEW_LEADERS_XP = 61
_LEADERS_COOL = 7  # or more: good in 2026, and poor before
_XP_SO_FAR = re.compile(r"\d{1,6}")  # of "61/79"


def is_2026(grid: Grid) -> bool:
    """Whether this is a 2026 roster, whose Cool and similar have no plus sign. A save column proves nothing, because
    clubs add one to older sheets too.
    """
    rows = list(grid.records())

    def signs(stats: tuple[str, ...]) -> set[bool]:
        return {"+" in cell for row in rows for stat in stats if characteristic(cell := grid.cell(row, stat))}

    saves = columns_of(grid.header.cells, {"save": ("sv", "save")}).get("save", ())
    has_save = any(any(row.cells[place : place + 1]) for row in rows for place in saves)
    whole_profile = all(stat in grid.columns for stat in _NO_LONGER_TARGETS)
    if True in signs(_STILL_TARGETS) and signs(_NO_LONGER_TARGETS) == {False}:
        return has_save or whole_profile
    earned = (_XP_SO_FAR.match(grid.cell(row, "xp")) for row in rows)
    return has_save and any(xp and int(xp[0]) >= _NEW_LEADERS_XP for xp in earned)


def drop_2026_figures(roster: Roster) -> None:
    """For a list, or a sheet with few columns, where only a Leader's XP and Cool can tell."""
    figures = ((one.xp or 0, one.profile.get("Cl")) for one in roster.fighters if not one.exported)
    if any(xp >= _NEW_LEADERS_XP and cool >= _LEADERS_COOL if cool else xp == _NEW_LEADERS_XP for xp, cool in figures):
        roster.remarks.insert(0, REMARK)
        for fighter in roster.fighters:
            fighter.xp, fighter.profile = None, {}
