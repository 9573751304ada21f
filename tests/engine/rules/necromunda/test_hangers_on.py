"""Each hanger-on's effect on the books."""

import pytest

from engine.model.effects import Subject
from engine.model.fighter import Captivity, Item, Rank
from engine.model.gang import Alignment
from engine.model.refusal import Refusal
from engine.rules.necromunda.battle.crews.dealing import roll_places
from engine.rules.necromunda.gangs.alignment import outlaw
from engine.rules.necromunda.gangs.fighters import enlist, recruit_free
from engine.rules.necromunda.gangs.wares import ware_named
from engine.rules.necromunda.post_battle.boons import CollectBoons, LandWindfalls
from engine.rules.necromunda.post_battle.captives import ManageCaptives
from engine.rules.necromunda.post_battle.consignment import PayForConsignments
from engine.rules.necromunda.tables.effects import roll_on
from engine.rules.necromunda.trade.prices import Market, bargains
from engine.rules.necromunda.trade.purchase import Till
from engine.rules.underhive.wrap_up import WrapUp
from tests.club import Club
from tests.cycle import club_with_land, fight, open_battle
from tests.engine.rules.necromunda.trade.shopper import at_the_post
from tests.engine.rules.running.corrections.test_corrections import confirm, edit, reopen
from tests.tabletop import the_battle


def employ(club, kind, speciality="", gang=None):
    fighter = enlist(gang or club.a, kind, Rank.HANGER_ON, 30, kind)
    fighter.speciality = speciality
    return fighter


def employing(kind, speciality="", club=None):
    club = club or Club()
    employ(club, kind, speciality)
    return club


def in_battle(kind):
    club = employing(kind, club=club_with_land())
    open_battle(club)
    return club


def hirable(club):
    return {option.label for option in club.question(club.a, "Hire").entry.choices if not option.barred}


def quote(club, name, bargain=None):
    return Market(club.scene(), club.a).quote(ware_named(club.scene(), name), bargain)


def test_only_the_eight_work_for_either_side():
    lawful, outlaws = hirable(at_the_post()), hirable(at_the_post(outlaw=True))
    merchants = {f"{goods} Merchant" for goods in ("Bullet", "Tech", "Whisper")}
    assert lawful - outlaws == {"Ammo-jack", "Fixer", "Propagandist", "Chem Dealer", *merchants}
    assert outlaws - lawful == {"Agitator", "Cadaver Merchant", "Heretek", "Proxy", "Scabber"}


@pytest.mark.parametrize(
    ("kind", "ware", "common"),
    [
        ("Bullet Merchant", "Static Rounds", True),
        ("Bullet Merchant", "Boltgun", False),
        ("Chem Dealer", "Ghast", True),
        ("Chem Dealer", "Needle Pistol", False),
        ("Tech Merchant", "Boltgun", True),  # Rare 8
        ("Tech Merchant", "Plasma Pistol", False),  # Rare 9
    ],
)
def test_what_a_merchant_makes_common(kind, ware, common):
    assert quote(Club(), ware).barred
    assert (not quote(employing(kind), ware).barred) == common


@pytest.mark.parametrize(("ware", "price"), [("Boltgun", 25), ("Shotgun", 20), ("Lasgun", 15)])
def test_a_tech_merchant_takes_d3_tens_off_one_item_down_to_20(ware, price):
    club = at_the_post()
    club.script("trade discount", 3)
    club.answer(club.a, "Hire", "Tech Merchant")
    [bargain] = bargains(club.scene(), club.a)
    club.do(lambda turn: Till(turn, club.a, bargain=bargain).buy([ware_named(turn, ware)]))
    assert (club.a.credits, bargains(club.scene(), club.a)) == (500 - 80 - price, [])


@pytest.mark.parametrize(("kind", "credits"), [("Fixer", 120), ("Chem Dealer", 120), ("Heretek", 100)])
def test_two_kinds_have_the_fixer_skill(kind, credits):
    club = employing(kind)
    club.script("skill income", 2)
    club.run(club.a, CollectBoons())
    assert club.a.credits == credits


def test_a_gun_smyth_master_crafts_one_ranged_weapon():
    club = at_the_post()
    club.answer(club.a, "Hire", "Underhive Trader")
    club.answer(club.a, "Gun-smyth")
    [bargain] = bargains(club.scene(), club.a)
    assert quote(club, "Axe", bargain).barred
    club.do(lambda turn: Till(turn, club.a, bargain=bargain).buy([ware_named(turn, "Lasgun")]))
    assert (club.a.stash, bargains(club.scene(), club.a)) == ([Item("Lasgun (Master-crafted)", 15, paid=15)], [])
    assert "weapon" in ware_named(club.scene(), club.a.stash[0].name).tags


@pytest.mark.parametrize("with_a_beast", [True, False])
def test_a_beastwrangler_trains_beasts_alone(with_a_beast):
    club = employing("Underhive Trader", "Beastwrangler")
    if with_a_beast:
        enlist(club.a, "Tiddles", Rank.BEAST, 100)
    club.run(club.a, WrapUp())
    assert [(one.name, one.xp) for one in club.a.fighters.values() if one.xp] == [("Tiddles", 1)] * with_a_beast


def test_traders_with_no_speciality_are_each_asked_once_in_the_wrap_up():
    club = employing("Underhive Trader", club=employing("Underhive Trader"))
    club.run(club.a, WrapUp())
    club.default(club.a)
    club.answer(club.a, "Relicmonger")
    assert club.asked(club.a) == ["TradingPost"]
    assert [club.a.fighters[id].speciality for id in (6, 7)] == ["", "Relicmonger"]


@pytest.mark.parametrize(("face", "credits"), [(4, 125), (5, 100)])
def test_a_proxy_sells_a_captive_unless_it_rolls_5_or_more(face, credits):
    club = employing("Proxy")
    club.a.alignment = Alignment.OUTLAW
    club.b.fighters[4].cost, club.b.fighters[4].captivity = 50, Captivity(1, 1, rescue_spent=True)
    club.script("proxy", face)
    club.run(club.a, ManageCaptives())
    club.answer(club.a, "Grunt", "Sell", "Confirm")
    assert club.a.credits == credits
    if face == 5:
        assert "next cycle" in club.question(club.a, "Grunt").options[0].barred


@pytest.mark.parametrize(("rank", "d66", "paid"), [(Rank.GANGER, (6, 6), 20), (Rank.BRUTE, (6, 6), 0)])
def test_a_cadaver_merchant_buys_those_killed_outright(rank, d66, paid):
    club = in_battle("Cadaver Merchant")
    club.a.fighters[4].rank = rank
    club.script("injuries", *d66)
    club.script("body", 2)
    fight(club, club.a, "Ashes won", {1: [4]})
    assert ("buys Grunt's body" in club.told(club.a)) == bool(paid)
    assert [gone.proceeds and gone.proceeds.credits for gone in club.a.memory.departed] == [paid or None]


@pytest.mark.parametrize(("path", "credits"), [(["Treat nobody", "Confirm"], 130), (["Treat Grunt (20 credits)"], 110)])
def test_a_death_at_the_doc_is_sold_and_counts_for_both_gangs_corpse_farms(path, credits):
    club = in_battle("Cadaver Merchant")
    club.script("injuries", 6, 1)
    fight(club, club.a, "Ashes won", {1: [4]})
    for purpose, *faces in (("doc fee", 1, 1), ("doc", 1), ("body", 3)):
        club.script(purpose, *faces)
    club.answer(club.a, "Lie Low" if club.a.heat else "Fortify", ref="ChooseDowntime")
    club.a.credits = 100
    club.answer(club.a, *path, ref="PayDoc")
    assert (club.a.credits, club.b.corpses) == (credits, 0)
    club.do(LandWindfalls().run)
    assert (club.a.corpses, club.b.corpses) == (1, 1)


@pytest.mark.parametrize(("d66", "stays"), [((4, 4), False), ((4, 1), False), ((3, 1), True), ((2, 1), True)])
def test_a_hanger_on_leaves_after_an_injury_that_lasts(d66, stays):
    club = employing("Slopper")
    club.script("injuries", *d66)
    club.do(lambda turn: roll_on(turn, club.a, "injuries", Subject(fighter=6)))
    assert (6 in club.a.fighters, [gone.dead for gone in club.a.memory.departed]) == (stays, [] if stays else [False])


@pytest.mark.parametrize("kind", ["Propagandist", "Agitator"])
@pytest.mark.parametrize(("result", "change"), [("Ashes won", 3), ("Blades won", -1), ("Draw", 0)])
def test_a_boast(kind, result, change):
    earned = []
    for boasts in (False, True):
        club = in_battle(kind)
        club.a.earned_reputation = 5
        club.script("boast", 3)
        if boasts:
            club.answer(club.a, "Boast", "Confirm", ref=f"BattleMenu-{the_battle(club).id}")
        fight(club, club.a, result)
        earned.append(club.a.earned_reputation)
    assert earned[1] - earned[0] == change


@pytest.mark.parametrize(("face", "juves"), [(5, 1), (6, 2)])
@pytest.mark.parametrize("hired", [True, False])
def test_a_propagandist_draws_a_second_juve_on_a_6(face, juves, hired):
    club = employing("Propagandist", club=at_the_post())
    club.script("follower", face, 6)
    if hired:
        club.answer(club.a, "Hire", "Juve")
    else:
        club.do(lambda turn: recruit_free(turn, club.a, Rank.JUVE))
    assert [one.rank for one in club.a.fighters.values() if one.id > 6] == [Rank.JUVE] * juves


@pytest.mark.parametrize(("faces", "rank"), [((1, 2, 6, 1), Rank.JUVE), ((6, 6, 6, 1), Rank.GANGER)])
def test_an_agitator_keeps_the_better_of_two_recruit_rolls(faces, rank):
    club = employing("Agitator")
    club.hold(club.a, "settlement")
    club.script("recruits", *faces)
    club.run(club.a, CollectBoons())
    assert [one.rank for one in club.a.fighters.values() if one.id > 6] == [rank]


@pytest.mark.parametrize(
    ("answer", "alignment"), [("They take the fall", Alignment.LAW_ABIDING), ("Become Outlaws", Alignment.OUTLAW)]
)
def test_a_fixer_can_take_the_fall(answer, alignment):
    club = employing("Fixer")
    club.do(lambda turn: outlaw(turn, club.a))
    club.answer(club.a, answer)
    assert (club.a.alignment, 6 in club.a.fighters) == (alignment, alignment is Alignment.OUTLAW)


@pytest.mark.parametrize(("credits", "left", "stays"), [(100, 80, True), (15, 15, False)])
def test_chems_on_credit_are_paid_for_or_cost_the_dealer(credits, left, stays):
    club = in_battle("Chem Dealer")
    club.a.credits, card = credits, f"BattleMenu-{the_battle(club).id}"
    club.answer(club.a, "Chems on credit", "Frenzon", ref=card)
    with pytest.raises(Refusal):
        club.answer(club.a, "Chems on credit", "Frenzon", ref=card)
    post = employing("Chem Dealer", club=Club())
    post.a.credits, post.a.memory.consigned = club.a.credits, club.a.memory.consigned
    post.run(post.a, PayForConsignments())
    post.default(post.a)
    assert ([item.name for item in club.a.stash], post.a.credits, 6 in post.a.fighters) == (["Frenzon"], left, stays)
    shop = at_the_post()
    shop.a.memory.shunned_by = post.a.memory.shunned_by
    assert ("Chem Dealer" in hirable(shop)) == stays


@pytest.mark.parametrize(
    ("answer", "credits", "recruits"),
    [("Not now", 120, 0), ("Settlement income", 160, 0), ("Settlement recruit", 120, 1)],
)
def test_a_useful_lie_about_a_boon(answer, credits, recruits):
    club = employing("Whisper Merchant")
    club.hold(club.a, "settlement")
    club.script("income", 2)
    club.script("recruits", 3, 1)
    club.run(club.a, CollectBoons())
    club.answer(club.a, answer)
    assert (club.a.credits, len(club.a.fighters) - 6) == (credits, recruits)
    assert club.a.fighters[6].services == (answer != "Not now")


@pytest.mark.parametrize(("answer", "credits", "services"), [("Pay 60", 440, [0]), ("Let them go", 500, [])])
def test_a_sixth_lie_raises_the_seek_roll_and_calls_in_the_debt(answer, credits, services):
    club = at_the_post()
    employ(club, "Whisper Merchant").services = 5
    club.script("cool", 1, 1)
    club.script("seek", 6, 2)
    club.answer(club.a, "Seek", "Roll")
    club.answer(club.a, "Tell a useful lie", "Confirm")
    club.answer(club.a, answer)
    assert (club.a.visit.seek_total, len(club.a.heat_due), club.a.credits) == (12, 1, credits)
    assert [one.services for one in club.a.fighters.values() if one.id == 6] == services
    assert "Tell a useful lie" not in [option.label for option in club.question(club.a).every_option()]


def test_a_useful_lie_about_a_scenario_rolled_on_a_d6():
    club = in_battle("Whisper Merchant")
    battle = the_battle(club)
    card = f"BattleMenu-{battle.id}"
    assert "Tell a useful lie" not in [option.label for option in club.question(club.a, ref=card).every_option()]
    battle.scenario_table, battle.scenario_roll = "underdog_scenarios", 2
    [lie] = club.question(club.a, "Tell a useful lie", ref=card).options
    club.answer(club.a, "Tell a useful lie", lie.label, ref=card)
    assert the_battle(club).scenario == club.scene().tables["underdog_scenarios"].row(6).name
    assert club.a.fighters[6].services == 1


def test_a_correction_turns_a_boast_round():
    club = in_battle("Propagandist")
    club.a.earned_reputation = 5
    club.script("boast", 3)
    club.answer(club.a, "Boast", "Confirm", ref=f"BattleMenu-{the_battle(club).id}")
    fight(club, club.a, "Ashes won")
    reopen(club)
    edit(club, "Change result", "Draw")
    confirm(club)
    plain = in_battle("Propagandist")
    plain.a.earned_reputation = 5
    fight(plain, plain.a, "Draw")
    assert club.a.earned_reputation == plain.a.earned_reputation


@pytest.mark.parametrize(
    ("kind", "speciality", "path", "item", "price"),
    [
        ("Scabber", "", ["Sell"], Item("Xenoculum", 80), 50),
        ("Underhive Trader", "Connected Trader", ["Sell", "Sell one for double"], Item("Boltgun", 55), 50),
        ("Underhive Trader", "Connected Trader", ["Sell", "Sell one for double"], Item("Boltgun", 55, paid=40), 40),
    ],
)
def test_selling_with_help(kind, speciality, path, item, price):
    club = employing(kind, speciality, at_the_post())
    club.a.stash = [item, Item("Axe", 10)]
    club.script("sale", 3)
    club.answer(club.a, *path, item.name)
    assert club.a.credits - 500 == price
    assert "double" not in [option.key for option in club.question(club.a, "Sell").options]
    assert ("D3 3" in club.told()) == (kind == "Scabber")
    assert [bargain.name for bargain in bargains(club.scene(), club.a)] == ["Savvy Trader"]


def test_a_useful_lie_about_the_size_of_a_crew():
    club = in_battle("Whisper Merchant")
    battle = the_battle(club)
    battle.scenario, card = "Downtown Dust-Up", f"BattleMenu-{battle.id}"
    club.script("crew size", 1, 2)
    club.do(lambda turn: roll_places(turn, battle))
    club.answer(club.a, "Tell a useful lie", "Crew: 2 more dealt", ref=card)
    assert [side.places.dealt for side in the_battle(club).sides] == [7, 6]
    assert "Tell a useful lie" not in [option.label for option in club.question(club.a, ref=card).every_option()]
