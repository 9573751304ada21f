"""Recovery and Convalescence do not stack, so correcting away one cause must leave what another gave."""

import pytest

from engine.model.effects import Condition, Subject
from engine.rules.necromunda.tables.conditions import put_in_condition
from engine.rules.underhive.raid import HeatCheck
from tests.cycle import open_battle
from tests.engine.rules.running.corrections.test_corrections import casualty
from tests.engine.rules.running.corrections.test_fighters_fates import retype_injury
from tests.soak.corrections import books

LESSON_LEARNED, OUT_COLD, EYE_INJURY, MULTIPLE_INJURIES = 11, 15, 44, 54


def hurt_in_battle(d66):
    club = open_battle()
    casualty(club, d66)
    return club


def hurt_in_a_raid(club):
    club.a.heat = 11
    club.script("raid alignment", 6)
    club.script("raid casualties", 2, 2, 1, 2, 2)
    club.script("raid wounds", 2)
    club.script("raid reputation", 1)
    club.do(lambda turn: turn.then(HeatCheck()))
    return club


def test_a_recovery_ends_when_its_only_cause_is_corrected_away():
    club = hurt_in_battle(EYE_INJURY)
    retype_injury(club, OUT_COLD)
    assert club.a.fighters[3].unfit == ""


@pytest.mark.parametrize("cured_between", [False, True])
def test_a_raids_recovery_outlasts_the_correction_of_a_battles(cured_between):
    club = hurt_in_battle(EYE_INJURY)
    if cured_between:
        club.a.fighters[3].recovery_until = 0
    before = books(hurt_in_a_raid(club).game)
    for d66 in (OUT_COLD, EYE_INJURY, OUT_COLD, EYE_INJURY):
        retype_injury(club, d66)
        assert club.a.fighters[3].recovery_until == club.game.cycle + 1
    assert books(club.game) == before


def test_a_raids_recovery_outlasts_one_that_a_correction_gave_and_took_back():
    club = hurt_in_battle(OUT_COLD)
    retype_injury(club, EYE_INJURY)
    retype_injury(hurt_in_a_raid(club), OUT_COLD)
    assert club.a.fighters[3].unfit == "in Recovery"


def test_two_injuries_from_one_battle_are_one_cause():
    club = open_battle()
    club.script("multiple injuries", 2)
    club.script("injuries", 4, 4, 4, 6)
    casualty(club, MULTIPLE_INJURIES)
    retype_injury(club, EYE_INJURY)
    assert club.a.fighters[3].unfit == "in Recovery"
    retype_injury(club, OUT_COLD)
    assert club.a.fighters[3].unfit == ""


@pytest.mark.parametrize("again", [False, True])
def test_a_convalescence_ends_only_with_its_last_cause(again):
    club = hurt_in_battle(LESSON_LEARNED)
    if again:
        effect = Condition(state="convalescence")
        club.do(lambda turn: put_in_condition(turn, club.a, club.a.fighters[3], effect, Subject()))
    retype_injury(club, OUT_COLD)
    assert club.a.fighters[3].convalescing is again


@pytest.mark.parametrize("raided", [False, True])
def test_a_recovery_that_was_stored_without_its_cause_is_taken_for_the_battles(raided):
    club = hurt_in_battle(EYE_INJURY)
    club.a.fighters[3].causes = {}
    retype_injury(hurt_in_a_raid(club) if raided else club, OUT_COLD)
    assert bool(club.a.fighters[3].unfit) is raided
