import pytest

from engine.model.gang import Fortification
from engine.model.refusal import Refusal, Stale
from engine.rules.kernel.answers import Answer
from engine.rules.necromunda.battle.scenario import set_scenario
from engine.rules.necromunda.battle.tabletop import taps
from tests.club import ARBITRATOR
from tests.cycle import agree, club_with_land, fill_in, open_battle, report
from tests.tabletop import offered, play_to, public_card, screen, tap, the_battle, tracker

POWER_FAILURE, WRONG_PLACE = 3, 9


def test_both_players_share_one_count_and_a_double_tap_does_nothing():
    club = open_battle()
    club.answer(club.a, "Round tracker", "Start round 1", ref="Fight")
    button = club.question(club.b, ref=tracker(club)).option("=Next round").token
    club.play(Answer(tracker(club), (button,)), club.b)
    with pytest.raises(Stale):
        club.play(Answer(tracker(club), (button,)), club.a)
    assert "Round 2" in screen(club, club.a)
    assert "Round 2" in public_card(club)


def test_a_double_tap_takes_back_only_one():
    club = open_battle()
    play_to(club, club.a, 3)
    button = club.question(club.a, ref=tracker(club)).option("=Take back").token
    club.play(Answer(tracker(club), (button,)), club.a)
    with pytest.raises(Stale):
        club.play(Answer(tracker(club), (button,)), club.a)
    assert the_battle(club).tracker.round == 2


def test_an_onlooker_can_watch_but_not_tap():
    club = open_battle(club_with_land(3))
    play_to(club, club.a, 1)
    assert "Round 1" in screen(club, club.c)
    assert offered(club, club.c) == []
    with pytest.raises(Stale):
        club.play(Answer(tracker(club), ("next1",)), club.c)


@pytest.mark.parametrize(("face", "lights"), [(3, "Darkness"), (4, "Lights on")])
def test_power_failure_is_rolled_in_each_end_phase(face, lights):
    club = open_battle(event=POWER_FAILURE)
    club.script("lights", face)
    play_to(club, club.a, 1)
    assert club.dice.unused()
    play_to(club, club.a, 2)
    assert f"Power Failure: {lights}" in screen(club, club.b)


def test_rounds_that_are_taken_back_fall_as_before():
    club = open_battle(event=POWER_FAILURE)
    play_to(club, club.a, 9)
    first = [mark.lines for mark in the_battle(club).tracker.marks]
    assert len({line.roll for lines in first for line in lines}) > 1
    for _ in range(9):
        tap(club, club.b, "Take back")
    play_to(club, club.a, 9)
    assert [mark.lines for mark in the_battle(club).tracker.marks] == first


def test_casualties_are_offered_to_the_report_and_leave_it_when_taken_back():
    club = open_battle()
    play_to(club, club.a, 1)
    for fighter in ("Kid", "Grunt"):
        tap(club, club.b, "Out of Action", "Ashes", fighter)
    tap(club, club.b, "Take back")
    report(club, club.a, "Blades won")
    assert club.question(club.a, "Report result", ref="Fight").entry.fields[1].picked == ["g1f5"]


def test_the_tracker_closes_with_the_report():
    club = open_battle()
    agree(club, club.a, fill_in(club, club.a, "Draw"))
    with pytest.raises(Stale, match="only while a battle is being played"):
        tap(club, club.a, "Start round 1")


def test_the_tracker_is_bounded(monkeypatch):
    monkeypatch.setattr(taps, "MOST_MARKS", 3)
    club = open_battle()
    with pytest.raises(Refusal, match="3 entries at most"):
        play_to(club, club.a, 4)
    assert the_battle(club).tracker.round == 3


def trapped(real=(1, 2, 3, 4, 5, 6)):
    club = club_with_land()
    club.b.fortification = Fortification.TRAPPED
    open_battle(club, takeover=True)
    club.b.secrets.traps[the_battle(club).id] = list(real)
    play_to(club, club.a, 1)
    return club


@pytest.mark.parametrize(("face", "trap"), [(1, "Frag"), (3, "Frag"), (4, "Gas"), (5, "Gas"), (6, "Melta")])
def test_a_real_marker_fires_once(face, trap):
    club = trapped()
    club.script("traps", face)
    tap(club, club.a, "Trap marker", "Marker 2", "Confirm")
    assert f"Marker 2 is a {trap} Trap" in screen(club, club.a)
    assert "Marker 2" not in offered(club, club.a, "Trap marker")
    assert "Make it Frag" not in offered(club, club.a)
    assert ("Make it Frag" in offered(club, club.b)) == (trap != "Frag")


def test_the_fortifier_makes_a_trap_frag():
    club = trapped()
    club.script("traps", 6)
    tap(club, club.a, "Trap marker", "Marker 2", "Confirm")
    tap(club, club.b, "Make it Frag")
    assert "Marker 2 is a Frag Trap instead" in screen(club, club.a)
    assert "Make it Frag" not in offered(club, club.b)


def test_unsprung_markers_keep_their_secret():
    seen = []
    for real in ((1, 2, 3, 4, 5, 6), (6, 7, 8, 9, 10, 11)):
        club = trapped(real)
        tap(club, club.a, "Trap marker", "Marker 12", "Confirm")
        looks = [(screen(club, by), offered(club, by, "Trap marker")) for by in (club.a, ARBITRATOR)]
        seen.append((looks, public_card(club), club.told()))
    assert "Marker 12 is a decoy" in seen[0][1]
    assert seen[0] == seen[1]


def test_a_look_at_a_marker_cannot_be_taken_back_quietly():
    club = trapped()
    tap(club, club.a, "Trap marker", "Marker 3", "Confirm")
    tap(club, club.a, "Take back")
    assert "Looked at, then taken back: 3" in public_card(club)
    assert "Player 1 takes back a look at trap marker 3" in club.told()


def change_scenario(club, name):
    club.do(lambda turn: set_scenario(turn, the_battle(club), name))


def test_a_scenario_with_its_own_hivers_gets_no_more():
    club = club_with_land()
    club.script("hivers", 3)
    downtown = next(row for row in club.scene().tables["scenarios"].rows if row.name == "Downtown Dust-Up")
    open_battle(club, event=WRONG_PLACE, scenario=int(str(downtown.roll).split("-")[0]))
    assert "hivers wander" not in public_card(club) + club.told()
    change_scenario(club, "The Trap")
    assert "hivers wander" in public_card(club)


def test_hivers_leave_when_a_reroll_brings_a_scenario_with_its_own():
    club = club_with_land()
    club.script("hivers", 3)
    open_battle(club, event=WRONG_PLACE)
    change_scenario(club, "The Trap")
    assert public_card(club).count("hivers wander") == 1
    change_scenario(club, "Downtown Dust-Up")
    assert "hivers wander" not in public_card(club)
