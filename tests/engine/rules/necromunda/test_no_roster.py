"""A gang need not give the bot its fighters, but it escapes no rule that way."""

import pytest

from engine.model.effects import Fighters, Lose, Subject
from engine.model.refusal import Refusal
from engine.rules.necromunda.tables.effects import ApplyEffects
from engine.rules.underhive.downtime.choice import ChooseDowntime
from engine.rules.underhive.raid import HeatCheck
from tests.club import Club
from tests.cycle import begin_cycle, club_with_land

DISEASE = 4


def bare(club=None):
    club = club or Club()
    club.a.fighters = {}
    return club


def notes(gang):
    return " ".join(note.text for note in gang.notes)


def test_a_raid_leaves_a_note_of_what_to_roll():
    club = bare()
    club.a.heat = 11
    club.do(HeatCheck().run)
    assert "D10 for each fighter" in notes(club.a)


def test_so_does_disease():
    club = bare(club_with_land())
    begin_cycle(club, event=DISEASE)
    assert ("D6 roll of 1" in notes(club.a), notes(club.b)) == (True, "")


@pytest.mark.parametrize("pick", ["each", "random", "chosen"])
def test_so_does_a_result_that_falls_on_fighters(pick):
    club = bare()
    club.run(club.a, ApplyEffects((Fighters(pick, (Lose(),)),), Subject("A grim price")))
    assert "A grim price" in notes(club.a)


def test_explore_says_how_to_add_a_roster():
    club = bare()
    club.run(club.a, ChooseDowntime())
    with pytest.raises(Refusal, match="/gang import"):
        club.answer(club.a, "Explore")
