from fractions import Fraction
from itertools import product

import pytest

from engine.model.fighter import Item, Rank
from engine.model.refusal import Refusal
from engine.rules.necromunda.gangs.fighters import enlist
from tests.engine.rules.necromunda.trade.shopper import at_the_post


def seek(club, cool, dice, *path):
    club.script("cool", *cool)
    club.script("seek", *dice)
    club.answer(club.a, "Seek", *path, "Roll")
    return club.a.visit.seek_total


@pytest.mark.parametrize(
    ("cool", "dice", "total", "heat"),
    [
        ((2, 2), (5, 6), 11, []),
        ((2, 2), (6, 6), 12, ["2"]),
        ((2, 3), (4, 4, 3), 11, []),
        ((2, 3), (4, 4, 4), 12, ["2"]),
    ],
)
def test_a_passed_cool_test_adds_a_die_and_twelve_draws_heat(cool, dice, total, heat):
    club = at_the_post()
    assert seek(club, cool, dice) == total
    assert ([charge.amount for charge in club.a.heat_due], club.a.heat) == (heat, 0)
    with pytest.raises(Refusal, match="this cycle's Seek"):
        club.answer(club.a, "Seek", "Roll")


def test_bonuses_count_once_each():
    club = at_the_post()
    club.a.earned_reputation = 29
    club.a.fighters[1].skills = club.a.fighters[2].skills = ["Savvy Trader"]
    club.a.fighters[1].gear = [Item("Exotic Furs")]
    for _ in range(2):
        enlist(club.a, "Trader", Rank.HANGER_ON, 50, "Underhive Trader")
    assert seek(club, (1, 1), (1, 1)) == 2 + 2 + 1 + 1 + 2


@pytest.mark.parametrize("state", [{"convalescing": True}, {"recovery_until": 2}, {"rank": Rank.GANGER}])
def test_no_test_without_a_fit_leader(state):
    club = at_the_post()
    for name, value in state.items():
        setattr(club.a.fighters[1], name, value)
    assert seek(club, (6, 6), (3, 4)) == 7


def test_cool_comes_from_the_gang_type_or_else_the_player():
    club = at_the_post(type="Goliath")
    club.a.leader.profile.clear()
    assert seek(club, (2, 2), (1, 1, 1)) == 3
    club = at_the_post(type="Outcasts")
    club.a.leader.profile.clear()
    assert seek(club, (3, 3), (1, 1), "7+") == 2
    assert club.a.leader.profile == {"Cl": 7}


def test_the_usual_cool_is_not_assumed_of_a_leader_who_has_changed():
    club = at_the_post()
    club.a.leader.profile, club.a.leader.injuries = {}, ["Humiliated"]
    assert club.question(club.a, "Seek").title == "What is Boss's Cool?"


@pytest.mark.parametrize(("answer", "dice", "total"), [("Re-roll", (1, 2, 3), 6), ("Let it stand", (1, 2), 3)])
def test_the_hive_boss_is_asked_before_re_rolling(answer, dice, total):
    club = at_the_post()
    club.a.titles = ["Hive Boss"]
    assert seek(club, (1, 1, 6, 6), dice) is None
    assert "3% as it stands, or 32% if" in club.question(club.a).lines[1]
    club.answer(club.a, answer)
    assert (club.a.visit.seek_total, club.asked(club.a)) == (total, ["TradingPost"])


def test_the_stated_risk_is_that_of_the_real_dice():
    def shopper():
        club = at_the_post()
        club.a.earned_reputation, club.a.leader.profile["Cl"] = 10, 7
        return club

    def noticed(cool, dice):
        club = shopper()
        seek(club, cool, dice)
        return bool(club.a.heat_due)

    faces = range(1, 7)
    passes = Fraction(sum(seek(shopper(), cool, (1, 1, 1)) == 4 for cool in product(faces, repeat=2)), 36)
    bold = Fraction(sum(noticed((6, 6), dice) for dice in product(faces, repeat=3)), 216)
    plain = Fraction(sum(noticed((1, 1), dice) for dice in product(faces, repeat=2)), 36)
    club = shopper()
    assert f"risk is {round(100 * (passes * bold + (1 - passes) * plain))}%" in club.question(club.a, "Seek").lines[2]


@pytest.mark.parametrize(("event", "warning"), [("Quiet Streets", "no Heat"), ("Adeptus Arbites Patrol", "4 Heat")])
def test_the_warning_follows_the_event(event, warning):
    club = at_the_post(event=event)
    assert warning in club.question(club.a, "Seek").lines[2]
