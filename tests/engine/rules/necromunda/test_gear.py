"""What gear does to the books, and what becomes of it when its fighter is lost."""

import pytest

from engine.model.fighter import STATS, Item, Rank
from engine.model.gang import Alignment
from engine.model.refusal import Refusal
from engine.rules.necromunda.gangs.fighters import enlist, remove_fighter
from engine.rules.necromunda.trade.buying import BuyItem
from tests.club import Club
from tests.cycle import club_with_land, open_battle
from tests.engine.rules.necromunda.battle.test_casualties import changed, hurt
from tests.engine.rules.necromunda.post_battle.test_doc import visit
from tests.engine.rules.necromunda.roster_sync.sheets import take
from tests.engine.rules.necromunda.trade.shopper import at_the_post, equip, price_paid
from tests.engine.rules.running.corrections.test_corrections import casualty, confirm, edit, reopen


def carrying(*gear, fighter=3, club=None):
    club = club or club_with_land()
    club.a.fighters[fighter].gear = list(gear)
    return club


@pytest.mark.parametrize(
    ("bionic", "injury", "price", "stats"),
    [
        ("Aortic Supercharger", "Enfeebled", 65, {"T": 5}),
        ("Bionic Arm", "Hand Injury", 45, {"WS": 3}),
        ("Bionic Eye", "Eye Injury", 45, {"BS": 3}),
        ("Bionic Leg", "Hobbled", 25, {"M": 5}),
        ("Skeletal Enhancers", "Spinal Injury", 70, {"S": 5}),
        ("Improved Lobo Chip", "Humiliated", 45, {"Ld": 3, "Cl": 3}),
        ("Improved Cortex-cogitator", "Head Injury", 30, {"Int": 3, "Wil": 3}),
        ("Lobo Chip", "Humiliated", 20, {"Cl": 3}),
        ("Cortex-cogitator", "Head Injury", 15, {"Wil": 3}),
    ],
)
def test_a_bionic_mends_its_injury_once_and_is_never_given_up(bionic, injury, price, stats):
    club = at_the_post(sought=13)
    gunner = club.a.fighters[3]
    gunner.profile, gunner.injuries, gunner.recovery_until = dict.fromkeys(STATS, 4), [injury], 2
    club.play(BuyItem(bionic, fighter="Gunner"), club.a)
    if club.asked(club.a) == ["TuneBionic"]:
        club.answer(club.a, *stats)
    assert (changed(gunner), gunner.injuries, gunner.cost, gunner.recovery_until) == (stats, [], 100 + price, 2)
    with pytest.raises(Refusal, match="part of their body"):
        club.answer(club.a, "Equip", "Gunner", "Return gear to the stash", gunner.gear[0].name)
    with pytest.raises(Refusal, match="does not have"):
        club.play(BuyItem(bionic, fighter="Gunner"), club.a)


@pytest.mark.parametrize(
    ("hit", "damage", "stats", "injuries", "cost"),
    [(3, 1, {"Ld": 5, "Cl": 5}, 1, 100), (4, 2, {}, 0, 100), (4, 1, {"Ld": 5, "Cl": 6}, 2, 80)],
)
def test_a_bionic_may_take_a_fresh_injury_and_may_be_wrecked(hit, damage, stats, injuries, cost):
    club = carrying(Item("Lobo Chip (Cl)", 20))
    club.script("bionic hit", hit)
    club.script("bionic damage", damage)
    _, fighter = hurt(43, club=club)
    assert (changed(fighter), len(fighter.injuries), fighter.cost) == (stats, injuries, cost)


@pytest.mark.parametrize(("face", "captive", "cost"), [(2, True, 100), (3, False, 90)])
def test_a_skinblade_adds_two_to_an_escape_and_is_then_lost(face, captive, cost):
    club = carrying(Item("Skinblade", 10))
    club.script("escape", face)
    _, fighter = hurt(55, club=club)  # a draw is -1
    assert (bool(fighter.captivity), bool(fighter.gear), fighter.cost) == (captive, captive, cost)


@pytest.mark.parametrize(("carriers", "earned"), [((1, 2), 10), ((3,), 0), ((4,), 0)])
def test_one_cred_sniffer_pays_if_its_fighter_fought_and_was_left_standing(carriers, earned):
    club = club_with_land()
    for fighter in carriers:
        carrying(Item("Cred Sniffer", 35), fighter=fighter, club=club)
    club.script("battle income", 1, 2, 3, 4)
    hurt(15, club=club, details=[("Who fought", [1, 2])])
    assert club.a.credits == 100 + earned


def test_jewellery_rerolls_one_doc_fee_for_better_or_worse():
    club = visit(carrying(Item("Opulent Jewellery", 80), fighter=1, club=Club()), [3, 4], 1, 1, 1, 1)
    club.script("second doc fee", 3, 4)
    club.answer(club.a, "Re-roll a fee", "Gunner")
    assert [option.label for option in club.question(club.a).options] == ["Treat everyone (90 credits)", "Treat nobody"]


@pytest.mark.parametrize(
    ("dice", "item", "price", "caught"),
    [
        ((2, 2, 6), "Boltgun", 45, False),
        ((5, 5, 5), "Lasgun", 10, False),
        ((1, 1, 3), "Boltgun", 50, True),
        ((6, 1, 6), "Boltgun", 42, True),
    ],
)
def test_a_forged_seal_lowers_rarity_and_prices_until_it_is_found_out(dice, item, price, caught):
    club = carrying(Item("Forged Guilder Seal", 55), club=at_the_post(sought=6))
    club.answer(club.a, "Show the Forged Guilder Seal", "Confirm")
    club.script("forged seal", *dice)
    assert price_paid(club, item) == price
    assert (club.a.alignment is Alignment.OUTLAW, club.a.fighters[3].cost) == (caught, 45 if caught else 100)


def test_status_items_are_for_leaders_and_champions_and_furs_help_the_seek():
    club = at_the_post()
    club.a.stash = [Item("Exotic Furs", 50), Item("Axe", 10)]
    with pytest.raises(Refusal, match="Leader or Champion"):
        equip(club, "Kid", "Exotic Furs")
    equip(club, "Champ", "Exotic Furs", "Axe")
    club.script("cool", 1, 1)
    club.script("seek", 2, 3)
    club.answer(club.a, "Seek", "Roll")
    assert (club.a.visit.seek_total, club.a.fighters[2].cost) == (6, 210)


def lose(club, fighter, gear):
    club.do(lambda turn: remove_fighter(turn, club.a, club.a.fighters[fighter], "is killed", gear))
    return [item.name for item in club.a.stash]


@pytest.mark.parametrize(("gear", "armour"), [("salvaged", []), ("kept", ["Furnace plates"])])
def test_what_is_part_of_the_body_goes_with_it(gear, armour):
    body = ["Bionic Eye", "Lobo Chip (Cl)", "Ocular Cyberteknika (Alpha)", "Dermal hardening", "Warped Limbs"]
    club = carrying(*map(Item, [*body, "Furnace plates", "Lasgun", "Lucky Charm"]), club=Club())
    assert lose(club, 3, gear) == [*armour, "Lasgun", "Lucky Charm"]


def with_a_cat(club):
    cat = enlist(club.a, "Tibbles", Rank.BEAST, 120, "Phyrr Cat")
    cat.gear, cat.advances = [Item("Talons")], ["WS"]
    return carrying(Item("Phyrr cat"), Item("Axe", 10), fighter=2, club=club), cat


def test_a_dead_owners_beast_waits_unfit_until_a_leader_or_champion_takes_it():
    club, cat = with_a_cat(at_the_post())
    assert (lose(club, 2, "salvaged"), cat.unfit) == (["Axe"], "without an owner")
    assert club.question(club.a, "Equip", "Kid").options == []
    wealth = club.a.wealth
    club.answer(club.a, "Equip", "Boss", "Take a beast", "Tibbles")
    assert (cat.unfit, cat.advances, club.a.wealth) == ("", ["WS"], wealth)
    assert (lose(club, 1, "lost"), cat.id in club.a.fighters) == (["Axe"], False)


def test_a_dead_beast_leaves_its_owners_gear_and_nothing_to_salvage():
    club, cat = with_a_cat(Club())
    assert (lose(club, cat.id, "salvaged"), club.a.fighters[2].gear) == ([], [Item("Axe", 10)])


def test_an_import_that_retires_an_owner_keeps_the_beast_for_its_next():
    club, cat = with_a_cat(Club(cycle=2))
    club.a.sync.costed = True
    take(club, Champ="Champion,150,,Retired", Tibbles="Phyrr Cat,120")
    assert (club.a.fighters[cat.id].unfit, [item.name for item in club.a.stash]) == ("without an owner", ["Axe"])
    take(club, Champ="", Boss="Leader,200,,,Phyrr Cat", Tibbles="Phyrr Cat,120")
    assert club.a.fighters[cat.id].unfit == ""


@pytest.mark.parametrize(("first", "second", "unfit"), [(66, 15, ""), (15, 66, "without an owner")])
def test_a_beast_follows_a_correction_of_its_owners_fate(first, second, unfit):
    club, cat = with_a_cat(club_with_land())
    casualty(open_battle(club), first, fighter=2)
    for d66, expected in ((second, unfit), (first, "" if unfit else "without an owner")):
        reopen(club)
        edit(club, "Type injury dice", values=[d66])
        confirm(club)
        assert (club.a.fighters[cat.id].unfit, len(club.a.stash)) == (expected, int(bool(expected)))


def test_a_bionic_that_an_import_adds_mends_its_injury_too():
    club = Club(cycle=2)
    club.a.sync.costed = True
    take(club, Gunner="Ganger,100,,,Stub Gun")
    club.a.fighters[3].injuries, club.a.fighters[3].profile = ["Eye Injury"], {"BS": 5}
    take(club, Gunner='Ganger,145,,,"Stub Gun, Bionic eye"')
    assert (club.a.fighters[3].injuries, club.a.fighters[3].profile, club.a.sync.owed) == ([], {"BS": 4}, 45)
