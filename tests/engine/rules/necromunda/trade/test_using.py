import pytest

from engine.model.fighter import Item
from engine.rules.necromunda.gangs.territories import remove_territory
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
