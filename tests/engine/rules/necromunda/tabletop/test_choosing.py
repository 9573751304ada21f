import pytest

from engine.model.battle import BattleKind, Stage
from engine.rules.necromunda.battle.sides import new_battle
from engine.views.battles import battle_meant
from engine.views.tabletop import horror_meant, tracker_meant
from tests.club import ARBITRATOR, Club
from tests.tabletop import offered, screen


def with_battles(*pairings):
    club = Club(4)
    for gangs in pairings:
        new_battle(club.scene(), BattleKind.EXTRA, [club.game.gangs[gang] for gang in gangs]).stage = Stage.OPEN
    return club


@pytest.mark.parametrize("meant", [tracker_meant, horror_meant])
def test_the_battle_is_named_and_is_asked_for_when_it_could_be_another(meant):
    club = with_battles((1, 2), (1, 3))
    assert "Ashes v Cinders" in screen(club, club.c, ref=meant(club.scene(club.c)))
    for by in (club.a, club.d, ARBITRATOR):
        ref = meant(club.scene(by))
        assert offered(club, by, ref=ref) == ["Ashes v Blades", "Ashes v Cinders"]
        assert "Ashes v Cinders" in screen(club, by, "Ashes v Cinders", ref=ref)


def test_taps_reach_the_battle_that_was_picked():
    club = with_battles((1, 2), (1, 3))
    club.answer(club.a, "Ashes v Cinders", "Start round 1", ref=tracker_meant(club.scene(club.a)))
    ref = club.answer(ARBITRATOR, "Ashes v Blades", "Roll one", ref=horror_meant(club.scene())).show
    assert "The Horror in Ashes v Blades" in screen(club, ARBITRATOR, ref=ref)
    assert [(each.tracker.round, bool(each.horror)) for each in club.game.battles.values()] == [(0, True), (1, False)]


@pytest.mark.parametrize(
    ("name", "number"), [("ashes v blades", 3), ("Blades vs Ashes", 2), ("Cinders", 1), ("battle 1", 1), ("2", 2)]
)
def test_an_exact_name_beats_a_longer_one(name, number):
    assert battle_meant(with_battles((1, 2, 3), (2, 1), (1, 2)).scene(), name).id == number


def test_of_two_battles_with_one_name_the_tracker_takes_the_one_in_play():
    club = with_battles((1, 2), (1, 2))
    club.game.battles[1].stage = Stage.REPORTED
    assert tracker_meant(club.scene(club.a), "Ashes v Blades") == "RoundTracker-2"
