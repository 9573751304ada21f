from engine.rules.necromunda.post_battle.recovery import ChooseHealing
from engine.rules.running.pace.defaults import advance
from engine.views.prompts import prompt
from engine.views.waiting import wait_in_words
from tests.club_nights import meeting, skirmishes
from tests.cycle import begin_cycle, club_with_land, fill_in, open_battle, report


def test_a_wait_says_what_it_is_for():
    club = club_with_land()
    begin_cycle(club)
    assert wait_in_words(club.scene()) == "Waiting for Ashes and Blades to declare."
    club = open_battle()
    assert wait_in_words(club.scene()) == "Waiting for Ashes and Blades to fight."
    fill_in(club, club.a, "Ashes won")
    report(club, club.a, "Confirm and send")
    assert wait_in_words(club.scene()) == "Waiting for Blades to confirm a report."


def test_a_gang_is_not_said_to_hold_up_a_battle_that_waits_for_its_night():
    club = meeting(2, *skirmishes("Blades"))
    club.a.fighters[3].injuries = ["Hobbled"]
    club.run(club.a, ChooseHealing(3))
    assert wait_in_words(club.scene()).endswith("and for Thursday 21 January.")
    assert "to fight" not in wait_in_words(club.scene())


def test_only_its_player_is_told_which_default_was_taken():
    club = club_with_land()
    begin_cycle(club)
    club.do(lambda turn: advance(turn, club.a.id))
    assert "With no answer: The gang Develops with Recover." in [
        line.in_words for line in prompt(club.scene(club.a)).news
    ]
    assert "Recover" not in club.told()
