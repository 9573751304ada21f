"""Taps that are regretted, skipped or left half said."""

import pytest

from engine.model.refusal import Refusal
from engine.rules.necromunda.battle.tabletop.one_off.starting import read_sides
from engine.views.prompts import prompt
from tests.club import ARBITRATOR, Club
from tests.cycle import agree, fill_in, open_battle
from tests.engine.rules.running.corrections.test_corrections import confirm, edit, reopen
from tests.tabletop import (
    HOST,
    offered,
    one_off_games,
    play_to,
    public_card,
    rate,
    screen,
    stage_gateway,
    stage_underhells,
    tap,
    the_battle,
)


def at_the_gate():
    club = Club(2)
    rate(club.a, 2000)
    stage_gateway(club)
    play_to(club, club.a, 4)
    return club


def test_a_surprise_played_without_the_tracker_is_rewarded_by_a_correction():
    club = open_battle()
    club.answer(ARBITRATOR, "Roll a surprise", ref="HorrorMenu-1")
    agree(club, club.a, fill_in(club, club.a, "Draw"))
    xp, reputation = club.a.leader.xp, club.reputation(club.a)
    reopen(club)
    assert "Wounded the Horror" in offered(
        club, ARBITRATOR, "Edit the report", "More for Ashes", ref=prompt(club.scene()).ref
    )
    edit(club, "More for Ashes", "Killed the Horror", "Boss")
    confirm(club)
    assert club.a.leader.xp > xp and club.reputation(club.a) > reputation


@pytest.mark.parametrize("line", ["Rats 1450cr", "Rats, 1,450 credits", "Rats - 1450", "Rats (1450¢)", "Rats – 1450"])
def test_a_rating_may_have_a_dash_or_a_unit(line):
    assert [(side.name, side.rating) for side in read_sides(f"{line}\nUnit-7", 2)] == [("Rats", 1450), ("Unit-7", 0)]


def test_a_test_that_is_taken_back_stays_in_the_log():
    club = at_the_gate()
    club.script("gate escape", 6, 5)
    tap(club, club.a, "Escape roll", "Kid", "1")
    roll = the_battle(club).tracker.marks[-1].lines[0].roll
    tap(club, club.a, "Take back")
    assert f"takes back a roll: Kid {roll}" in club.told()


def test_once_play_has_begun_only_an_arbitrator_removes_an_agreed_horror():
    club = open_battle()
    club.answer(club.a, "Roll one", ref="HorrorMenu-1")
    club.answer(club.b, "Agree", ref="HorrorMenu-1")
    play_to(club, club.a, 1)
    tap(club, club.a, "Take back")
    with pytest.raises(Refusal):
        club.answer(club.a, "Leave it out", ref="HorrorMenu-1")
    club.answer(ARBITRATOR, "Leave it out", ref="HorrorMenu-1")
    assert the_battle(club).horror is None


def test_one_who_gets_away_can_only_succumb():
    club = Club()
    stage_underhells(club)
    club.a.fighters[5].profile["Int"] = 8
    play_to(club, club.a, 1)
    club.script("flee", 4, 4)
    tap(club, club.a, "Flee the battlefield", values=[5])
    assert "Kid" not in offered(club, club.a, "Out of Action", "Ashes")
    assert "Kid" in offered(club, club.a, "Fled while Seriously Injured")


def test_a_one_off_injury_can_be_named_and_is_never_capture_in_the_underhells():
    club = one_off_games()
    club.answer(HOST, "The Underhells", "Entry", values=["Rats"], ref="OneOffGames-")
    play_to(club, HOST, 1)
    club.script("injuries", 5, 6)
    tap(club, HOST, "Out of Action", "Rats")
    tap(club, HOST, "Name the injured", "One of Rats: Convalescence", values=["Vex"])
    for label in ("Rats won", "None", "Confirm the end"):
        tap(club, HOST, "Finish game", label)
    assert "Vex, in round 1: Convalescence" in public_card(club)


@pytest.mark.parametrize("label", ["Give up the seat", "Free the Malstrain's seat"])
def test_the_malstrains_seat_can_be_vacated(label):
    club = Club(3)
    stage_underhells(club)
    tap(club, club.b, "Play the Malstrain")
    tap(club, ARBITRATOR if label.startswith("Free") else club.b, label)
    assert "Play the Malstrain" in offered(club, club.c)


def test_attackers_who_are_all_out_of_action_are_gone():
    club = at_the_gate()
    for name in ("Boss", "Champ", "Gunner", "Grunt", "Kid"):
        assert club.question(club.a, ref="RoundTracker-1").option("=Next round").do
        tap(club, club.b, "Out of Action", "Blades", name)
    assert "The attackers are gone" in screen(club, club.a, "Next round")
