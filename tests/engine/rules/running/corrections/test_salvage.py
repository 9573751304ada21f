"""When a correction changes who died, each item of their gear is still in one place."""

import pytest

from engine.model.fighter import Item
from engine.rules.necromunda.gangs.fighters import remove_fighter
from tests.cycle import agree, fill_in, open_battle, report
from tests.engine.rules.running.corrections.test_corrections import (
    casualty,
    confirm,
    edit,
    lost_at_the_docs,
    preview,
    reopen,
)
from tests.engine.rules.running.corrections.test_fighters_fates import retype_injury
from tests.soak.corrections import books


def leaving(how, gear, dead):
    return lambda turn, gang: remove_fighter(turn, gang, gang.fighters[3], how, gear, dead=dead)


def handing_over(_, gang):
    gang.fighters[4].gear.append(gang.fighters[3].gear.pop(0))


def plasma_guns(gang):
    held = [*gang.stash, *(item for fighter in gang.fighters.values() for item in fighter.gear)]
    return sum(item.count for item in held if item.name == "Plasma Gun")


@pytest.mark.parametrize(
    "since",
    [
        leaving("retires", "kept", False),
        leaving("is killed", "salvaged", True),
        leaving("is sold", "lost", True),
        handing_over,
    ],
)
def test_the_gear_of_one_whom_a_correction_kills_is_salvaged_once_whatever_became_of_it_since(since):
    club = open_battle()
    club.a.fighters[3].gear = [Item("Plasma Gun", 100), Item("Axe", 10)]
    casualty(club, 15)
    club.do(lambda turn: since(turn, club.a))
    before = books(club.game)
    for _ in range(2):
        retype_injury(club, 66)
        assert plasma_guns(club.a) == 1 and Item("Axe", 10) in club.a.stash
        retype_injury(club, 15)
        assert books(club.game) == before


def test_the_preview_says_that_one_whom_a_correction_would_kill_has_left_already():
    club = open_battle()
    casualty(club, 15)
    club.do(lambda turn: remove_fighter(turn, club.a, club.a.fighters[3], "retires", dead=False))
    reopen(club)
    edit(club, "Type injury dice", values=[66])
    assert "Gunner has left Ashes since" in preview(club)


@pytest.mark.parametrize(
    ("armed", "first", "then"),
    [
        ([3], [15, 15], [(3, 4), [66, 66], [15, 15]]),
        ([3], [15, 15], [(3, 4), [66, 15], [66, 66], [66, 15]]),
        ([3], [15, 15], [(3, 4), [66, 15], [15, 15], (4, 3), [66, 15], [15, 15]]),
        ([3, 4], [66, 15], [(4, 5), [15, 66], [66, 15]]),
        ([3, 4], [15, 15], [(3, 5), [66, 66], [66, 15], [15, 66], [66, 66], [15, 15]]),
    ],
)
def test_no_gun_is_lost_or_doubled_as_it_is_handed_on_and_the_dead_are_corrected(armed, first, then):
    """A pair hands a gun from one fighter to another. A list is the injury dice of fighters 3 and 4."""
    club = open_battle()
    for fighter in armed:
        club.a.fighters[fighter].gear = [Item("Plasma Gun", 100)]
    battle = fill_in(club, club.a, "Draw", {1: [3, 4]})
    report(club, club.a, "Type injury dice", values=first)
    agree(club, club.a, battle)
    for move in then:
        if isinstance(move, tuple):
            club.a.fighters[move[1]].gear.append(club.a.fighters[move[0]].gear.pop())
        else:
            reopen(club)
            edit(club, "Type injury dice", values=move)
            confirm(club, "Confirm")
        assert plasma_guns(club.a) == len(armed)


def test_gear_salvaged_at_the_docs_stays_if_they_turn_out_to_have_died_in_the_battle():
    club = lost_at_the_docs()
    reopen(club)
    edit(club, "Type injury dice", values=[66])
    assert "out of Gunner" not in preview(club)
    confirm(club, "Confirm")
    assert club.a.stash == [Item("Plasma Gun", 100)]


def test_the_preview_names_gear_that_one_whom_a_correction_kills_has_gained_since():
    club = open_battle()
    casualty(club, 15)
    club.a.fighters[3].gear = [Item("Meltagun", 135)]
    reopen(club)
    edit(club, "Type injury dice", values=[66])
    assert "Gunner takes with them Meltagun" in preview(club)
