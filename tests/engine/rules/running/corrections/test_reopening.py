"""A correction beside what players add late, and beside what a battle uses up."""

import pytest

from engine.model.gang import Fortification
from tests.club import ARBITRATOR
from tests.cycle import club_with_land, fight, finish_cycle, open_battle
from tests.engine.rules.running.corrections.test_corrections import books, confirm, edit, preview, reopen

MENU = "BattleMenu-1"


def reopened_over_a_claim():
    club = open_battle()
    fight(club, club.a, "Ashes won")
    club.answer(club.a, "Other XP", values=["Boss: 3"], ref=MENU)
    reopen(club)
    return club


@pytest.mark.parametrize("applied", [False, True])
def test_a_waiting_claim_outlasts_a_correction(applied):
    club = reopened_over_a_claim()
    confirm(club) if applied else club.answer(ARBITRATOR, "Leave it as it was")
    club.answer(club.b, "Confirm it", ref="ConfirmAddition")
    assert club.a.leader.xp == 3


def test_additions_during_a_correction_are_neither_undone_nor_paid_twice():
    club = reopened_over_a_claim()
    club.answer(club.b, "Confirm it", ref="ConfirmAddition")
    club.answer(club.b, "MVP of Ashes", "Kid", ref=MENU)
    finish_cycle(club)
    assert all(fighter.xp for fighter in club.b.fighters.values())
    before = books(club)
    club.campaign.dice_key = bytes(reversed(club.campaign.dice_key)) + b"!"
    assert "Nothing." in preview(club)
    confirm(club)
    assert books(club) == before


def test_what_the_arbitrator_has_entered_replaces_a_later_addition():
    club = reopened_over_a_claim()
    edit(club, "More for Ashes", "Other XP", values=["Boss: 1"])
    club.answer(club.b, "Confirm it", ref="ConfirmAddition")
    confirm(club)
    assert club.a.leader.xp == 1


def test_a_claim_that_a_correction_overtakes_is_dropped_aloud():
    club = reopened_over_a_claim()
    club.answer(ARBITRATOR, "Make it void")
    confirm(club)
    assert "ConfirmAddition" not in club.asked(club.b)
    assert any("the claim is dropped" in line.text for line in club.history.lines)


@pytest.mark.parametrize("forfeit", [False, True])
def test_an_unfought_takeover_given_a_result_uses_up_fortify_and_a_speech(forfeit):
    club = club_with_land()
    club.a.fortification = club.b.fortification = Fortification.FORTIFIED
    club.a.inspired = True
    open_battle(club, takeover=True)
    club.answer(ARBITRATOR, "Void", values=[""], ref="BattleOverride-1")
    reopen(club)
    if forfeit:
        edit(club, "Forfeit", "Ashes forfeits")
        confirm(club)
        assert (club.b.fortification, club.a.inspired) == (Fortification.FORTIFIED, True)
        reopen(club)
        edit(club, "Change result", "Draw")
    else:
        edit(club, "Draw")
    assert "Fortify is used up" in preview(club)
    confirm(club)
    assert (club.a.fortification, club.b.fortification) == (Fortification.FORTIFIED, Fortification.NONE)
    assert not club.a.inspired
    reopen(club)
    club.answer(ARBITRATOR, "Make it void")
    confirm(club)
    assert (club.b.fortification, club.a.inspired) == (Fortification.FORTIFIED, True)
