import pytest

from engine.model.campaign import Actor
from engine.model.game import Phase
from engine.views.help import help_card
from tests.club import Club, text_of
from tests.dominion import FOREIGN_WORDS, dominion_club

BY_PHASE = {
    Phase.SETUP: "/gang import",
    Phase.DRAFT: "pick a territory",
    Phase.DECLARATIONS: "/declare",
    Phase.ACTIONS: "/battle report",
    Phase.DOWNTIME: "/downtime",
    Phase.ENDED: "is over",
}
IN_DOMINION = {
    Phase.CHALLENGES: ["/challenge"],
    Phase.BATTLES: ["/challenge", "/battle report", "/trade"],
    Phase.CLOSING: ["/trade"],
    Phase.RESPITE: ["/trade"],
}


@pytest.mark.parametrize("phase", BY_PHASE)
def test_a_player_hears_only_of_this_phase(phase):
    club = Club(phase=phase)
    text = text_of(help_card(club.scene(club.a)))
    assert [each for each, words in BY_PHASE.items() if words in text] == [phase]
    assert "/table" in text and "/arbitrator" not in text


@pytest.mark.parametrize("phase", [each for each in Phase if each not in BY_PHASE])
def test_a_dominion_player_hears_only_of_this_phase(phase):
    club = dominion_club(cycle=1)
    club.game.phase = phase
    text = text_of(help_card(club.scene(club.a)))
    assert [words for words in IN_DOMINION[Phase.BATTLES] if words in text] == IN_DOMINION[phase]
    assert "/downtime" not in text and not FOREIGN_WORDS.search(text)


def test_a_stranger_is_told_how_to_join():
    club = Club()
    assert "/gang claim" not in text_of(help_card(club.scene(Actor(50, "Stranger"))))
    del club.campaign.seats[2]
    text = text_of(help_card(club.scene(Actor(50, "Stranger"))))
    assert "/gang found" in text and "/gang claim" in text and "/downtime" not in text


@pytest.mark.parametrize(
    ("phase", "command"),
    [(Phase.SETUP, "/campaign start"), (Phase.ACTIONS, "/arbitrator advance"), (Phase.ENDED, "/campaign export")],
)
def test_the_arbitrator_is_told_how_to_move_things_on(phase, command):
    assert command in text_of(help_card(Club(phase=phase).scene()))
