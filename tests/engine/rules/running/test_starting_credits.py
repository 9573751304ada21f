import pytest

from engine.model.fighter import Rank
from engine.model.game import Phase
from engine.model.gang import Alignment
from engine.model.refusal import Refusal
from engine.readers.roster import Roster, RosterFighter
from engine.rules.necromunda.roster_sync.founding import FoundGang
from tests.club import ARBITRATOR, Actor, Club


def set_credits(club, credits):
    club.answer(ARBITRATOR, "Starting credits", values=[credits], ref="SettingsMenu-")


def found(club, cost=0, **stated):
    user = len(club.game.gangs) + 1
    roster = Roster([RosterFighter("Boss", Rank.LEADER, cost)], **stated) if cost else None
    club.play(FoundGang(f"Gang {user}", "Orlock", Alignment.OUTLAW, roster), Actor(user, "Player"))
    return club.game.gangs[user]


def setting_up(credits):
    club = Club(0, cycle=0, phase=Phase.SETUP)
    set_credits(club, credits)
    return club


def test_a_roster_may_cost_the_starting_credits_and_no_more():
    club = setting_up(1500)
    assert (found(club, 1500).credits, found(club, 1200, credits=1500).credits, club.asked(None)) == (0, 300, [])
    assert (found(club, 1505).fighters, club.asked(None)) == ({}, ["AcceptRoster"])
    club.answer(ARBITRATOR, "Accept")
    assert (club.c.credits, club.c.rating) == (0, 1505)


def test_a_gang_with_no_roster_may_state_any_cost_up_to_them():
    club = setting_up(1500)
    found(club)
    with pytest.raises(Refusal, match="to 1,500"):
        club.answer(club.a, "Just give its cost", values=[1505], ref="RosterMenu-")
    club.answer(club.a, "Just give its cost", values=[1400], ref="RosterMenu-")
    assert (club.a.credits, club.a.rating) == (100, 1400)


def test_before_the_start_founded_gangs_get_the_difference_but_are_never_overdrawn():
    club = setting_up(1000)
    found(club, 900)
    set_credits(club, 1250)
    assert club.a.credits == 350
    with pytest.raises(Refusal, match="spent by Gang 1"):
        set_credits(club, 899)
    set_credits(club, 900)
    assert club.a.credits == 0


def test_after_the_start_only_joiners_are_affected():
    club = Club()
    set_credits(club, 1750)
    assert (club.a.credits, found(club).credits) == (100, 1750)


@pytest.mark.parametrize("typed", ["249", "10001", "lots"])
def test_starting_credits_have_limits(typed):
    with pytest.raises(Refusal, match="Starting credits must be"):
        setting_up(typed)
