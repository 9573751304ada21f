import pytest

from engine.model.battle import Casualty, Result, Role, Stage
from engine.model.fighter import Item
from engine.model.refusal import Refusal
from engine.model.story import as_lines
from tests.club import ARBITRATOR, text_of
from tests.cycle import (
    agree,
    begin_cycle,
    club_with_land,
    declare_all,
    fill_form,
    fill_in,
    finish_cycle,
    open_battle,
    report,
    skip_to_summary,
)

ARBITES, POWER_FAILURE, HIVERS, ORDO = 2, 3, 9, 10
THE_TRAP, BORDER_DISPUTE, TECH_RAID = 2, 9, 20


def next_step(club):
    return club.question(club.a, "Report result", ref="Fight")


def said(question):
    return " ".join(line.text for line in as_lines(question.lines))


def labels(club, gang):
    return [option.label for option in club.question(gang, ref="Fight").fixed_options]


def ticks(club):
    return [tick.label for tick in next_step(club).entry.fields[-1].choices]


def test_a_tick_asks_for_the_seriously_injured_who_may_succumb():
    club = open_battle()
    battle = fill_in(club, club.a, "Draw", ticks=["Blades: Seriously Injured at the end"])
    report(club, club.a, values=[4])
    club.script("succumb", 2)
    club.script("injuries", 4, 4)
    agree(club, club.a, battle)
    assert club.b.fighters[4].injuries == ["Eye Injury"]


def test_under_the_ordo_a_denial_of_psykers_is_shown_to_the_opponent():
    club = open_battle(event=ORDO)
    fill_in(club, club.a, "Draw")
    report(club, club.a, "Confirm and send")
    assert text_of(club.question(club.b, ref="ConfirmReport").card()).count("Fielded a psyker: no") == 2


@pytest.mark.parametrize(("face", "asked"), [(2, False), (3, True)])
def test_hivers_are_asked_about_only_when_there_are_some(face, asked):
    club = club_with_land()
    club.script("hivers", face)
    report(open_battle(club, event=HIVERS), club.a, "Draw")
    assert ("Ashes: Killed a hiver" in ticks(club)) == asked


@pytest.mark.parametrize("nothing", ["none", "None", "0", "-", ""])
def test_typed_illegal_items_are_counted_and_none_is_not_one(nothing):
    club = open_battle(event=ORDO)
    club.a.stash = [Item("Warp Rounds", 15, 3)]
    fill_in(club, club.a, "Draw", ticks=["Ashes: Used illegal gear", "Blades: Used illegal gear"])
    report(club, club.a, values=["Warp Rounds x2", nothing, ""])
    agree(club, club.a, club.game.battles[1])
    assert ([charge.amount for charge in club.a.heat_due], club.a.stash[0].count) == (["2D3"], 1)
    assert (club.b.heat_due, club.b.notes) == ([], [])


@pytest.mark.parametrize("scenario", [THE_TRAP, BORDER_DISPUTE])
def test_rewards_can_be_typed_whether_or_not_any_are_suggested(scenario):
    club = open_battle(scenario=scenario)
    battle = fill_in(club, club.a, "Draw")
    report(club, club.a, "More for Ashes", "Scenario rewards", values=["40", "2"])
    report(club, club.a, "More for Blades", "Scenario rewards", values=["15", ""])
    agree(club, club.a, battle)
    assert (club.a.credits, club.a.earned_reputation, club.b.credits, club.b.earned_reputation) == (140, 3, 115, 1)


def test_a_gang_with_no_roster_is_told_to_roll_its_own_injuries():
    club = open_battle()
    club.b.fighters = {}
    fill_in(club, club.a, "Draw")
    assert "Blades has no roster" in said(next_step(club))


def test_a_free_choice_of_scenario_is_made_before_the_report_is_sent():
    club = club_with_land()
    club.a.titles = ["Underdog"]
    begin_cycle(club)
    declare_all(club, ("Skirmish", "Blades"))
    club.script("underdog_scenarios", 6)
    club.answer(club.a, "Underdog table", ref="ChooseScenarioTable")
    report(club, club.a, "Draw")
    assert next_step(club).title == "Which scenario did you play?"
    report(club, club.a, "Sabotage")
    assert (club.game.battles[1].scenario, club.asked(club.a)) == ("Sabotage", ["Fight"])


def test_a_warmonger_cannot_force_a_re_roll_once_there_is_a_result():
    club = club_with_land()
    club.b.titles = ["Warmonger"]
    open_battle(club, scenario=TECH_RAID)
    assert "Force a re-roll" in labels(club, club.b)
    report(club, club.a, "Ashes won")
    assert "Force a re-roll" not in labels(club, club.b)


@pytest.mark.parametrize(
    ("dice", "scenario", "role"), [((3, 4), "Ambush", Role.ATTACKER), ((3, 3), "Showdown", Role.DEFENDER)]
)
def test_the_wastes_give_a_defender_one_intelligence_test_to_spring_an_ambush(dice, scenario, role):
    club = club_with_land()
    for gang in (club.a, club.b):
        club.hold(gang, "wastes")
    open_battle(club, takeover=True)
    assert "Spring an Ambush" not in labels(club, club.a)
    club.script("ambush", *dice)
    club.answer(club.b, "Spring an Ambush", "7+", ref="Fight")
    battle = club.game.battles[1]
    assert (battle.scenario, battle.side_of(2).role) == (scenario, role)
    assert "Spring an Ambush" not in labels(club, club.b)


def test_the_wastes_do_nothing_in_a_skirmish():
    club = club_with_land()
    club.hold(club.b, "wastes")
    with pytest.raises(Refusal):
        open_battle(club).answer(club.b, "Spring an Ambush", "7+", ref="Fight")


def staged_under(event):
    club = club_with_land()
    begin_cycle(club, event=event)
    club.a.event_vote = club.b.event_vote = False
    club.script("scenarios", 17)
    club.answer(ARBITRATOR, "Stage an extra battle", "Ashes", values=[2], ref="BattleOverride-")
    return club


def test_a_report_agreed_next_cycle_is_settled_under_its_own_event():
    club = staged_under(ORDO)
    club.a.fighters[3].gear = [Item("Warp Rounds", 15)]
    fill_in(club, club.a, "Draw", ticks=["Ashes: Used illegal gear", "Ashes: Fielded a psyker"])
    report(club, club.a, values=["Warp Rounds", ""])
    report(club, club.a, "Confirm and send")
    finish_cycle(club)
    club.answer(club.b, "Confirm result", ref="ConfirmReport")
    assert (club.a.heat, club.a.fighters[3].gear, club.game.event) == (10, [], "")


def test_a_battle_left_open_keeps_the_event_on_its_card():
    club = staged_under(POWER_FAILURE)
    finish_cycle(club)
    assert "Power Failure" in text_of(club.question(club.a, ref="BattleMenu-1").card())


def test_a_report_that_is_reopened_and_postponed_keeps_its_event():
    club = open_battle(event=ARBITES)
    club.a.event_vote = club.b.event_vote = False
    battle = fill_in(club, club.a, "Draw")
    report(club, club.a, "Change illegal gear", "Yes, some", values=["0", "1"])
    report(club, club.a, "Confirm and send")
    club.answer(club.b, "Change it", ref="ConfirmReport")
    finish_cycle(club)
    assert battle.stage is Stage.POSTPONED
    declare_all(club)
    agree(club, club.a, battle)
    assert [charge.percent for charge in club.b.heat_due] == [200]


def test_a_battle_left_open_since_the_ordo_still_asks_about_psykers():
    club = staged_under(ORDO)
    finish_cycle(club)
    report(club, club.a, "Draw")
    assert "Ashes: Fielded a psyker" in ticks(club)


def test_the_form_starts_from_the_crew_that_is_known_and_every_step_names_the_battle():
    club = open_battle()
    club.game.battles[1].sides[1].report.crew = [2, 4]
    report(club, club.a, "Draw")
    assert next_step(club).entry.fields[2].picked == ["2", "4"]
    steps = [next_step(club)]
    fill_form(club, club.a, "g1f3")
    steps.append(next_step(club))
    assert [choice.label for choice in steps[-1].entry.fields[0].choices] == ["Champ", "Grunt", "Nobody on the roster"]
    skip_to_summary(club, club.a)
    steps.append(club.question(club.a, "Report result", "More for Ashes", "Other XP", ref="Fight"))
    assert {as_lines(step.lines)[0].lead for step in steps} == {"Ashes v Blades:"}


def test_a_report_that_an_older_release_left_half_made_keeps_its_answers():
    club = open_battle()
    battle = club.game.battles[1]
    battle.result, battle.sides[0].report.casualties = Result((0,)), [Casualty(3, 44)]
    agree(club, club.a, battle)
    assert club.a.fighters[3].injuries == ["Eye Injury"]
