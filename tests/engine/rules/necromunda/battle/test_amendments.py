import pytest

from engine.model.campaign import Actor
from engine.model.fighter import Rank
from engine.model.refusal import Refusal
from engine.rules.necromunda.gangs.fighters import enlist
from tests.club import ARBITRATOR
from tests.cycle import advance, begin_cycle, club_with_land, declare_all, fight, finish_cycle, open_battle


def settled():
    club = open_battle()
    fight(club, club.a, "Draw")
    return club


def claim(club):
    club.answer(club.b, "Scenario rewards", values=["500", "0"], ref="BattleMenu-1")
    return club


def first_of_two_battles():
    club = club_with_land()
    begin_cycle(club)
    club.script("scenarios", 17, 17)
    declare_all(club, ("Skirmish", "Blades"), ("Skirmish", "Ashes"))
    fight(club, club.a, "Draw")
    return club


def test_late_rewards_wait_for_the_opponent_while_the_gang_plays_on():
    club = claim(settled())
    assert (club.b.credits, "ChooseDowntime" in club.asked(club.b)) == (100, True)
    with pytest.raises(Refusal):
        claim(club)
    club.answer(club.a, "Confirm it", ref="ConfirmAddition")
    assert club.b.credits == 600


def test_late_xp_waits_too_but_the_suggested_rewards_do_not():
    club = settled()
    club.answer(club.b, "Scenario rewards", "Use the suggestion", ref="AddDetails")
    assert "ConfirmAddition" not in club.asked(club.a)
    club.answer(club.b, "Other XP", values=["Boss: 9"], ref="AddDetails")
    assert club.b.leader.xp == 0
    club.answer(club.a, "Confirm it", ref="ConfirmAddition")
    assert club.b.leader.xp == 9


@pytest.mark.parametrize(("ruling", "credits"), [("Allow it", 600), ("Refuse it", 100)])
def test_a_disputed_addition_goes_to_the_arbitrator(ruling, credits):
    club = claim(settled())
    club.answer(club.a, "Dispute", "Confirm", ref="ConfirmAddition")
    club.answer(ARBITRATOR, ruling, values=["I was there."])
    assert (club.b.credits, club.asked(None)) == (credits, [])


def test_a_claim_holds_up_no_action_and_is_accepted_when_the_wrap_up_is_advanced():
    club = claim(first_of_two_battles())
    fight(club, club.a, "Draw")
    assert (club.b.credits, "ChooseDowntime" in club.asked(club.b)) == (100, True)
    advance(club)
    assert club.b.credits > 500


@pytest.mark.parametrize("disputed", [False, True])
def test_the_end_of_the_cycle_accepts_an_addition_unless_it_is_disputed(disputed):
    club = claim(settled())
    advance(club, club.b)
    assert club.b.credits < 500
    if disputed:
        club.answer(club.a, "Dispute", "Confirm", ref="ConfirmAddition")
    finish_cycle(club)
    assert (club.b.credits > 500, club.asked(None)) == (not disputed, [])


def test_a_late_crew_is_picked_from_those_who_were_fit_for_that_battle():
    club = club_with_land()
    club.a.fighters[4].recovery_until = 1
    fight(open_battle(club), club.a, "Draw")
    club.a.fighters[4].recovery_until, club.a.fighters[3].recovery_until = 0, 2
    enlist(club.a, "Newcomer", Rank.JUVE, 30)
    club.answer(club.a, "Who fought", "Everyone who was fit", ref="BattleMenu-1")
    assert [fighter.name for fighter in club.a.fighters.values() if fighter.xp] == ["Boss", "Champ", "Gunner", "Kid"]


def test_only_a_gang_that_gave_no_crew_is_asked_once_more_before_xp_is_spent():
    club = settled()
    club.answer(club.b, "Who fought", values=[5], ref="AddDetails")
    for gang in (club.a, club.b):
        club.answer(gang, "Clock In", ref="ChooseDowntime")
        club.answer(gang, "Done", ref="TradingPost")
    assert ("NameCrew" in club.asked(club.a), "NameCrew" in club.asked(club.b)) == (True, False)
    club.answer(club.a, "Everyone who was fit", ref="NameCrew")
    assert all(1 <= fighter.xp <= 3 for fighter in club.a.fighters.values())


def test_an_absent_player_keeps_the_xp_for_taking_part():
    club = settled()
    finish_cycle(club)
    assert all(fighter.xp for fighter in club.a.fighters.values())


def test_what_can_be_added_is_the_same_for_an_arbitrator_who_acts_for_the_gang():
    club = settled()
    proxy = Actor(ARBITRATOR.user, ARBITRATOR.name, club.a.id)
    own, theirs = (club.question(by, ref="AddDetails").every_option() for by in (club.a, proxy))
    assert [option.label for option in own] == [option.label for option in theirs]
