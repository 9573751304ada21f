import pytest

from engine.model.fighter import Item
from engine.rules.necromunda.gangs.territories import remove_territory
from engine.rules.necromunda.trade.rarities import ReadOmens
from engine.rules.necromunda.trade.trading_post import TradingPost
from tests.club import Club
from tests.cycle import agree, fill_in, open_battle, report
from tests.engine.rules.running.corrections.test_corrections import confirm, edit, reopen


def trading(item):
    club = Club()
    club.a.stash = [Item(item, 40)]
    club.run(club.a, TradingPost())
    return club


def test_a_fuel_rod_makes_a_settlement_that_never_joins_the_deck():
    club = trading("Isotropic Fuel Rod")
    ruins = club.hold(club.a, "old_ruins")
    club.answer(club.a, "Use Isotropic Fuel Rod", "Old Ruins", "Confirm")
    assert (ruins.name, club.a.stash, club.reputation(club.a)) == ("Settlement", [], 2)
    club.do(lambda turn: remove_territory(turn, ruins))
    assert "settlement" not in club.game.deck


@pytest.mark.parametrize(("face", "left", "skill"), [(4, ["Eye Injury"], 5), (5, [], 4)])
def test_stinger_mould_mends_an_old_injury_on_a_five(face, left, skill):
    club = trading("Stinger Mould")
    club.a.leader.injuries, club.a.leader.profile["BS"] = ["Eye Injury"], 5
    club.script("remedy", face)
    club.answer(club.a, "Use Stinger Mould", "Boss: Eye Injury")
    assert (club.a.leader.injuries, club.a.leader.profile["BS"], club.a.stash) == (left, skill, [])


def test_a_carried_dose_cancels_a_battles_injury_but_not_a_death_and_corrections_follow():
    club = open_battle()
    club.a.fighters[3].gear = [Item("Stinger Mould", 75)]
    battle = fill_in(club, club.a, "Draw", {1: [3]})
    report(club, club.a, "Type injury dice", values=[61])
    agree(club, club.a, battle)
    club.answer(club.a, "Take Stinger Mould")
    for d66, expected in ((45, ("", [], 25)), (15, ("", [Item("Stinger Mould", 75)], 100)), (66, None)):
        reopen(club)
        edit(club, "Type injury dice", values=[d66])
        confirm(club)
        gunner = club.a.fighters.get(3)
        assert (gunner and (gunner.unfit, gunner.gear, gunner.cost)) == expected


def test_a_gold_plated_gun_betters_leadership_and_is_never_given_up():
    club = trading("Gold-plated Gun")
    club.a.leader.profile["Ld"] = 6
    club.answer(club.a, "Equip", "Boss", values=["=Gold-plated Gun"])
    assert club.a.leader.profile["Ld"] == 5
    assert club.question(club.a, "Equip", "Boss", "Return gear to the stash").entry.choices[0].barred


@pytest.mark.parametrize(
    ("appraisal", "test", "fetches"), [(1, (), 15), (3, (), 30), (5, (), 60), (6, (1, 1), 60), (6, (6, 6), 150)]
)
def test_a_mung_vase_has_a_rolled_price_and_sells_on_its_own_table(appraisal, test, fetches):
    club = trading("Axe")
    club.a.visit.seek_total = 12
    for purpose, faces in {"price": (2, 3), "appraisal": (appraisal,), "test": test, "sale": (3,)}.items():
        club.script(f"vase {purpose}", *faces)
    club.answer(club.a, "Ask the price of a Mung Vase")
    club.answer(club.a, "Buy the Mung Vase for 50")
    club.answer(club.a, "Sell the Mung Vase", "Confirm")
    assert club.a.credits == 100 - 50 + fetches
    assert not any("Vase" in option.label for option in club.question(club.a).every_option())


@pytest.mark.parametrize(("theft", "d66", "kept"), [(2, 15, True), (1, 15, False), (2, 66, False)])
def test_a_mung_vase_cuts_a_fee_and_is_lost_to_a_thief_or_with_the_leader(theft, d66, kept):
    club = open_battle()
    club.a.stash = [Item("Mung Vase", 50)]
    club.script("vase discount", 6)
    club.script("vase theft", theft)
    club.answer(club.a, "Hire guns", "Hive Scum", values=[0], ref="Fight")
    club.answer(club.a, "Hire guns", "Show the Mung Vase", ref="Fight")
    assert club.a.credits == 100 - 10
    battle = fill_in(club, club.a, "Draw", {1: [1]})
    report(club, club.a, "Type injury dice", values=[d66])
    agree(club, club.a, battle)
    assert bool(club.a.stash) == kept


def test_a_caryatid_comes_to_the_renowned_and_leaves_when_they_fall():
    club = Club()
    club.a.earned_reputation, club.a.visit.seek_total = 10, 15
    club.script("caryatid", 5, 5)
    club.run(club.a, ReadOmens())
    assert (club.reputation(club.a), club.a.leader.gear, len(club.a.fighters)) == (11, [Item("Caryatid")], 6)
    club.a.earned_reputation -= 2
    club.script("abandonment", 3)
    club.run(club.a, ReadOmens())
    assert (club.reputation(club.a), club.a.leader.gear, len(club.a.fighters)) == (9 - 1 - 2, [], 5)
