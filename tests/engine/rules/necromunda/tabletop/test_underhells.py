from collections import Counter

import pytest

from engine.model.fighter import Item
from engine.model.questions import typed
from engine.model.refusal import Refusal
from engine.model.trade import Ware
from engine.rules.necromunda.trade.stash import sell_question
from tests.club import Club
from tests.cycle import report
from tests.tabletop import VISITOR, offered, play_to, public_card, screen, stage_underhells, tap, the_battle


def below(round=0):
    club = Club(2)
    stage_underhells(club)
    play_to(club, club.a, round)
    return club


def build(club, *values, level="Level Two"):
    tap(club, club.a, "Build the Malstrain", level, values=values)


@pytest.mark.parametrize(
    ("phase", "mats"),
    [
        ("Entry", "both with their floors intact"),
        ("Exploration", "one intact and one collapsed"),
        ("Confrontation", "both on their collapsed"),
    ],
)
def test_the_hunting_ground(phase, mats):
    club = Club(2)
    stage_underhells(club, phase)
    assert mats in public_card(club)
    assert "Visibility: 6″, except for Spyrers and Genestealers" in public_card(club)


def test_gloom_wins_over_power_failure():
    club = Club(2)
    club.game.event = "Power Failure"
    stage_underhells(club)
    play_to(club, club.a, 2)
    assert "Power Failure" not in public_card(club)


def test_one_person_takes_the_malstrains_seat():
    club = below()
    tap(club, VISITOR, "Play the Malstrain")
    assert offered(club, club.b) == []
    tap(club, VISITOR, "Start round 1")
    assert "Report result" not in offered(club, VISITOR)


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ((11, 6, 0, 2, "D3"), "costs 12 MP"),
        ((11, 6, 6, 0, "D3"), "costs 12 MP"),
        ((11, 2, 3, 0, "D3"), "attached"),
        ((11, 0, 0, 1, "D3"), "at least one"),
        ((11, "lots", 0, 0, "D3"), "whole number"),
        ((11, 5, 0, 0, "a few"), "not a dice roll"),
    ],
)
def test_a_force_must_be_legal(values, why):
    with pytest.raises(Refusal, match=why):
        build(below(), *values)


@pytest.mark.parametrize(
    ("level", "most"),
    [("Level One", 1), ("First Descent", 1), ("Level Two", 3), ("Second Descent", 3), ("Level Three", 4)],
)
def test_each_level_limits_the_genestealers(level, most):
    club = below()
    with pytest.raises(Refusal, match="at most"):
        build(club, 30, 5, 0, most + 1, 1, level=level)
    build(club, 5 + 3 * most, 5, 0, most, 1, level=level)
    assert f"({5 + 3 * most} of {5 + 3 * most} MP)" in public_card(club)


@pytest.mark.parametrize(
    ("values", "why"), [((4, 0, 0), "has only"), ((3, 0, 0), "left in the deck"), ((2, 2, 2), "that many")]
)
def test_a_deployment_must_be_legal(values, why):
    club = below()
    build(club, 11, 3, 2, 2, 1)
    with pytest.raises(Refusal, match=why):
        tap(club, club.a, "Deploy the Malstrain", values=values)


def test_whatever_was_not_deployed_arrives_once_in_the_scenarios_numbers():
    club = below()
    build(club, 11, 6, 2, 1, "D3")
    tap(club, club.a, "Deploy the Malstrain", values=[3, 1, 0])
    club.script("reinforcements", 3, 3)
    play_to(club, club.a, 2)
    assert "1 card left" in screen(club, club.a)
    assert "Rebuild the Malstrain" not in offered(club, club.a)
    play_to(club, club.a, 4)
    assert "the deck is empty" in screen(club, club.a)
    arrived = Counter(name for mark in the_battle(club).tracker.marks for name in mark.names)
    assert arrived == {"Brood Scum": 2, "Brood Scum with Tyramite": 1, "Genestealer": 1}


def test_only_brood_scum_return_and_in_that_end_phase():
    club = below(1)
    tap(club, club.a, "Brood Scum down")
    for kind in ("Brood Scum", "Genestealer", "Tyramite"):
        tap(club, club.a, "Out of Action", "The Malstrain", kind)
    assert "Genestealer is Out Cold." in screen(club, club.a)
    play_to(club, club.a, 2)
    assert "Back for more: 2 × Brood Scum" in screen(club, club.a)
    play_to(club, club.a, 3)
    assert "Back for more" not in screen(club, club.a)


@pytest.mark.parametrize(("face", "fallen"), [(4, []), (3, ["g1f5"])])
def test_a_collapsed_section_is_an_initiative_test(face, fallen):
    club = below(1)
    club.script("collapsed section", face)
    tap(club, club.a, "Collapsed section", "Ashes", "Kid", "4+")
    report(club, club.a, "Ashes won")
    assert club.question(club.a, "Report result", ref="Fight").entry.fields[1].picked == fallen


def test_terror_is_a_nerve_test():
    club = below(1)
    club.script("terror", 3, 4)
    tap(club, club.a, "Terror test")
    assert "Cool 7+ or better holds. Anyone else is Broken" in screen(club, club.a)


def test_fleeing_is_an_intelligence_test_each():
    club = below(1)
    club.a.fighters[1].profile["Int"] = club.a.fighters[2].profile["Int"] = 7
    club.script("flee", 3, 4, 3, 3, 4, 5)
    tap(club, club.a, "Flee the battlefield", values=[1, 2, 3])
    for words in ("Boss gets away.", "Champ cannot find the way out.", "Gunner gets away with Intelligence 9+"):
        assert words in screen(club, club.a)


@pytest.mark.parametrize(("face", "fate"), [(2, "Kid is Out of Action"), (3, "Kid pulls through")])
def test_the_seriously_injured_succumb_on_one_or_two(face, fate):
    club = below(1)
    club.script("succumb", face)
    tap(club, club.a, "Fled while Seriously Injured", "Kid")
    assert fate in screen(club, club.a)


@pytest.mark.parametrize("price", [0, 40])
def test_crystals_reach_the_stash_and_nothing_counts_for_heat_or_titles(price):
    club = below(1)
    if price:
        club.game.wares["datacrystal"] = Ware("Data Crystal", price)
    for label in ("Harvest", "Harvest", "Harvest", "Take back"):
        tap(club, club.a, label)
    for label in ("The Malstrain won", "None of these", "Confirm and send"):
        report(club, club.a, label)
    assert [(item.name, item.count, item.value) for item in club.a.stash] == [("Data Crystal", 2, price)]
    assert the_battle(club).applied[1].stash == {"Data Crystal": 2}
    assert (club.a.battles_fought, club.a.heat_due, club.reputation(club.a)) == (0, [], 1)


def test_without_the_tracker_the_report_asks_for_the_crystals():
    club = below()
    report(club, club.a, "Ashes won"), report(club, club.a, "None of these")
    report(club, club.a, values=[4]), report(club, club.a, "Confirm and send")
    assert club.a.stash[0].count == 4


def test_a_force_is_deployed_before_the_first_round():
    club = below()
    build(club, 11, 6, 2, 1, "D3")
    with pytest.raises(Refusal, match="Deploy the Malstrain first"):
        tap(club, club.a, "Start round 1")
    with pytest.raises(Refusal, match="At least one"):
        tap(club, club.a, "Deploy the Malstrain", values=["", "", ""])
    tap(club, club.a, "Deploy the Malstrain", values=[4, 1, 0])
    play_to(club, club.a, 1)
    assert "3 cards left" in screen(club, club.a)


def sell_a_crystal(value):
    club = Club(2)
    club.a.stash = [Item("Data Crystal", value)]
    club.script("sale", 2)
    club.do(lambda turn: sell_question(turn, club.a).option(typed("Data Crystal")).do())
    return club.a.credits - 100


def test_a_data_crystal_sells_only_once_it_has_a_value():
    with pytest.raises(Refusal, match="worth nothing until the Arbitrator"):
        sell_a_crystal(0)
    assert sell_a_crystal(50) == 30
