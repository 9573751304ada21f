import pytest

from engine.model.battle import Stage
from engine.model.fighter import Item
from engine.model.gang import Fortification, HeatCharge, Person
from engine.model.refusal import Refusal, Stale
from engine.model.story import Kind
from engine.rules.kernel.answers import Answer
from tests.club import ARBITRATOR, text_of
from tests.cycle import agree, club_with_land, fight, fill_in, open_battle, report, skip_to_summary

TUNNEL_SKIRMISH, THE_TRAP = 1, 2
DISAPPEARANCES, ORDO = 8, 10


def with_reputation(**options):
    """Both gangs stand at 4: 3 earned, and 1 from the HQ."""
    club = club_with_land()
    club.a.earned_reputation = club.b.earned_reputation = 3
    return open_battle(club, **options)


def reputations(club):
    return club.reputation(club.a), club.reputation(club.b)


@pytest.mark.parametrize(
    ("result", "holder", "after"), [("Ashes won", 1, (4, 4)), ("Blades won", 2, (3, 4)), ("Draw", 2, (4, 4))]
)
def test_a_takeover_wins_the_territory_or_costs_a_reputation(result, holder, after):
    club = with_reputation(takeover=True)
    fight(club, club.b, result)
    assert (club.territory("Old Ruins 2").holder, reputations(club)) == (holder, after)
    assert club.a.battles_fought == club.b.battles_fought == 1


@pytest.mark.parametrize(("result", "after"), [("Ashes won", (5, 4)), ("Blades won", (4, 5)), ("Draw", (4, 4))])
def test_either_side_can_win_a_skirmishs_reputation(result, after):
    club = with_reputation()
    fight(club, club.a, result)
    assert reputations(club) == after


def test_a_minor_territorys_two_reputation_moves_with_it():
    club = club_with_land()
    club.territory("Old Ruins 2").card = "slums"
    open_battle(club, takeover=True)
    assert reputations(club) == (2, 4)
    fight(club, club.a, "Ashes won")
    assert reputations(club) == (4, 2)


def test_a_forfeit_is_a_loss_but_no_battle_fought_and_uses_up_nothing():
    club = club_with_land()
    club.b.fortification, club.a.inspired = Fortification.FORTIFIED, True
    open_battle(club, takeover=True, scenario=THE_TRAP)
    report(club, club.a, "Forfeit", "Blades forfeits")
    agree(club, club.a, club.game.battles[1])
    assert club.territory("Old Ruins 2").holder == club.a.id
    assert (club.a.battles_fought, club.a.credits) == (0, 100)
    assert (club.b.fortification, club.a.inspired) == (Fortification.FORTIFIED, True)


@pytest.mark.parametrize(("takeover", "left"), [(True, Fortification.NONE), (False, Fortification.TRAPPED)])
def test_works_are_used_up_by_defending_a_takeover_and_a_speech_by_any_battle(takeover, left):
    club = club_with_land()
    club.b.fortification, club.a.inspired = Fortification.TRAPPED, True
    open_battle(club, takeover=takeover)
    card = text_of(club.posted(Kind.BATTLE)[-1])
    assert ("Traps:" in card, "Inspirational Speech" in card) == (takeover, True)
    fight(club, club.a, "Draw")
    assert (club.b.fortification, club.a.inspired) == (left, False)


def test_suggested_rewards_add_to_the_skirmishs_own():
    club = with_reputation(scenario=TUNNEL_SKIRMISH)
    battle = fill_in(club, club.a, "Ashes won")
    report(club, club.a, "More for Blades", "Bottled out", "Yes")
    club.script("scenario credits", 3, 4, gang=club.a)
    club.script("scenario credits", 2, gang=club.b)
    agree(club, club.a, battle)
    assert (club.a.credits, club.b.credits) == (100 + 70, 100 + 10)
    # The winner takes 2, and 1 for the Skirmish; both take 1 for a first meeting; bottling costs 1.
    assert reputations(club) == (4 + 2 + 1 + 1, 4 + 1 - 1)


def test_gains_come_before_losses():
    club = club_with_land()
    club.a.earned_reputation = 0
    open_battle(club, takeover=True)
    battle = fill_in(club, club.a, "Blades won")
    report(club, club.a, "More for Ashes", "Scenario rewards", values=["", "1"])
    agree(club, club.a, battle)
    assert club.reputation(club.a) == 1


def test_each_fighter_rolls_for_taking_part_and_the_mvp_rolls_again():
    club = open_battle()
    battle = fill_in(club, club.a, "Draw")
    report(club, club.a, "More for Ashes", "Who fought", values=[1, 3])
    report(club, club.a, "More for Ashes", "Other XP", values=["boss: 2\n\nGunner 0"])
    report(club, club.b, "More for Ashes", "MVP", "Gunner")
    club.script("participation 1", 3)
    club.script("participation 3", 1)
    club.script("mvp", 2)
    agree(club, club.a, battle)
    assert [fighter.xp for fighter in club.a.fighters.values()] == [3 + 2, 0, 1 + 2, 0, 0]


def test_details_can_follow_once_each_with_d6_xp_if_set():
    club = open_battle()
    club.game.settings.participation_xp = "D6"
    fight(club, club.a, "Draw")
    club.script("participation 2", 6)
    club.answer(club.b, "Who fought", values=[2], ref="AddDetails")
    club.answer(club.b, "Story", values=["We held."], ref="AddDetails")
    assert club.b.fighters[2].xp == 6
    assert "We held." in text_of(club.posted(Kind.BATTLE)[-1])
    for barred in ("Who fought", "MVP of Blades"):
        with pytest.raises(Refusal):
            club.answer(club.b, barred, values=[2], ref="AddDetails")


def test_illegal_gear_is_a_d3_each_and_bystanders_are_two_once():
    club = open_battle()
    battle = fill_in(club, club.a, "Draw")
    report(club, club.a, "Change illegal gear", "Yes, some", values=["3", ""])
    report(club, club.a, "More for Blades", "Killed a hiver", "Yes")
    agree(club, club.a, battle)
    assert [charge.amount for charge in club.a.heat_due] == ["3D3"]
    assert (club.b.heat_due, club.b.heat) == ([HeatCharge("Killed a bystander", "2")], 0)


def test_the_ordo_confiscates_what_was_used_and_a_psyker_is_ten_heat_at_once():
    club = club_with_land()
    club.a.fighters[1].gear = [Item("Warp Rounds", 15), Item("Xenoculum", 80)]
    open_battle(club, event=ORDO)
    battle = fill_in(club, club.a, "Draw", ticks=["Blades: Fielded a psyker"])
    skip_to_summary(club, club.a)
    report(club, club.a, "Change illegal gear", "Yes, some", values=["warp rounds", ""])
    agree(club, club.a, battle)
    assert (club.a.fighters[1].gear, club.a.fighters[1].cost) == ([Item("Xenoculum", 80)], 185)
    assert ([charge.amount for charge in club.a.heat_due], club.b.heat) == (["D3"], 10)


@pytest.mark.parametrize(("face", "recovery_until"), [(3, 2), (4, 0)])
def test_the_disappeared_return_in_the_wrap_up(face, recovery_until):
    club = open_battle(event=DISAPPEARANCES)
    battle = fill_in(club, club.a, "Draw", ticks=["Ashes: Dragged into the dark"])
    report(club, club.a, values=[5])
    agree(club, club.a, battle)
    assert club.a.fighters[5].unfit == "missing"
    club.script("disappearance_return", face)
    club.answer(club.a, "Clock In", ref="ChooseDowntime")
    assert (club.a.fighters[5].missing, club.a.fighters[5].recovery_until) == (False, recovery_until)


def test_a_ratling_killed_is_a_contact_lost():
    club = club_with_land()
    club.a.people = [Person("Ratling Scout", 0)]
    open_battle(club)
    battle = fill_in(club, club.a, "Draw", ticks=["Ashes: Contact killed"])
    report(club, club.a, "The Ratling Scout was killed")
    agree(club, club.a, battle)
    assert (club.a.people, [charge.amount for charge in club.a.heat_due]) == ([], ["1"])


def test_casualties_and_illegal_gear_need_an_answer():
    club = open_battle()
    report(club, club.a, "Ashes won")
    with pytest.raises(Refusal):
        report(club, club.a, "Confirm and send")
    report(club, club.a, "None of these")
    assert [(side.report.casualties, side.report.illegal_gear) for side in club.game.battles[1].sides] == [([], 0)] * 2


def test_nobody_sends_a_report_that_changed_under_their_thumb():
    club = open_battle()
    fill_in(club, club.a, "Ashes won")
    send = club.question(club.a, "Report result").options[0].token
    report(club, club.b, "Change result", "Blades won")
    with pytest.raises(Stale):
        club.play(Answer("Fight", ("report", send)), club.a)


def disputed():
    club = open_battle(takeover=True)
    battle = fill_in(club, club.a, "Ashes won")
    report(club, club.a, "Confirm and send")
    assert (club.asked(club.a), club.territory("Old Ruins 2").holder) == ([], 2)
    club.answer(club.b, "Dispute", values=["We drew."])
    return club, battle


def test_the_arbitrator_can_let_a_disputed_report_stand():
    club, battle = disputed()
    with pytest.raises(Refusal, match="Arbitrator"):
        club.answer(club.a, "Let it stand", "Confirm", ref="BattleOverride-1")
    club.answer(ARBITRATOR, "Let it stand", "Confirm")
    assert (battle.stage, club.territory("Old Ruins 2").holder) == (Stage.FINISHED, 1)
    assert club.posted(Kind.OVERRIDE)


def test_the_arbitrator_can_enter_another_result():
    club, battle = disputed()
    club.answer(ARBITRATOR, "Enter the result", "Change result", "Draw")
    club.answer(ARBITRATOR, "Enter the result", "Confirm ruling")
    assert (battle.stage, club.territory("Old Ruins 2").holder) == (Stage.FINISHED, 2)


def test_a_changed_report_goes_back_to_the_other_player():
    club = open_battle()
    fill_in(club, club.a, "Ashes won")
    report(club, club.a, "Confirm and send")
    club.answer(club.b, "Change it")
    report(club, club.b, "Change result", "Draw")
    skip_to_summary(club, club.b)
    report(club, club.b, "Confirm and send")
    assert (club.asked(club.a), club.asked(club.b)) == (["ConfirmReport"], [])


def test_a_bounty_hunter_costs_eighty_counts_in_full_and_is_refunded_if_the_battle_is_void():
    club = open_battle()
    club.answer(club.a, "Hire guns", "Bounty Hunter", values=["Red Maud", "235"])
    assert club.a.credits == 20
    assert "Red Maud (+235 crew value)" in text_of(club.posted(Kind.BATTLE)[-1])
    club.answer(ARBITRATOR, "Void", values=[""], ref="BattleOverride-1")
    assert (club.a.credits, club.a.battles_fought) == (100, 0)
