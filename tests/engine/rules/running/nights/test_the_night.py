import pytest

from engine.model.battle import Stage
from engine.model.campaign import CLOCK
from engine.model.game import Phase
from engine.model.refusal import Refusal, Stale
from engine.rules.kernel.answers import Answer
from engine.rules.running.nights.plan_menu import NightPlan, plan_card
from engine.rules.running.pace.tick import Tick
from engine.views.board import board
from engine.views.waiting import waiting_for
from tests.club import ARBITRATOR, text_of
from tests.club_nights import meeting, moment, open_battles, planned, say, skirmishes, wait_until
from tests.cycle import fight, fill_in, report
from tests.time_passing import letters

PLAN = NightPlan().ref


def chain(**room):
    """Each of three battles shares a gang with the one before, so initiative order alone would need three rounds."""
    return meeting(4, *skirmishes("Blades", "Cinders", "Dregs"), **room)


def test_the_plan_fits_three_battles_into_two_rounds_and_shows_them():
    club = chain()
    assert planned(club) == {"Ashes v Blades": (1, 1), "Cinders v Dregs": (1, 2), "Blades v Cinders": (2, 1)}
    for shown in (text_of(plan_card(club.scene())), text_of(board(club.scene()))):
        assert "Table 2: Cinders v Dregs\nSkirmish · Showdown\nCrews: " in shown
        assert "Free for a pick-up game: Ashes, Dregs" in shown
    assert "Waiting for Thursday 21 January" in text_of(board(club.scene()))
    assert waiting_for(club.scene()) == ["Thursday 21 January"]


def test_the_night_opens_the_first_round_and_then_each_battle_as_its_gangs_come_free():
    club = chain()
    assert open_battles(club) == ["Ashes v Blades"]
    wait_until(club, "01-21 19:00")
    assert open_battles(club) == ["Ashes v Blades", "Cinders v Dregs"]
    fight(club, club.c, "Draw")
    assert open_battles(club) == ["Ashes v Blades"]
    fight(club, club.a, "Draw")
    assert "Blades is called to table 1: Blades v Cinders" in club.told(club.b)
    assert planned(club)["Blades v Cinders"] == (2, 1)


def test_a_no_show_frees_the_opponent_and_a_late_arrival_is_fitted_in():
    club = chain(rounds=3)
    wait_until(club, "01-21 19:00")
    club.answer(ARBITRATOR, "Who is here", "Ashes", "No", ref=PLAN)
    assert "Ashes v Blades: Ashes cannot come" in text_of(plan_card(club.scene()))
    fight(club, club.c, "Draw")
    assert open_battles(club) == ["Blades v Cinders"], "a gang has one battle open at a time"
    say(club, club.a, "Yes")
    fight(club, club.b, "Draw")
    assert (open_battles(club), planned(club)["Ashes v Blades"]) == (["Ashes v Blades"], (3, 1))


def test_one_game_only_is_one_game_and_a_latecomer_misses_the_first_round():
    club = chain()
    say(club, club.b, "One game only")
    say(club, club.d, "Arriving late")
    assert planned(club) == {"Ashes v Blades": (1, 1), "Cinders v Dregs": (2, 1)}
    wait_until(club, "01-21 19:00")
    assert open_battles(club) == ["Ashes v Blades"]
    fight(club, club.a, "Draw")
    assert open_battles(club) == ["Cinders v Dregs"]


def test_one_table_holds_one_battle_at_a_time():
    club = meeting(4, *skirmishes("Blades", "", "Dregs"), tables=1)
    wait_until(club, "01-21 19:00")
    assert [battle.called for battle in club.game.battles.values()] == [True, False]
    fight(club, club.a, "Draw")
    assert club.game.battles[2].called


def test_a_gang_that_is_away_is_not_planned_for():
    club = chain()
    club.d.away_until = moment("03-01 12:00")
    say(club, club.a, "Yes")
    assert "Cinders v Dregs" not in planned(club)


def test_the_arbitrator_swaps_battles_but_cannot_put_a_gang_at_two_tables():
    club = chain(tables=1)
    assert planned(club) == {"Ashes v Blades": (1, 1), "Blades v Cinders": (2, 1)}
    club.answer(ARBITRATOR, "Swap battles", "Ashes v Blades", "Cinders v Dregs", ref=PLAN)
    assert planned(club) == {"Cinders v Dregs": (1, 1), "Blades v Cinders": (2, 1)}
    club.answer(ARBITRATOR, "Swap battles", "Take back my swaps", ref=PLAN)
    assert "Ashes v Blades" in planned(club)

    club = meeting(3, ("Takeover", "Old Ruins 3"), ("Takeover", "Old Ruins 3"))
    with pytest.raises(Refusal, match="earlier claim"):
        club.answer(ARBITRATOR, "Swap battles", "Ashes v Cinders", "Blades v Cinders", ref=PLAN)
    assert "Ashes defends instead, if it takes Old Ruins 3 first" in text_of(plan_card(club.scene()))


def test_nobody_is_chased_before_the_night_and_each_player_is_briefed_once_on_the_day():
    club = chain()
    club.b.fighters[2].recovery_until = 2
    wait_until(club, "01-21 08:59")
    assert not any(letters(club, gang) for gang in club.game.gangs.values())
    wait_until(club, "01-21 23:00")
    [briefing] = map(text_of, letters(club, club.b))
    assert "Round 1, table 1: Ashes\nRound 2, table 1: Cinders" in briefing
    assert "You are the Defender" in briefing
    assert "Unfit: Champ" in briefing


def test_the_morning_after_asks_once_for_missing_reports_and_one_tap_carries_the_rest_over():
    club = chain()
    wait_until(club, "01-21 19:00")
    fight(club, club.a, "Ashes won")
    wait_until(club, "01-31 12:00")
    assert "Blades v Cinders (Skirmish) has no report yet" in text_of(letters(club, club.b)[-1]), "It never opened"
    assert [card.title for card in letters(club, club.c)] == ["Club night is today", "How did last night go?"]
    assert len(letters(club, club.a)) == 1, "Ashes has gone ahead, and holds nobody up"
    [summary] = letters(club, None)
    assert {section.heading: [line.text for line in section.lines] for section in summary.sections[:2]} == {
        "Played": ["Ashes v Blades (Skirmish): Won by Ashes."],
        "Not reported": ["Blades v Cinders (Skirmish)", "Cinders v Dregs (Skirmish)"],
    }

    [carry] = summary.links
    club.play(Answer(carry.ref, (carry.answer,)))
    assert [battle.stage for battle in club.game.battles.values()] == [Stage.FINISHED, *[Stage.POSTPONED] * 2]
    assert club.game.phase is Phase.DOWNTIME
    assert all("ChooseDowntime" in club.asked(gang) for gang in club.game.gangs.values())
    with pytest.raises(Stale):
        club.play(Answer(carry.ref, (carry.answer,)))


def test_a_report_that_awaits_confirmation_holds_its_gangs_and_is_not_carried_over():
    club = chain()
    wait_until(club, "01-21 19:00")
    fight(club, club.c, "Draw")
    fill_in(club, club.a, "Draw")
    while "ConfirmReport" not in club.asked(club.b):
        report(club, club.a, club.question(club.a, "Report result", ref="Fight").options[0].label)
    assert "Waiting for Blades to confirm Ashes v Blades" in text_of(plan_card(club.scene()))
    club.answer(ARBITRATOR, "Carry the rest over", ref="CarryOver-")
    assert club.game.battles[1].stage is Stage.REPORTED


def test_a_night_that_passed_while_the_bot_was_offline_calls_and_briefs_nobody():
    club = chain()
    club.now = moment("01-23 12:00")
    club.play(Tick(club.now), CLOCK)
    assert club.campaign.nights.night.at == "2027-02-04T19:00:00"
    assert open_battles(club) == ["Ashes v Blades"]
    assert [card.title for card in letters(club, club.a)] == ["How did last night go?"]


def test_a_first_claimant_is_briefed_on_the_defence_that_may_follow_and_is_not_ticked_off_before_it():
    club = meeting(3, ("Takeover", "Old Ruins 3"), ("Takeover", "Old Ruins 3"))
    wait_until(club, "01-21 19:00")
    assert "Round 2, table 1: perhaps Blades" in text_of(letters(club, club.a)[0])
    fight(club, club.a, "Ashes won")
    shown = text_of(board(club.scene()))
    assert "Waiting for a choice by Blades" in shown and "Ashes ✅" not in shown


@pytest.mark.parametrize(
    ("to", "news"), [("8pm", "It now starts at 20:00."), ("friday", "The next is Friday 22 January, 19:00.")]
)
def test_those_who_were_told_that_the_night_is_today_hear_that_it_has_moved(to, news):
    club = meeting(3, *skirmishes("Blades"))
    wait_until(club, "01-21 12:00")
    club.answer(ARBITRATOR, "Thursday 21 January, 19:00", values=[to], ref="ClubNights-")
    assert news in text_of(letters(club, club.b)[-1]) and not letters(club, club.c)


def test_the_morning_after_counts_pick_up_games_among_the_missing_reports():
    club = meeting(4, *skirmishes("Blades"))
    wait_until(club, "01-21 19:00")
    club.answer(club.c, "Dregs", "Another scenario", values=["Last Stand"], ref="PickUpGame-")
    wait_until(club, "01-22 10:00")
    assert "Cinders v Dregs (Pick-up game) has no report yet" in text_of(letters(club, club.game.gangs[4])[-1])
    assert "Cinders v Dregs (Pick-up game)" in text_of(letters(club, None)[-1])


def test_the_plan_says_why_a_battle_is_left_out_and_one_carried_over_posts_no_briefing():
    club = chain()
    say(club, club.b, "One game only")
    assert "Blades v Cinders: one game only for Blades" in text_of(plan_card(club.scene()))
    club.answer(ARBITRATOR, "Carry over", "Carry the rest over", ref=PLAN)
    assert "Ashes v Blades (Skirmish): It comes first in the next Action Phase." in text_of(plan_card(club.scene()))
    postponed = [card for card in club.posted() if "Postponed. It comes first" in text_of(card)]
    assert [card.sections for card in postponed] == [[]] * 3
