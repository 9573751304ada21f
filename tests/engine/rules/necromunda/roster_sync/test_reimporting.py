"""A player who keeps the gang in another app. Champ is a Champion who costs 150, and the gang has 100 credits."""

from collections import Counter

import pytest

from engine.autoplay.simulation import Simulation
from engine.model.fighter import STATS, Item, Rank
from engine.model.questions import Tone, follow, typed
from engine.readers.text import read_text
from engine.rules.kernel.answers import locate
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import looking
from engine.rules.necromunda.gangs.fighters import change_stat, recruit_free, remove_fighter
from engine.rules.necromunda.post_battle.advancement import ApplyExperience
from engine.rules.necromunda.post_battle.advances import improve_stat
from engine.rules.necromunda.post_battle.recovery import cure_options
from engine.rules.necromunda.roster_sync.baselines import change_cost, note_xp_spent, rename
from engine.rules.necromunda.roster_sync.importing import ImportRoster
from engine.rules.necromunda.roster_sync.pasting import RosterMenu
from engine.rules.necromunda.trade.by_hand import EditFighter
from engine.rules.necromunda.trade.equipping import equip_question
from tests.club import text_of
from tests.cycle import open_battle
from tests.engine.rules.necromunda.roster_sync.test_merging import advance, bring, declare
from tests.engine.rules.running.corrections.test_corrections import casualty
from tests.engine.rules.running.corrections.test_fighters_fates import retype_injury
from tests.soak.rosters import play_campaign


def champ(club):
    return club.a.fighters[2]


def equip(club, name, value):
    club.a.stash.append(Item(name, value))
    club.do(lambda turn: follow(equip_question(turn, club.a), ["2"])[0].entry.submit([typed(name)]))


def offered(club, text):
    club.play(ImportRoster(read_text(text)), club.a)
    return [choice.label for choice in club.question(club.a, ref="ConfirmImport").entry.choices]


def test_an_advance_bought_with_xp_that_the_campaign_gave(club):
    bring(club, "Champ - Champion - 150 - XP 4")
    champ(club).xp += 3
    assert (bring(club, "Champ - Champion - 170 - XP 1"), champ(club).xp, champ(club).cost) == (0, 1, 170)


def test_a_line_that_could_be_an_advance_or_a_purchase_waits_for_the_player(club):
    bring(club, "Champ - Champion - 150 - XP 4")
    champ(club).xp += 6
    assert offered(club, "Champ - Champion - 170 - XP 4")[:2] == [
        "Added gear worth 20",
        "Spent 6 XP on advances worth 20",
    ]
    club.default(club.a)
    assert (champ(club).cost, champ(club).xp, club.asked(club.a)) == (150, 10, [])


def test_an_answer_lapses_if_the_fighter_changes_before_the_import(club):
    champ(club).xp = 6
    offered(club, "Champ - Champion - 170")
    club.answer(club.a, "Spent 6 XP on advances worth 20", ref="ConfirmImport")
    champ(club).xp += 2
    club.answer(club.a, "Spent 6 XP on advances worth 20", ref="ConfirmImport")
    club.answer(club.a, "Confirm import", ref="ConfirmImport")
    assert (champ(club).cost, champ(club).xp) == (170, 2)


def test_xp_that_the_fighter_never_had_is_asked_about(club):
    champ(club).xp = 3
    assert offered(club, "Champ - Champion - 150 - XP 9") == ["Nothing of my own", "Set XP to 9"]


def test_xp_that_a_ganger_has_just_rolled_with_does_not_come_back(club):
    club.a.fighters[4].xp = 6
    club.script("advance", 3, 4)
    club.run(club.a, ApplyExperience())
    bring(club, "Grunt - Ganger - 80 - XP 6")
    assert club.a.fighters[4].xp == 0


@pytest.mark.parametrize(("row", "tone"), [("Ganger,95,,,Lasgun", Tone.MAIN), ("Ganger,95", Tone.PLAIN)])
def test_pay_is_the_main_button_only_when_the_roster_shows_what_was_bought(club, row, tone):
    bring(club, Grunt=row)
    assert club.question(club.a, ref="PayForRise").option(typed("Pay 15")).tone is tone


@pytest.mark.parametrize(
    "gear",
    [
        "Boltgun (telescopic sight)",
        "Boltgun with telescopic sight",
        "Boltgun + telescopic sight",
        "boltgun w/ a Telescopic-Sight",
        "Boltgun (w/ telescopic sight)",
        "Boltgun c/w telescopic sight",
        "Boltgun w telescopic sight",
        "Boltgun/telescopic sight",
        "Boltgun: telescopic sight",
        "Boltgun – telescopic sight",
        "Boltguns [master-crafted & telescopic sight]",
        "Telescopic sight, Boltgun (55cr)",
    ],
)
def test_an_accessory_written_beside_its_weapon(club, gear):
    bring(club, "Champ - Champion - 150\nGear: Boltgun")
    equip(club, "Telescopic Sight", 25)
    assert bring(club, f"Champ - Champion - 175\nGear: {gear}") == 0
    assert ([item.name for item in champ(club).gear], club.a.stash) == (["Boltgun", "Telescopic Sight"], [])


def test_an_unknown_name_that_may_be_the_campaigns_new_item_is_asked_about_and_not_billed(club):
    bring(club, "Champ - Champion - 150\nGear: Boltgun")
    equip(club, "Telescopic Sight", 25)
    assert {*offered(club, "Champ - Champion - 175\nGear: Boltgun, scope")} == {
        "Nothing of my own",
        "Added gear worth 25",
    }


def test_an_injury_that_was_copied_and_then_corrected_away_does_not_come_back():
    club, sheet = open_battle(), "Name,Rank,Cost,WS,Injuries\nGunner,Ganger,100,{},{}".format
    bring(club, sheet(4, ""))
    casualty(club, 45)
    gunner = club.a.fighters[3]
    assert (gunner.injuries, gunner.profile["WS"]) == (["Hand Injury"], 5)
    retype_injury(club, 15)
    bring(club, sheet(5, "Hand Injury"))
    assert (gunner.injuries, gunner.profile["WS"]) == ([], 4)


@pytest.mark.parametrize("sign", ["declared spending", "old XP"])
def test_a_rise_that_equals_the_campaigns_is_asked_about_if_anything_points_to_a_purchase(club, sign):
    bring(club, "Champ - Champion - 150 - XP 0")
    equip(club, "Lasgun", 15)
    if sign == "old XP":
        champ(club).xp = 2
    else:
        declare(club, 15)
    assert offered(club, "Champ - Champion - 165 - XP 0")[:2] == ["Nothing of my own", "Added gear worth 15"]


def test_a_rise_that_is_taken_as_copied_is_named_and_can_be_billed_once(club):
    equip(club, "Lasgun", 15)
    reply = club.play(ImportRoster(read_text("Champ - Champion - 165")), club.a).reply
    assert "cost of Champ as copied from the campaign" in text_of(reply)
    club.play(EditFighter("Champ", cost=180), club.a)
    assert (bring(club, "Champ - Champion - 180"), champ(club).cost) == (15, 180)


def test_an_advance_that_costs_as_much_as_an_uncopied_item_is_not_taken_for_it(club):
    bring(club, "Name,Rank,Cost,WS\nChamp,Champion,150,4")
    equip(club, "Sump Hook", 20)
    champ(club).xp = 6
    assert (bring(club, "Name,Rank,Cost,WS\nChamp,Champion,170,3"), champ(club).cost, champ(club).xp) == (0, 190, 0)


def test_an_advance_that_no_xp_could_have_bought_is_asked_about_and_not_billed(club):
    bring(club, "Name,Rank,Cost,WS\nChamp,Champion,150,4")
    assert offered(club, "Name,Rank,Cost,WS\nChamp,Champion,170,3") == ["Added gear worth 20"]


WHOLE_CARD = (
    "Name,Rank,Cost,M,WS,BS,S,T,W,I,A,Ld,Cl,Wil,Int,Skills,Gear\nChamp,Champion,{},5,4,4,3,3,1,4,1,7,{},7,7,,".format
)


def test_an_advance_that_looks_like_an_uncopied_scar_is_asked_about_and_not_billed(club):
    bring(club, WHOLE_CARD(150, 5))
    champ(club).xp, champ(club).profile["Cl"], champ(club).injuries = 8, 4, ["Impressive Scars"]
    assert "Spent 4 XP on advances worth 10" in offered(club, WHOLE_CARD(160, 4))


def test_an_uncopied_scar_does_not_make_a_copied_cost_a_purchase(club):
    bring(club, WHOLE_CARD(150, 5))
    club.do(lambda turn: change_cost(club.a, champ(club), 10))
    champ(club).profile["Cl"], champ(club).injuries = 4, ["Impressive Scars"]
    assert "Nothing of my own" in offered(club, WHOLE_CARD(160, 5))


def test_xp_that_fell_beside_a_rise_that_equals_the_campaigns_is_asked_about(club):
    champ(club).xp = 10
    bring(club, "Champ - Champion - 150 - XP 10")
    equip(club, "Rivet lance", 30)
    assert "Spent 8 XP on advances worth 30" in offered(club, "Champ - Champion - 180 - XP 2")


def test_a_first_import_does_not_demote_an_heir(club):
    club.do(lambda turn: remove_fighter(turn, club.a, club.a.leader, "is killed"))
    bring(club, "Champ - Champion - 150")
    assert champ(club).rank is Rank.LEADER


def test_a_skill_is_known_with_or_without_its_set(club):
    champ(club).skills = ["Dodge", "Berserker (against Blades)"]
    bring(club, "Champ - Champion - 150\nSkills: Agility: Dodge, Berserker")
    assert len(champ(club).skills) == 2


def test_a_cost_copied_between_two_changes_is_not_billed(club):
    equip(club, "Rivet lance", 30)
    equip(club, "Lasgun", 15)
    assert (bring(club, "Champ - Champion - 180"), champ(club).cost) == (0, 195)
    assert (bring(club, "Champ - Champion - 195"), champ(club).cost) == (0, 195)


def test_an_advance_that_makes_up_for_an_injury_is_seen(club):
    bring(club, "Name,Rank,Cost,XP,Cl\nChamp,Champion,150,4,7")
    club.do(lambda turn: change_stat(turn, club.a, champ(club), "Cl", -1))
    assert (bring(club, "Name,Rank,Cost,XP,Cl\nChamp,Champion,160,0,7"), champ(club).profile) == (0, {"Cl": 7})


def test_a_line_with_old_xp_and_an_old_cost_takes_back_no_advance(club):
    club.a.leader.xp = 0
    advance(club)
    assert (bring(club, "Boss - Leader - 200 - XP 6"), club.a.leader.cost, club.a.leader.xp) == (0, 220, 0)


def test_declared_spending_is_not_used_up_on_gear_from_the_stash(club):
    declare(club, 10)
    club.a.stash = [Item("Lasgun", 15)]
    bring(club, "Champ - Champion - 175")
    club.answer(club.a, "It came from the stash", values=["=Lasgun"], ref="PayForRise")
    club.answer(club.a, "I have paid already", ref="PayForRise")
    assert (club.a.credits, club.a.stash, club.a.wealth) == (90, [], 685)


def test_a_recruit_does_not_take_a_name_that_the_roster_may_still_hold(club):
    club.do(lambda turn: remove_fighter(turn, club.a, recruit_free(turn, club.a, Rank.JUVE), "is killed"))
    club.do(lambda turn: recruit_free(turn, club.a, Rank.JUVE))
    club.play(EditFighter("New Juve 2", name="Pip"), club.a)
    club.do(lambda turn: recruit_free(turn, club.a, Rank.JUVE))
    assert bring(club, "New Juve - Juve - 35 - XP 5\nNew Juve 2 - Juve - 35 - XP 1") == 0
    assert [(one.name, one.xp) for one in club.a.fighters.values()][5:] == [("Pip", 1), ("New Juve 3", 0)]


def test_a_scripted_gang_has_paid_for_its_fighters():
    simulation = Simulation(gangs=2, seed=1)
    list(simulation.set_up())
    scene = Scene(simulation.campaign, simulation.player_of(1), simulation.now)
    assert locate(looking(scene), RosterMenu().ref).question.options == []


def test_an_app_and_the_bot_give_the_same_books():
    tally = sum((play_campaign(seed, cycles=6) for seed in range(3)), Counter())
    assert min(tally[what] for what in ("advance", "buy", "equip", "asked")) > 0


def test_an_advance_and_an_injury_that_cancel_out_are_not_taken_for_an_edit(club):
    bring(club, "Name,Rank,Cost,WS\nBoss,Leader,200,4")
    advance(club)
    club.a.leader.injuries, club.a.leader.profile["WS"] = ["Hand Injury"], 4
    assert (bring(club, "Name,Rank,Cost,WS\nBoss,Leader,220,3"), club.a.leader.profile["WS"]) == (0, 4)


def test_a_skills_price_is_not_guessed_from_the_rise(club):
    champ(club).xp = 9
    assert {"Spent 9 XP on advances worth 35", "Spent 6 XP on advances worth 20 and added gear worth 15"} <= set(
        offered(club, "Champ - Champion - 185\nSkills: Dodge")
    )


def test_part_of_a_profile_does_not_rule_out_an_advance(club):
    club.a.leader.xp = 6
    assert "Spent 6 XP on advances worth 20" in offered(club, "Boss - Leader - 220 - Cl 5+\nSkills: none")


def test_gear_stowed_here_and_taken_again_in_the_app_leaves_the_stash(club):
    equip(club, "Telescopic Sight", 25)
    bring(club, "Champ - Champion - 175\nGear: Telescopic Sight")
    club.do(lambda turn: follow(equip_question(turn, club.a), ["2", "stow", typed("Telescopic Sight")])[0]())
    club.do(lambda turn: improve_stat(turn, club.a, champ(club), "Wil", 5))
    offered(club, "Champ - Champion - 180\nGear: Telescopic Sight")
    club.answer(club.a, "Added gear worth 25", ref="ConfirmImport")
    club.answer(club.a, "Confirm import", ref="ConfirmImport")
    assert (champ(club).gear, club.a.stash, club.a.sync.owed) == ([Item("Telescopic Sight", 25)], [], 0)


def test_a_run_of_advances_that_happens_to_add_up_is_asked_about(club):
    bring(club, "Champ - Champion - 150 - XP 14")
    champ(club).xp = 19
    assert "Spent 16 XP on advances worth 60" in offered(club, "Champ - Champion - 210 - XP 2")


def test_silence_pays_only_a_bill_that_the_roster_explains(club):
    bring(club, Grunt="Ganger,95,,,Lasgun")
    club.default(club.a)
    assert (club.a.credits, club.a.sync.owed) == (85, 0)
    bring(club, Grunt="Ganger,115,,,Lasgun")
    club.default(club.a)
    assert (club.a.credits, club.a.sync.owed, club.asked(club.a)) == (85, 20, ["PayForRise"])
    club.answer(club.a, "Pay 20")
    assert club.a.credits == 65


@pytest.mark.parametrize(
    ("injury", "ws", "skill"), [("Hand Injury", 5, ""), ("Horrid Scars", 4, "Fearsome")], ids=["stat", "skill"]
)
def test_an_injury_that_was_copied_and_then_cured_does_not_come_back(club, injury, ws, skill):
    sheet = "Name,Rank,Cost,WS,Injuries,Skills\nChamp,Champion,150,{},{},{}".format
    club.a.type = "Escher"
    club.hold(club.a, "stinger_mould_sprawl")
    bring(club, sheet(4, "", ""))
    champ(club).injuries, champ(club).profile["WS"], champ(club).skills = [injury], ws, skill.split()
    club.do(lambda turn: follow(cure_options(turn, club.a)[0].more(), [typed("Champ"), typed(injury)])[0]())
    for line in (sheet(ws, injury, skill), sheet(ws, injury, skill), sheet(4, "", "")):
        bring(club, line)
        assert (champ(club).injuries, champ(club).profile["WS"], champ(club).skills) == ([], 4, [])


def test_an_injury_hides_no_advance_of_a_characteristic_that_it_did_not_harm(club):
    sheet = "Name,Rank,Cost,XP,M,Injuries\nChamp,Champion,{},{},{},Old Battle Wound".format
    bring(club, sheet(150, 12, 5))
    champ(club).xp = 12
    club.do(lambda turn: improve_stat(turn, club.a, champ(club), "M", 10))
    bring(club, sheet(160, 12, 6))
    club.do(lambda turn: improve_stat(turn, club.a, champ(club), "Wil", 5))
    club.do(lambda turn: note_xp_spent(club.a, champ(club)))
    offered(club, sheet(175, 5, 7))
    club.answer(club.a, "Spent 7 XP on advances worth 10", ref="ConfirmImport")
    club.answer(club.a, "Confirm import", ref="ConfirmImport")
    assert champ(club).profile["M"] == 7


def test_gear_bought_both_here_and_in_the_app_is_two_items_if_the_player_pays_for_both(club):
    bring(club, "Champ - Champion - 150\nGear: none")
    equip(club, "Scrap Shield", 15)
    equip(club, "Telescopic Sight", 25)
    offered(club, "Champ - Champion - 175\nGear: Telescopic Sight")
    club.answer(club.a, "Added gear worth 25", ref="ConfirmImport")
    club.answer(club.a, "Confirm import", ref="ConfirmImport")
    assert sum(item.count for item in champ(club).gear if item.name == "Telescopic Sight") == 2
    assert (champ(club).cost, club.a.sync.owed) == (215, 25)


@pytest.mark.parametrize("kid", ["Juve,40", ""], ids=["listed by the old name", "not listed"])
def test_a_dead_fighters_line_is_not_taken_for_one_who_has_been_given_their_name(club, kid):
    club.do(lambda turn: remove_fighter(turn, club.a, club.a.fighters[4], "is killed"))
    rename(club.a, club.a.fighters[5], "Grunt")
    assert bring(club, Kid=kid) == 0
    assert [(one.name, one.cost) for one in club.a.fighters.values()][3:] == [("Grunt", 40)]


def test_unpriced_gear_that_was_stowed_and_taken_again_here_survives_a_line_copied_in_between(club):
    bring(club, "Champ - Champion - 150\nGear: sump hook")
    champ(club).gear = []
    equip(club, "Sump Hook", 0)
    bring(club, "Champ - Champion - 150\nGear: none")
    assert champ(club).gear == [Item("Sump Hook")]


def test_an_unchanged_line_takes_nothing_back_out_of_the_stash(club):
    stats = ",".join(STATS)
    sheet = f"Name,Rank,Cost,{stats},Gear,Skills\nChamp,Champion,165,5,4,4,3,3,1,4,1,7,7,7,7,Mesh Armour,none"
    equip(club, "Mesh Armour", 15)
    bring(club, sheet)
    club.do(lambda turn: follow(equip_question(turn, club.a), ["2", "stow", typed("Mesh Armour")])[0]())
    champ(club).injuries, champ(club).skills = ["Horrid Scars"], ["Fearsome"]
    bring(club, sheet)
    assert (champ(club).cost, club.a.stash) == (150, [Item("Mesh Armour", 15)])
