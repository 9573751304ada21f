"""Telling a roster of the 2026 edition, whose characteristics and XP mean something else."""

import re
from statistics import mean

from engine.model.fighter import STATS, Rank
from engine.readers.cells import characteristic
from engine.readers.grid import Grid, columns_of
from engine.readers.ranks import rank_of, with_ranks
from engine.readers.roster import Roster, RosterFighter

REMARK = (
    "This roster is of the 2026 edition, and the campaign plays the 2023 edition. "
    "I left out its profiles and XP, which mean something else here."
)
COLUMNS_THAT_DIFFER = (*STATS, "xp")

_STILL_TARGETS = ("WS", "BS")
_NO_LONGER_TARGETS = ("I", "Ld", "Cl", "Wil", "Int")
_NEW_LEADERS_XP = 61
_STARTING_XP = {Rank.LEADER: _NEW_LEADERS_XP, Rank.CHAMPION: 37, Rank.GANGER: 13}
_MENTAL = ("Ld", "Cl", "Wil", "Int")
_SENIORS, _JUNIORS = (Rank.LEADER, Rank.CHAMPION), (Rank.GANGER, Rank.JUVE, Rank.PROSPECT)
_CLEAR_LEAD = 3  # over the four together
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
    return has_save and (any(xp and int(xp[0]) >= _NEW_LEADERS_XP for xp in earned) or _higher_is_better(grid))


def _higher_is_better(grid: Grid) -> bool:
    """In either edition, those who lead a gang have better minds than the rest."""
    seniors, juniors = list[int](), list[int]()
    for row in grid.records():
        rank = rank_of(grid.cell(row, "rank") or grid.cell(row, "type"))
        if rank in (*_SENIORS, *_JUNIORS) and all(mind := [characteristic(grid.cell(row, stat)) for stat in _MENTAL]):
            (seniors if rank in _SENIORS else juniors).append(sum(mind))
    return bool(seniors and juniors) and min(seniors) >= mean(juniors) + _CLEAR_LEAD


def _has_a_2026_leader(fighters: list[RosterFighter]) -> bool:
    figures = ((one.xp or 0, one.profile.get("Cl")) for one in fighters if one.rank in (None, Rank.LEADER))
    return any(
        xp >= _NEW_LEADERS_XP and cool >= _LEADERS_COOL if cool else xp == _NEW_LEADERS_XP for xp, cool in figures
    )


def _all_have_their_starting_xp(fighters: list[RosterFighter]) -> bool:
    """Before 2026, a Ganger spends XP at 6."""
    ranked = [(one.rank, one.xp or 0) for one in fighters if one.rank in _STARTING_XP]
    several_ranks = {rank for rank, _ in ranked} > {Rank.GANGER}
    return several_ranks and all(xp >= _STARTING_XP[rank] for rank, xp in ranked if rank)


def drop_2026_figures(roster: Roster) -> None:
    """For a roster whose layout does not give the edition away, so that only its figures can."""
    fighters = [one for one in with_ranks(roster).fighters if not one.exported]
    if any(one.xp and one.rank and one.xp < _STARTING_XP.get(one.rank, 0) for one in fighters):
        return  # in 2026, XP is never spent
    if _has_a_2026_leader(fighters) or _all_have_their_starting_xp(fighters):
        roster.remarks.insert(0, REMARK)
        for fighter in roster.fighters:
            fighter.xp, fighter.profile = None, {}
