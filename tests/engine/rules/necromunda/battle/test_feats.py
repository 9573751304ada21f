import pytest

from engine.model.bends import Bend
from engine.model.effects import Subject
from engine.model.fighter import FighterRecord, Item, Rank
from engine.model.scenarios import Scenarios
from engine.model.tables import catalogue
from engine.rules.necromunda.fighter_cards import the_dead
from engine.rules.necromunda.gangs.fighters import enlist, remove_fighter
from engine.rules.necromunda.tables.effects import apply_row
from tests.cycle import agree, fight, fill_form, fill_in, open_battle, report
from tests.engine.rules.running.corrections.test_corrections import confirm, edit, reopen

MENU = "BattleMenu-1"


def playing(scenario):
    club = open_battle()
    club.game.battles[1].scenario, club.game.settings.participation_xp = scenario, "0"
    return club


def xp(gang):
    return [fighter.xp for fighter in gang.fighters.values()]


@pytest.mark.parametrize(
    ("scenario", "result", "earned"),
    [
        *((name, "Ashes won", (3, 0)) for name in ("The Trap", "Smash & Grab", "Border Dispute")),
        *((name, "Blades won", (0, 1)) for name in ("Tunnel Skirmish", "Forgotten Riches", "The Marauders")),
        ("The Trap", "Draw", (0, 0)),
        ("Sabotage", "Ashes won", (1, 0)),
        ("Sabotage", "Blades won", (0, 0)),
        ("Desperate Raid", "Ashes won", (0, 0)),
        ("Desperate Raid", "Blades won", (0, 3)),
    ],
)
def test_a_winning_leader_earns_the_scenarios_xp_without_fighting(scenario, result, earned):
    club = playing(scenario)
    club.script("award 1", 3)
    fight(club, club.a, result)
    assert (club.a.leader.xp, club.b.leader.xp) == earned


def test_a_dead_leaders_xp_does_not_pass_to_their_successor():
    club = playing("Tunnel Skirmish")
    club.script("injuries", 6, 6)
    fight(club, club.a, "Ashes won", {1: [1]})
    assert (club.a.leader.name, club.a.leader.xp) == ("Champ", 0)


def test_a_corrected_result_moves_the_xp_of_a_winning_crew():
    club = playing("Downtown Dust-Up")
    fight(club, club.a, "Ashes won")
    for gang in (club.a, club.b):
        club.answer(gang, "Who fought", values=[1, 3], ref=MENU)
    assert (xp(club.a), xp(club.b)) == ([1, 0, 1, 0, 0], [0] * 5)
    reopen(club)
    edit(club, "Change result", "Blades won")
    confirm(club)
    assert (xp(club.a), xp(club.b)) == ([0] * 5, [1, 0, 1, 0, 0])


def test_the_second_form_asks_for_the_scenarios_xp_and_an_empty_list_stays_open():
    club = playing("Sneak Attack")
    club.script("award 5", 2)
    battle = fill_in(club, club.a, "Ashes won", stop=True)
    report(club, club.a, values=["", "=Kid", "=Boss", ""])
    agree(club, club.a, battle)
    assert (xp(club.a), battle.sides[1].report.scenario_feats) == ([1, 0, 0, 0, 2], None)


def test_serious_injuries_rallies_and_help_are_picked_and_wait_for_the_opponent():
    club = playing("Showdown")
    fight(club, club.a, "Draw")
    club.answer(club.a, "Serious Injuries and rallies", values=["=Boss", "=Kid, twice", "=Grunt", "=Boss"], ref=MENU)
    assert xp(club.a) == [0] * 5
    club.answer(club.b, "Confirm it", ref="ConfirmAddition")
    assert xp(club.a) == [2 + 1, 0, 0, 1, 2]


def test_every_feat_fits_a_forms_label():
    scenarios = catalogue(Scenarios)
    awards = [*scenarios.feats, *(award for each in scenarios.scenarios for award in each.awards)]
    assert max(len(f"Who {award.feat}?") for award in awards) <= 45


@pytest.mark.parametrize(
    ("upgrade", "injuries"), [("Redundant Organs", ["Hand Injury"]), ("Over-Engineered", ["Hobbled"])]
)
def test_a_typed_injury_is_the_first_of_two_rolls(upgrade, injuries):
    club = open_battle()
    club.a.fighters[3].gear = [Item(upgrade)]
    typed, second = (46, 5) if upgrade == "Redundant Organs" else (45, 6)
    club.script("injuries", 4, second)
    battle = fill_in(club, club.a, "Draw", {1: [3]})
    report(club, club.a, "Type injury dice", values=[typed])
    agree(club, club.a, battle)
    assert club.a.fighters[3].injuries == injuries


def test_the_dead_keep_their_last_battle_and_a_correction_counts_it_once():
    club = open_battle()
    battle = fill_in(club, club.a, "Draw", {1: [3], 2: [4]}, stop=True)
    fill_form(club, club.a, "Gunner", answers={"MVP of Blades": ""})
    report(club, club.a, "Type injury dice", values=[66, 15])
    agree(club, club.a, battle)
    assert [one.record for one in the_dead(club.a)] == [FighterRecord(battles=1, kills=1)]
    reopen(club)
    edit(club, "Type injury dice", values=[15, 15])
    confirm(club)
    assert (the_dead(club.a), club.a.fighters[3].record) == ([], FighterRecord(battles=1, kills=1))


def test_a_battle_is_not_the_last_of_one_who_has_died_of_something_else_since():
    club = open_battle()
    battle = fill_in(club, club.a, "Draw", {1: [3]})
    report(club, club.a, "Type injury dice", values=[15])
    agree(club, club.a, battle)
    club.do(lambda turn: remove_fighter(turn, club.a, club.a.fighters[3], "is killed"))
    for d66 in (66, 15):
        reopen(club)
        edit(club, "Type injury dice", values=[d66])
        confirm(club)
    assert [one.record for one in the_dead(club.a)] == [FighterRecord(battles=1)]


def test_a_hanger_on_who_moves_on_is_neither_dead_nor_a_memorable_death():
    club = open_battle()
    enlist(club.b, "Stew", Rank.HANGER_ON, 20, "Slopper")
    battle = fill_in(club, club.a, "Draw", {2: [3, 6]}, stop=True)
    report(club, club.a, values=["=Boss", "=Kid", ""])
    report(club, club.a, "Type injury dice", values=[66, 15])
    agree(club, club.a, battle)
    reopen(club)
    edit(club, "Type injury dice", values=[66, 45])
    confirm(club)
    assert {gone.name: gone.dead for gone in club.b.memory.departed} == {"Gunner": True, "Stew": False}
    assert club.a.fighters[5].xp == 2


def favoured(table, club):
    club.do(lambda turn: apply_row(turn, club.a, turn.tables[table].row(13), None, Subject()))
    return club


def test_the_eye_of_the_gods_takes_a_takedowns_xp_and_lasts_one_battle():
    club = favoured("favours_chaos", playing("Showdown"))
    club.script("injuries", 1, 5, 1, 5)
    battle = fill_in(club, club.a, "Draw", {2: [3, 4]}, ticks=["unrewarded1"])
    report(club, club.a, values=["=Gunner"])
    report(club, club.a, values=["=Kid", "=Boss", ""])
    agree(club, club.a, battle)
    assert (xp(club.a), club.a.fighters[5].record.kills, club.a.notes) == ([2, 0, 0, 0, 0], 1, [])
    reopen(club)
    edit(club, "More for Ashes", "Lost a takedown's XP", "Nobody's")
    confirm(club)
    assert (xp(club.a), club.a.notes) == ([2, 0, 0, 0, 2], [])


@pytest.mark.parametrize("drunk", [False, True])
def test_orlocks_finest_is_kept_until_a_report_says_that_it_was_drunk(drunk):
    club = favoured("favours_orlock", open_battle())
    agree(club, club.a, fill_in(club, club.a, "Draw", ticks=["favour_used1"] if drunk else []))
    assert len(club.a.notes) == (not drunk)
    reopen(club)
    edit(club, "More for Ashes", "Used its saved Favour", "No" if drunk else "Yes")
    confirm(club)
    assert len(club.a.notes) == drunk


@pytest.mark.parametrize("crew_known", [False, True])
def test_a_known_psyker_in_the_crew_is_ticked_or_asked_about(crew_known):
    club = open_battle()
    club.a.leader.skills = ["Unsanctioned Psyker"]
    club.game.event = next(row.name for row in club.scene().tables["events"].rows if Bend.PSYKER_HEAT in row.bends)
    battle = club.game.battles[1]
    battle.sides[0].report.crew = [1] if crew_known else None
    report(club, club.a, "Draw")
    fill_form(club, club.a, answers={"Ashes: who fought?": "=Boss"})
    if not crew_known:
        report(club, club.a, "Yes")
    assert [side.report.fielded_psyker for side in battle.sides] == [True, False]
