"""One-use gear in a report, side effects, suppliers and cures."""

import pytest

from engine.model.fighter import Item
from engine.readers.text import read_text
from engine.rules.necromunda.trade.trading_post import TradingPost
from tests.cycle import agree, fill_in, open_battle, report
from tests.engine.rules.necromunda.trade.shopper import at_the_post, on_sale, price_paid
from tests.engine.rules.running.corrections.test_corrections import confirm, edit, reopen


def dosed(chem, **dice):
    """Gunner, who costs 100 with it, has taken a chem in a drawn battle."""
    club = open_battle()
    gunner = club.a.fighters[3]
    gunner.gear, gunner.profile = [Item(chem, 30)], {"T": 3, "Wil": 7, "BS": 4}
    for purpose, faces in dice.items():
        club.script("side effect 3" if purpose == "test" else purpose, *faces)
    battle = fill_in(club, club.a, "Draw", ticks=["used_up1"])
    report(club, club.a, values=[f"=Gunner's {chem}"])
    agree(club, club.a, battle)
    return club


@pytest.mark.parametrize(
    ("chem", "test", "injuries", "willpower"),
    [
        ("Kalma", [], [], 7),
        ("Filter Plugs", [], [], 7),
        ("Frenzon", [1], [], 7),
        ("Frenzon", [2], ["Addicted to Frenzon"], 7),
        ("Obscura", [3], [], 7),
        ("Obscura", [4], ["Addicted to Obscura"], 7),
        ("'Slaught", [4], ["Addicted to 'Slaught"], 7),
        ("Ghast", [3, 4], [], 7),
        ("Ghast", [3, 3], [], 8),
        ("Ghast", [6, 6], ["Insane from Ghast"], 7),
    ],
)
def test_a_dose_is_struck_off_and_has_its_side_effect(chem, test, injuries, willpower):
    gunner = dosed(chem, test=test).a.fighters[3]
    assert (gunner.gear, gunner.cost, gunner.injuries, gunner.profile["Wil"]) == ([], 70, injuries, willpower)


@pytest.mark.parametrize(
    ("slime", "d66", "left"),
    [((1, 1), (), None), ((3, 4), (), ("in Recovery", [])), ((6, 6), (6, 1, 4, 4), ("in Recovery", ["Eye Injury"]))],
)
def test_icrotic_slime_kills_lays_up_or_injures(slime, d66, left):
    gunner = dosed("Icrotic Slime", icrotic_slime=slime, injuries=d66).a.fighters.get(3)
    assert (gunner and (gunner.unfit, gunner.injuries)) == left


def test_a_correction_gives_back_the_dose_and_takes_away_the_habit():
    club = dosed("Frenzon", test=[6])
    reopen(club)
    edit(club, "More for Ashes", "Chems or gear used up", "Nothing")
    confirm(club)
    gunner = club.a.fighters[3]
    assert (gunner.gear, gunner.cost, gunner.injuries) == ([Item("Frenzon", 30)], 100, [])


def test_an_ammo_cache_and_a_chem_on_credit_leave_the_stash_and_a_correction_returns_them():
    club = open_battle()
    held = [Item("Ammo Cache", 60), Item("Kalma", 15)]
    club.a.stash, club.a.memory.consigned = [Item("Ammo Cache", 60), Item("Kalma", 15)], held[1:]
    battle = fill_in(club, club.a, "Draw", ticks=["used_up1"])
    report(club, club.a, values=["=Ammo Cache", "=Kid's Kalma"])
    agree(club, club.a, battle)
    assert club.a.stash == []
    reopen(club)
    edit(club, "More for Ashes", "Chems or gear used up", "Nothing")
    confirm(club)
    assert club.a.stash == held


@pytest.mark.parametrize(("face", "supplied"), [(1, False), (2, True)])
def test_a_chem_once_bought_needs_no_roll_until_the_supply_fails(face, supplied):
    club = at_the_post(sought=11)
    price_paid(club, "Spur")
    club.a.visit.seek_total = None
    club.script("supplier", face)
    assert price_paid(club, "Spur") == 35
    assert ("Spur" in on_sale(club)) == supplied


@pytest.mark.parametrize(
    ("chem", "credits", "after"),
    [("Frenzon", 100, (30, False, "")), ("Obscura", 60, (60, True, "")), ("'Slaught", 0, (0, False, "in Recovery"))],
)
def test_an_addiction_is_cured_for_a_fee_or_by_recovery_and_a_fee_is_rolled_once(chem, credits, after):
    club = at_the_post(credits=credits)
    club.a.leader.injuries = [f"Addicted to {chem}"]
    club.script("habit cure", 3, 4)
    club.answer(club.a, "Cure an addiction", f"Boss: Addicted to {chem}")
    assert (club.a.credits, bool(club.a.leader.injuries), club.a.leader.unfit) == after
    assert "habit" not in [option.key for option in club.question(club.a, ref=TradingPost.__name__).every_option()]


def test_an_addiction_typed_after_a_cost_is_read_as_an_injury():
    [boss] = read_text("Boss - Leader - 200 - Addicted to Frenzon").fighters
    assert (boss.injuries, boss.gear) == (["Addicted to Frenzon"], None)
