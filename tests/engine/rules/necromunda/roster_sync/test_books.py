"""A gang's credits, stash and wealth, as an import and the checklist tell of them."""

import pytest

from engine.model.fighter import Item
from engine.model.game import Phase
from engine.rules.necromunda.roster_sync.changes import checklist, close_cycle
from engine.rules.necromunda.roster_sync.planning import preview
from tests.club import Club, text_of
from tests.engine.rules.necromunda.roster_sync.sheets import sheet, take
from tests.engine.rules.necromunda.roster_sync.test_merging import bring, totals


def to_copy(club):
    return [line.lead for line in checklist(club.scene(), club.a).sections[0].lines if line.lead]


@pytest.mark.parametrize(("credits", "remarked"), [(85, False), (100, False), (70, True)])
def test_credits_are_queried_only_if_paying_would_not_explain_them(club, credits, remarked):
    roster = sheet(f"Credits,{credits}", Kid="Juve,55").roster
    assert ("roster says" in text_of(preview(club.scene(), club.a, roster))) == remarked


def test_shopping_done_in_the_app_is_not_to_be_copied_back(club):
    club.a.stash = [Item("Lasgun", 15)]
    club.do(lambda turn: close_cycle(turn, club.a))
    take(club, "Credits,80", Kid="Juve,75,,,Lasgun")
    assert to_copy(club) == []
    club.answer(club.a, "Pay 20")
    assert (club.a.credits, club.a.stash, to_copy(club)) == (80, [], [])


def test_a_gift_that_the_app_charged_for_is_to_be_copied_back(club):
    take(club, "Credits,80", Kid="Juve,60")
    club.answer(club.a, "Nothing to pay")
    assert "80 → 100" in text_of(checklist(club.scene(), club.a))


@pytest.mark.parametrize(("answer", "wealth"), [("Pay all 100", 670), ("Nothing to pay", 970)])
def test_wealth_rises_only_with_what_was_a_gift(club, answer, wealth):
    take(club, Ogryn="Brute,300")
    assert club.a.wealth == 670
    told = club.answer(club.a, answer).lines
    changes = [line.change.after for line in told if line.change and line.change.stat == "Wealth"]
    assert (club.a.wealth, changes) == (wealth, [wealth] * (wealth != 670))
    club.a.credits += 50
    club.do(lambda turn: close_cycle(turn, club.a))
    assert club.a.wealth == wealth + 50


def test_old_totals_after_newer_ones_change_nothing(club):
    bring(club, totals(600))
    bring(club, totals(630))
    club.answer(club.a, "Pay 60")
    for rating in (600, 630):
        assert (bring(club, totals(rating)), club.a.rating, club.a.wealth) == (0, 630, 670)


def test_totals_that_fell_come_back_free_only_with_a_file_already_paid_for(club):
    bring(club, totals(630))
    club.answer(club.a, "Pay 60")
    assert [bring(club, totals(rating)) for rating in (600, 630, 590, 620)] == [0, 0, 0, 30]


def test_a_mistyped_total_comes_off_the_bill(club):
    assert [bring(club, totals(rating)) for rating in (600, 6000, 600)] == [30, 5430, 30]
    assert (club.a.rating, club.a.wealth) == (600, 670)


def test_until_a_gang_plays_a_new_rosters_stash_replaces_the_old():
    club = Club(cycle=0, phase=Phase.SETUP)
    club.a.fighters, club.a.credits = {}, 1000
    bring(club, "Mog - Leader - 200\nStash\nRope - 30\nLamp - 20")
    bring(club, "Mog - Leader - 200\nStash\nRope - 25")
    assert (club.a.stash, club.a.credits, club.a.wealth) == ([Item("Rope", 25)], 775, 1000)
    bring(club, "Mog - Leader - 210")
    assert (club.a.stash, club.a.credits) == ([Item("Rope", 25)], 765)
