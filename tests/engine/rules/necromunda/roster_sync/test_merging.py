"""Imports after both the player and the campaign have moved on. The gang has 100 credits and a rating of 570."""

import json

import pytest

from engine.model.fighter import Item, Rank
from engine.model.refusal import Refusal
from engine.readers.files import read_file
from engine.readers.text import read_text
from engine.readers.workbook import write_sheet
from engine.rules.necromunda.gangs.fighters import change_stat, recruit_free, remove_fighter, send_to_recovery
from engine.rules.necromunda.post_battle.advances import improve_stat
from engine.rules.necromunda.roster_sync.changes import close_cycle
from engine.rules.necromunda.roster_sync.importing import ImportRoster
from engine.rules.necromunda.trade.buying import roster_app_question
from engine.rules.necromunda.trade.by_hand import EditFighter
from engine.rules.necromunda.trade.hiring import hire_question
from tests.club import text_of
from tests.engine.rules.necromunda.roster_sync.sheets import sheet


def bring(club, roster="", **rows):
    command = ImportRoster(read_text(roster) if isinstance(roster, str) else roster) if roster else sheet(**rows)
    shown = club.play(command, club.a).show
    if "ConfirmImport" in club.asked(club.a):
        club.answer(club.a, "Confirm import", ref=shown)
    return club.a.sync.owed


def declare(club, credits):
    club.do(lambda turn: roster_app_question(turn, club.a).entry.do([str(credits), ""]))


def advance(club, stat="WS", cost=20):
    club.do(lambda turn: improve_stat(turn, club.a, club.a.leader, stat, cost))


def totals(rating):
    gang = {"id": "1", "name": "Ashes", "type": "Orlock", "rating": rating, "credits": 100, "reputation": 1}
    return read_file("m", json.dumps({"campaign": {}, "members": [{"gangs": [gang]}]}).encode(), "Ashes")


def test_an_import_that_changes_nothing_is_still_the_baseline(club):
    club.a.leader.xp = 6
    bring(club, Boss="Leader,200,6")
    assert (bring(club, Boss="Leader,220,0"), club.a.leader.xp) == (0, 0)


def test_a_rise_that_xp_may_have_bought_is_asked_about(club):
    club.a.leader.xp = 7
    club.play(sheet(Boss="Leader,220"), club.a)
    club.answer(club.a, "Spent 6 XP on advances worth 20", ref="ConfirmImport")
    club.answer(club.a, "Confirm import", ref="ConfirmImport")
    assert (club.a.leader.cost, club.a.leader.xp, club.a.credits, club.asked(club.a)) == (220, 1, 100, [])


def test_the_player_can_say_on_the_bill_that_a_rise_was_an_advance(club):
    assert bring(club, Boss="Leader,220") == 20
    club.a.leader.xp = 7
    club.answer(club.a, "It was an advance", "Boss", values=[6])
    assert (club.a.leader.xp, club.a.credits, club.asked(club.a)) == (1, 100, [])


def test_an_old_export_undoes_no_later_play(club):
    champ = club.a.fighters[2]
    advance(club)
    club.do(lambda turn: send_to_recovery(turn, club.a, champ))
    exported = read_file("r.xlsx", write_sheet("Ashes", list(club.a.fighters.values())))
    advance(club, "T", 30)
    champ.recovery_until = 0
    assert (bring(club, exported), club.a.leader.cost, champ.unfit) == (0, 250, "")


def test_an_edit_to_an_export_is_taken_once(club):
    exported = read_file("r.xlsx", write_sheet("Ashes", list(club.a.fighters.values())))
    exported.fighters[0].cost, exported.fighters[0].gear = 215, [Item("Lasgun")]
    advance(club)
    assert (bring(club, exported), bring(club, exported), club.a.leader.cost) == (15, 15, 235)


@pytest.mark.parametrize("cost", [215, 235])
def test_a_purchase_adds_to_an_advance_whether_or_not_that_was_copied(club, cost):
    advance(club)
    assert (bring(club, Boss=f"Leader,{cost},,,Lasgun"), club.a.leader.cost) == (15, 235)


def test_one_checklist_copied_and_not_the_next(club):
    advance(club)
    club.do(lambda turn: close_cycle(turn, club.a))
    advance(club, "T", 30)
    assert (bring(club, Boss="Leader,220"), club.a.leader.cost) == (0, 250)


def test_each_characteristic_is_merged_alone(club):
    bring(club, "Name,Rank,Cost,M,BS\nGrunt,Ganger,80,5,4")
    club.do(lambda turn: change_stat(turn, club.a, club.a.fighters[4], "M", -1))
    bring(club, "Name,Rank,Cost,M,BS\nGrunt,Ganger,80,5,3")
    assert club.a.fighters[4].profile == {"M": 4, "BS": 3}


@pytest.mark.parametrize("slip", [8, 800])
def test_a_slip_put_right_costs_nothing(club, slip):
    bring(club, Grunt=f"Ganger,{slip}")
    assert (bring(club, Grunt="Ganger,80"), club.asked(club.a), club.a.wealth) == (0, [], 670)


def test_a_fall_does_not_pay_for_a_recruit(club):
    bring(club, Grunt="Ganger,30")
    assert bring(club, Grunt="Ganger,30", Mog="Juve,35") == 35


def test_spending_declared_after_the_import_pays_its_bill(club):
    bring(club, Grunt="Ganger,110")
    declare(club, 30)
    assert (club.a.credits, club.a.rating, club.asked(club.a)) == (70, 600, [])


def test_spending_that_a_roster_leaves_unused_leaves_the_rating_and_is_not_paid_again(club):
    declare(club, 60)
    assert (bring(club, Grunt="Ganger,120"), club.a.rating) == (0, 610)
    assert (bring(club, Grunt="Ganger,140"), club.a.rating, club.a.credits) == (0, 630, 40)


def test_old_totals_leave_declared_spending_alone(club):
    declare(club, 60)
    assert [bring(club, totals(rating)) for rating in (570, 630, 650)] == [0, 0, 20]
    assert club.a.rating == 650


def test_an_advance_and_priced_gear_need_no_question(club):
    bring(club, Boss="Leader,200,6")
    assert (bring(club, Boss="Leader,235,0,,Lasgun"), club.a.leader.xp) == (15, 0)


def test_xp_buys_only_what_the_advances_table_sells(club):
    bring(club, Boss="Leader,200,6")
    club.play(sheet(Boss="Leader,350,0"), club.a)
    assert {choice.label for choice in club.question(club.a, ref="ConfirmImport").entry.choices} == {
        "Spent 6 XP on advances worth 20 and added gear worth 130",
        "Spent 6 XP on advances worth 10 and added gear worth 140",
    }


def test_gear_that_no_cost_covers_is_worth_nothing(club):
    bring(club, Kid="Juve,40,,,Lasgun")
    club.answer(club.a, "Kid", "Confirm", ref="RetireFighter-")
    assert club.a.wealth == 630


def test_a_hanger_on_named_in_the_app_is_not_hired_again(club):
    club.do(lambda turn: hire_question(turn, club.a).option("=Rogue Doc").do())
    assert (bring(club, Bones="Rogue Doc,50"), len(club.a.fighters), club.a.fighters[6].name) == (0, 6, "Bones")


def test_a_fighter_renamed_here_is_known_by_the_rosters_name(club):
    club.play(EditFighter("Kid", name="Vet"), club.a)
    assert (bring(club), len(club.a.fighters), club.a.fighters[5].name) == (0, 5, "Vet")


def test_a_recruit_named_only_in_the_app_stays_dead(club):
    club.do(lambda turn: remove_fighter(turn, club.a, recruit_free(turn, club.a, Rank.JUVE), "is killed"))
    assert (bring(club, Pip="Juve,35"), bring(club, Pip="Juve,35"), len(club.a.fighters)) == (0, 0, 5)


def test_an_older_file_takes_back_no_advance(club):
    for row in ("200,6", "220,0", "200,6"):
        bring(club, Boss=f"Leader,{row}")
    assert (club.a.leader.cost, club.a.leader.xp) == (220, 0)
    assert "older than your last import" in text_of(club.play(sheet(Boss="Leader,200,6"), club.a).reply)


def test_what_a_gang_cannot_pay_is_a_debt(club):
    bring(club, Ogryn="Brute,400")
    club.answer(club.a, "Pay all 100")
    club.a.credits = 320
    with pytest.raises(Refusal, match="owes 300"):
        declare(club, 30)
    club.do(lambda turn: close_cycle(turn, club.a))
    assert (club.a.credits, club.a.sync.debt) == (20, 0)


def test_a_fighter_retired_in_the_app_leaves_their_gear(club):
    club.a.fighters[3].gear = [Item("Lasgun", 15), Item("Rivet lance", 30)]
    assert bring(club, Gunner="Ganger,100,,Retired", Grunt="Ganger,95,,,Lasgun") == 0
    assert club.a.stash == [Item("Rivet lance", 30)]


def test_new_items_in_a_rosters_stash_are_bought_once(club):
    roster = "Boss - Leader - 200\nStash:\nRivet lance - 30"
    assert (bring(club, roster), club.a.stash) == (30, [Item("Rivet lance", 30)])
    club.a.stash = []
    assert (bring(club, roster), club.a.stash) == (30, [])


def test_a_line_that_is_no_fighter_is_struck_out_for_good(club):
    assert bring(club, Trophies=",45") == 45
    club.answer(club.a, "Not a fighter", ref="WhichRank")
    assert (bring(club, Trophies=",45"), club.a.rating) == (0, 570)
