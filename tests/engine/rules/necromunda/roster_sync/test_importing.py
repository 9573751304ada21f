import pytest

from engine.model.fighter import Captivity, Item, Rank
from engine.model.gang import HeatCharge
from engine.model.refusal import Refusal
from engine.model.story import Audience
from engine.model.trade import Ware
from engine.readers.files import read_file
from engine.readers.workbook import write_sheet
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.fighters import recruit_free, remove_fighter
from engine.rules.necromunda.gangs.wares import ware_named
from engine.rules.necromunda.roster_sync.changes import checklist, close_cycle
from engine.rules.necromunda.roster_sync.importing import ImportRoster
from engine.rules.necromunda.roster_sync.price_list import ClearPrices, UploadPrices
from engine.rules.necromunda.trade.by_hand import AddFighter, EditFighter
from engine.views.gang_sheet import gang_sheet
from tests.club import text_of
from tests.engine.rules.necromunda.roster_sync.sheets import sheet, take


def test_nothing_changes_before_a_yes(club):
    club.play(sheet(Grunt="Ganger,95"), club.a)
    assert "Grunt cost 80 → 95" in text_of(club.question(club.a, ref="ConfirmImport").card())
    club.answer(club.a, "Cancel", ref="ConfirmImport")
    assert (club.a.rating, club.asked(club.a)) == (570, [])


def test_a_rise_is_set_against_the_stash_then_spending_and_the_rest_is_charged(club):
    club.a.stash, club.a.sync.unlisted_value = [Item("Rivet lance", 30, paid=20)], 15
    take(club, Grunt="Ganger,130,,,Rivet lance", Mog="Juve,35")
    assert (club.a.stash, club.a.sync.unlisted_value) == ([], 0)
    assert club.a.fighters[4].gear == [Item("Rivet lance", 30, paid=20)]
    assert "Grunt cost 80 → 130" in text_of(club.posted()[-1])
    club.answer(club.a, "Pay 40")
    assert (club.a.credits, club.a.wealth) == (60, 715)


def test_the_player_can_say_that_a_rise_came_from_the_stash(club):
    club.a.stash = [Item("Rivet lance", 30)]
    take(club, Grunt="Ganger,120")
    club.answer(club.a, "It came from the stash", values=["=Rivet lance"])
    club.answer(club.a, "Pay 10")
    assert (club.a.credits, club.a.stash) == (90, [])


def test_gear_passed_between_fighters_costs_nothing(club):
    club.a.fighters[3].gear = [Item("Rivet lance", 30)]
    club.game.wares["rivetlance"] = Ware("Rivet lance", 30)
    take(club, Gunner="Ganger,70,,,Knuckles", Grunt="Ganger,110,,,Rivet lance")
    assert (club.a.stash, club.asked(club.a), club.a.wealth) == ([], [], 670)


def test_an_advance_bought_with_xp_is_not_charged(club):
    take(club, Boss="Leader,200,6")
    take(club, Boss="Leader,220,0")
    assert (club.a.leader.cost, club.a.leader.xp, club.a.credits, club.asked(club.a)) == (220, 0, 100, [])


def test_an_old_roster_undoes_nothing_that_the_campaign_did(club):
    boss, champ, gunner, grunt, _ = club.a.fighters.values()
    boss.xp, boss.cost, champ.recovery_until, gunner.captivity = 4, 220, 2, Captivity(2, 1)
    club.do(lambda turn: remove_fighter(turn, club.a, grunt, "is killed"))
    club.play(sheet("Credits,900\nReputation,9", Boss="Leader,200,1", Kid="", Mog="Juve,0"), club.a)
    shown = text_of(club.question(club.a, ref="ConfirmImport").card())
    for warning in ("XP stays 4", "still in Recovery", "still captive", "does not come back", "Kid is not on", "900"):
        assert warning in shown
    club.answer(club.a, "Confirm import", ref="ConfirmImport")
    assert [one.name for one in club.a.fighters.values()] == ["Boss", "Champ", "Gunner", "Kid", "Mog"]
    assert (boss.xp, boss.cost, champ.unfit, gunner.unfit) == (4, 220, "in Recovery", "captive")
    assert (club.a.credits, club.reputation(club.a)) == (100, 1)


def test_the_dead_and_the_missing_leave_only_on_the_players_word(club):
    club.play(sheet(Grunt="Ganger,80,,Dead", Kid=""), club.a)
    club.answer(club.a, "Confirm, and retire those left out", ref="ConfirmImport")
    assert [(gone.name, gone.dead) for gone in club.a.memory.departed] == [("Grunt", True), ("Kid", False)]


def test_an_id_survives_a_new_name(club):
    take(club, Kid="Juve,40,1,,,7001")
    take(club, Kid="", Veteran="Juve,40,1,,,7001")
    assert (len(club.a.fighters), club.a.fighters[5].name) == (5, "Veteran")


def test_a_free_recruit_named_in_the_app_is_not_hired_again(club):
    club.do(lambda turn: recruit_free(turn, club.a, Rank.JUVE))
    take(club, Pip="Juve,35")
    assert (len(club.a.fighters), club.a.fighters[6].name, club.asked(club.a)) == (6, "Pip", [])


def test_an_exported_sheet_imports_back_unchanged(club):
    boss, champ, gunner, *_ = club.a.fighters.values()
    boss.name, boss.type, boss.xp, boss.injuries = "=Boss", "Road Captain", 7, ["Hobbled", "Hobbled"]
    boss.gear = [Item("Lasgun", 15), Item("Launcher, frag", 65, 2), Item("Lasgun", 15, paid=5)]
    champ.recovery_until, champ.skills, gunner.captivity = 2, ["Dodge"], Captivity(2, 1)
    exported = write_sheet(club.a.name, list(club.a.fighters.values()))
    reply = club.play(ImportRoster(read_file("roster.xlsx", exported)), club.a).reply
    assert (reply.title, reply.sections, club.asked(club.a)) == ("Nothing to change", [], [])


def test_by_hand_the_books_work_as_for_an_import(club):
    club.play(AddFighter("Mog", "greenhorn", 35), club.a)
    club.answer(club.a, "Pay 35")
    club.play(EditFighter("mog", name="Moggy", cost=45), club.a)
    club.answer(club.a, "Pay 10")
    assert (club.a.fighters[6].name, club.a.fighters[6].rank, club.a.credits) == ("Moggy", Rank.JUVE, 55)
    with pytest.raises(Refusal, match="already has a fighter called"):
        club.play(EditFighter("Moggy", name="boss"), club.a)
    club.answer(club.a, "Moggy", "Confirm", ref="RetireFighter-")
    assert (club.a.rating, club.a.credits) == (570, 55)
    assert "Moggy retires" in text_of(club.posted()[-1])


def test_the_checklist_has_what_the_campaign_did_and_not_what_was_imported(club):
    def cycle(turn):
        books.add_credits(turn, club.a, 40, "Income")
        books.stash(club.a, Item("Rivet lance", 30))
        club.a.leader.xp, club.a.leader.injuries, club.a.leader.advances = 3, ["Hobbled"], ["+1 WS"]
        remove_fighter(turn, club.a, club.a.fighters[4], "is killed")
        recruit_free(turn, club.a, Rank.GANGER)

    club.do(cycle)
    take(club, Champ="Champion,140")
    [letter] = club.do(lambda turn: close_cycle(turn, club.a)).announcements
    assert (letter.audience, letter.gang) == (Audience.GANG, 1)
    assert text_of(letter.card).splitlines()[1:] == [
        "Credits 100 → 140",
        "Stash gains Rivet lance",
        "Boss XP 0 → 3; advance: +1 WS; suffers Hobbled",
        "New Ganger joins: Ganger, 45 credits",
        "Grunt is killed",
    ]
    assert "Grunt is killed" in text_of(checklist(club.scene(), club.a))
    assert not club.do(lambda turn: close_cycle(turn, club.a)).announcements


def test_the_gang_sheet_is_the_same_for_a_rival_but_for_its_links(club):
    club.a.heat_due, club.a.fighters[2].captivity = [HeatCharge("A killing", "D3")], Captivity(2, 1)
    own, rivals = (gang_sheet(club.scene(viewer), club.a) for viewer in (club.a, club.b))
    assert text_of(own) == text_of(rivals)
    for fact in ("Rating 570", "Wealth 670", "+D3 A killing", "Champ Champion · 150 · captive of Blades"):
        assert fact in text_of(own)
    assert [link.ref for link in rivals.links] == ["FighterCards-1"]
    assert [link.ref for link in own.links] == ["FighterCards-1", "GangMatters-", "RosterMenu-"]


def test_a_price_list_extends_the_trading_post(club):
    standard, upload = (
        ware_named(club.scene(), "Lasgun"),
        UploadPrices((Ware("Rivet lance", 30, 9), Ware("LASGUN", 99))),
    )
    with pytest.raises(Refusal, match="Arbitrator"):
        club.play(upload, club.a)
    club.play(upload)
    lasgun = ware_named(club.scene(), "lasgun")
    assert (ware_named(club.scene(), "rivet lance").rarity, lasgun.cost, lasgun.tags) == (9, 99, standard.tags)
    club.play(ClearPrices())
    assert (ware_named(club.scene(), "Rivet lance"), ware_named(club.scene(), "Lasgun")) == (None, standard)
