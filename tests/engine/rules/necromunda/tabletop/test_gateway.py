from functools import partial

import pytest

from engine.model.battle import Role
from engine.model.fighter import Rank
from engine.model.game import Phase
from engine.model.refusal import Refusal, Stale
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.lanes import holding_decisions
from engine.rules.necromunda.battle.stages import postpone
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.running.standings import digest
from engine.views.prompts import prompt
from tests.club import ARBITRATOR, Club, text_of
from tests.cycle import agree, begin_cycle, club_with_land, declare_all, fill_form, report, skip_to_summary
from tests.tabletop import (
    offered,
    play_to,
    public_card,
    rate,
    screen,
    stage_gateway,
    stage_underhells,
    tap,
    the_battle,
    tracker,
)


def at_the_gate(gangs=3, crew=0, round=0, **staging):
    """Ashes have the highest rating."""
    club = Club(gangs)
    rate(club.a, 2000)
    stage_gateway(club, **staging)
    if crew:
        tap(club, club.a, "Starting crew of Ashes", values=[crew])
    play_to(club, club.a, round)
    return club


def escape(club, count):
    for _ in range(count):
        tap(club, club.a, "Escaped on our own dice", "Someone else")


def winners(club):
    battle = the_battle(club)
    return battle.result and [battle.sides[place].name for place in battle.result.winners]


@pytest.mark.parametrize(("attackers", "crew"), [(1, 10), (2, 10), (3, 7), (4, 5), (7, 5)])
def test_the_highest_rating_defends_and_attackers_share_out_their_crews(attackers, crew):
    club = at_the_gate(attackers + 1)
    assert [side.name for side in the_battle(club).sides if side.role is Role.DEFENDER] == ["Ashes"]
    assert public_card(club).count(f"Crew: up to {crew}, chosen") == attackers


def test_a_tie_on_rating_is_rolled_off():
    club = Club(3)
    rate(club.c, 100)
    club.script("defender", 3, 3, 2, 6)
    assert stage_gateway(club).sides[-1].name == "Blades"


def test_only_the_arbitrator_stages_it_or_changes_the_crew_limit():
    club = Club(2)
    with pytest.raises(Refusal, match="Only this campaign's Arbitrator"):
        club.question(club.a, ref="StageGateway-")
    stage_gateway(club)
    assert "Change the crew limit" not in offered(club, club.a)
    tap(club, ARBITRATOR, "Change the crew limit", values=[12])
    assert "up to 12" in public_card(club)
    with pytest.raises(Refusal, match="at the Ash Gate already"):
        stage_gateway(club)


def test_visibility_falls_at_the_end_of_each_round_from_the_third():
    club = at_the_gate()
    for round, visibility in enumerate(["clear"] * 3 + ["36″", "24″", "18″", "12″", "9″", "Pitch Black (3″)"], 1):
        play_to(club, club.a, round)
        assert f"Visibility: {visibility}" in screen(club, club.b)
        assert ("Escape roll" in offered(club, club.a)) == (round >= 4)
        assert ("Wind check" in offered(club, club.a)) == (round >= 3)
        assert ("begins to open" in screen(club, club.b)) == (round == 4)


def test_a_wind_check():
    club = at_the_gate(round=3)
    club.script("wind strength", 4), club.script("wind move", 5), club.script("wind footing", 3)
    tap(club, club.b, "Wind check")
    words = "Strength 4 or more stands firm. Anyone else is blown 5″, and Pinned unless they have Initiative 3+"
    assert words in screen(club, club.b)


@pytest.mark.parametrize(("dice", "through"), [((3, 4), True), ((4, 4), False)])
def test_an_escape_needs_2d6_less_strength_to_be_the_round_or_under(dice, through):
    club = at_the_gate(round=4)
    club.script("gate escape", *dice), club.script("thrown back", 2)
    tap(club, club.a, "Escape roll", "Kid", "3")
    assert f"{int(through)} escaped, 1 needed, {5 - through} on the table" in screen(club, club.a)
    assert ("takes a hit (S4, AP -, D1) and is thrown 2″ back" in screen(club, club.a)) != through


def test_one_players_roll_leaves_anothers_buttons_working_but_is_never_made_twice():
    club = at_the_gate(round=4)
    club.script("gate escape", 6, 6)
    path = prompt(club.scene(club.a), tracker(club), ["=Escape roll", "=Kid"])
    roll = Answer(tracker(club), (*path.path, path.question.option("=3").token))
    club.play(roll, club.a)
    with pytest.raises(Stale):
        club.play(roll, club.a)
    assert prompt(club.scene(club.b), tracker(club), path.path).question.title == "Their Strength?"


def test_strength_is_not_asked_for_when_the_roster_has_it():
    club = at_the_gate(round=4)
    club.a.fighters[1].profile["S"] = 5
    club.script("gate escape", 4, 5)
    tap(club, club.a, "Escape roll", "Boss")
    assert "Boss is through the gate" in screen(club, club.a)


@pytest.mark.parametrize(("crew", "need"), [(2, 1), (3, 1), (5, 1), (6, 2), (8, 2), (9, 3), (11, 3), (12, 4)])
def test_a_third_rounded_down_must_be_through_when_round_nine_ends(crew, need):
    club = at_the_gate(crew=crew, round=9)
    escape(club, need - 1)
    tap(club, club.a, "Next round")
    assert winners(club) == ["Blades", "Cinders"]
    tap(club, club.a, "Take back")
    assert winners(club) is None
    escape(club, 1)
    tap(club, club.a, "Next round")
    assert winners(club) == ["Ashes"]


def test_it_ends_when_under_a_third_remain_and_fleeing_is_no_escape():
    club = at_the_gate(crew=9, round=4)
    escape(club, 2)
    for _ in range(4):
        tap(club, club.a, "Fled the table", "Someone else")
    play_to(club, club.a, 5)
    assert winners(club) is None
    tap(club, club.b, "Out of Action", "Ashes", "Kid")
    tap(club, club.a, "Next round")
    assert winners(club) == ["Blades", "Cinders"]
    assert "Next round" not in offered(club, club.a)


def test_with_the_attackers_gone_the_players_end_it_or_play_on():
    club = at_the_gate(round=2)
    for side in ("Blades", "Cinders"):
        tap(club, club.a, "A side is wiped out or gone", side)
    tap(club, club.a, "Next round", "End it here")
    assert winners(club) == ["Blades", "Cinders"]
    tap(club, club.a, "Take back")
    tap(club, club.a, "Next round", "Play on to the gate")
    play_to(club, club.a, 5)
    assert winners(club) is None


def settle(club, result, bottled):
    report(club, club.a, result)
    for label in ("None of these", "None of these", bottled):
        report(club, club.a, label)
    report(club, club.a, "More for Blades", "Who fought", values=[5])
    agree(club, club.a, battle := the_battle(club))
    return battle


@pytest.mark.parametrize(("result", "bottled", "earned"), [("Ashes escaped", "No", 1), ("The attackers won", "Yes", 2)])
def test_attackers_earn_reputation_win_or_lose(result, bottled, earned):
    club = at_the_gate()
    club.script("participation 5", 2)
    battle = settle(club, result, bottled)
    assert [club.reputation(gang) for gang in (club.a, club.b, club.c)] == [1, 1 + earned, 1 + earned]
    assert battle.applied[2].reputation == earned
    assert club.b.fighters[5].xp == 2
    assert ("walks out into the ash" in public_card(club)) == (result == "Ashes escaped")
    assert "AfterTheGate" not in [decision.pending.kind for decision in holding_decisions(club.scene())]
    club.default(None)
    assert 1 in club.game.gangs


def test_the_digest_never_says_that_a_gang_beat_its_ally():
    club = at_the_gate()
    settle(club, "The attackers won", "No")
    assert "Beat Ashes (Gateway to Hell)." in text_of(digest(club.scene()).details)


def test_a_finale_holds_the_cycle_and_leads_to_the_end():
    club = at_the_gate(occasion="The finale")
    club.a.titles = ["Warmonger"]
    settle(club, "Ashes escaped", "No")
    outcome = club.answer(ARBITRATOR, "End the campaign")
    assert "AfterTheGate" in [decision.pending.kind for decision in holding_decisions(club.scene())]
    club.answer(ARBITRATOR, "Confirm the end", ref=outcome.show)
    assert club.game.phase is Phase.ENDED
    assert "Victory goes to Ashes" in club.posted()[-1].lines[-1].lead


def test_the_defender_is_retired_only_on_confirmation():
    club = at_the_gate()
    settle(club, "The attackers won", "No")
    confirmation = club.answer(ARBITRATOR, "Retire Ashes").show
    assert 1 in club.game.gangs
    club.answer(ARBITRATOR, "Confirm retirement", ref=confirmation)
    assert list(club.game.gangs) == [2, 3]
    assert club.asked(None) == []


@pytest.mark.parametrize("stage", [stage_gateway, stage_underhells, partial(stage_gateway, variant="In reverse")])
def test_a_postponed_supplement_comes_back_with_its_round(stage):
    club = club_with_land(3)
    begin_cycle(club)
    battle = stage(club)
    play_to(club, club.a, 2)
    club.do(lambda turn: postpone(turn, battle))
    declare_all(club)
    assert "Round 2" in screen(club, club.a)


def test_against_the_arbitrator_each_gang_wins_or_loses_for_itself():
    club = at_the_gate(variant="Against the Arbitrator", round=9)
    assert "forces come on" in screen(club, club.a)
    tap(club, club.b, "Escaped on our own dice", "Blades", "Kid")
    tap(club, club.b, "Next round")
    assert winners(club) == ["Blades"]
    fill_form(club, club.a, "g1f5")
    skip_to_summary(club, club.a)
    report(club, club.a, "Type injury dice", values=[55])
    agree(club, club.a, the_battle(club))
    assert "nobody to take them captive" in club.told(club.a)


def test_in_reverse_the_air_clears_and_the_gate_shuts():
    club = at_the_gate(variant="In reverse")
    for round, visibility in enumerate(["Pitch Black (3″)", "9″", "12″", "18″", "24″", "36″", "clear"], 1):
        play_to(club, club.a, round)
        assert f"Visibility: {visibility}" in screen(club, club.a)
        assert ("Enemies come in" in screen(club, club.a)) == (round <= 6)
        assert "Escape roll" not in offered(club, club.a)
    for side in ("Ashes", "Cinders"):
        tap(club, club.a, "A side is wiped out or gone", side)
    tap(club, club.a, "Next round")
    assert winners(club) == ["Blades"]


def test_the_defenders_crew_is_whoever_is_fit_when_round_one_begins():
    club = Club(2)
    rate(club.a, 2000)
    enlist(club.a, "Sixth", Rank.GANGER, 50)
    stage_gateway(club)
    assert "6, of whom 2 must escape" in screen(club, club.a)
    club.a.fighters[6].recovery_until = 2
    assert "5, of whom 1 must escape" in screen(club, club.a)
    play_to(club, club.a, 9)
    club.a.fighters[6].recovery_until = 0
    club.script("gate escape", 1, 1)
    tap(club, club.a, "Escape roll", "Kid", "3")
    tap(club, club.a, "Next round")
    assert winners(club) == ["Ashes"]


def with_crews_of_three():
    club = at_the_gate(2)
    tap(club, ARBITRATOR, "Change the crew limit", values=[3])
    club.game.settings.participation_xp = "1"
    report(club, club.a, "Ashes escaped")
    fill_form(club, club.a, "g2f5")
    skip_to_summary(club, club.a)
    report(club, club.a, "No")
    skip_to_summary(club, club.a)
    club.script("injuries", 1, 5)
    return club


def test_no_more_attackers_earn_xp_than_could_be_fielded():
    club = with_crews_of_three()
    agree(club, club.a, the_battle(club))
    assert "Everyone who was fit" in offered(club, club.a, ref="NameCrew")
    assert "Everyone who was fit" not in offered(club, club.b, ref="NameCrew")
    with pytest.raises(Refusal, match=r"Blades fielded 3 at most.* makes 4"):
        club.answer(club.b, values=[1, 2, 3], ref="NameCrew")
    club.answer(club.b, values=[1, 2], ref="NameCrew")
    assert [fighter.xp for fighter in club.b.fighters.values()] == [1, 1, 0, 0, 1]


def test_an_absent_attackers_crew_is_not_guessed():
    club = with_crews_of_three()
    agree(club, club.a, the_battle(club))
    while "NameCrew" in club.asked(club.b):
        club.default(club.b)
    assert [fighter.xp for fighter in club.b.fighters.values()] == [0, 0, 0, 0, 1]


def test_a_casualty_who_overfills_the_crew_has_it_asked_for_again():
    club = with_crews_of_three()
    report(club, club.a, "More for Blades", "Who fought", values=[1, 2])
    report(club, club.a, "More for Blades", "Out of Action", values=["g2f4", "g2f5"])
    assert "Blades: who fought?" in screen(club, club.a, "Report result", ref="Fight")
    report(club, club.a, values=[1])
    agree(club, club.a, the_battle(club))
    assert [bool(fighter.xp) for fighter in club.b.fighters.values()][:3] == [True, False, False]
