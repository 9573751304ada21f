import pytest

from engine.model.campaign import Actor
from engine.model.game import Phase
from engine.model.gang import Alignment
from engine.model.refusal import Refusal
from engine.rules.necromunda.gangs.founding import found_gang
from engine.rules.necromunda.gangs.holdings import held_by
from engine.rules.underhive.setup.moving_in import MoveIn
from engine.views.board import board
from tests.club import ARBITRATOR, Club, text_of


@pytest.fixture
def club():
    club = Club(2, cycle=0, phase=Phase.SETUP)
    club.play(MoveIn(7))
    return club


def land(club, gang):
    return [territory.name for territory in held_by(club.scene(), gang)]


def test_a_club_copies_in_what_it_has_and_plays_on_from_its_cycle(club):
    assert "Moving in" in text_of(board(club.scene())) and not club.asked(club.a)
    club.answer(ARBITRATOR, "Ashes", values=["old ruins, Drinking Hole\nSlag Furnace", 340, 12, 4, 5])
    club.answer(ARBITRATOR, "People and titles", "Ashes", "People of Interest", "Give Pit Boss", values=[""])
    a = club.a
    assert (a.credits, club.reputation(a), a.heat, a.battles_fought) == (340, 12, 4, 5)
    club.answer(ARBITRATOR, "Play cycle 7", "Confirm")
    assert (club.game.cycle, club.game.phase) == (7, Phase.DECLARATIONS)
    assert land(club, a) == ["Ashes HQ", "Old Ruins", "Drinking Hole", "Slag Furnace"]
    assert [person.name for person in a.people] == ["Pit Boss"]
    assert land(club, club.b) == ["Blades HQ"] and "old_ruins" not in club.game.deck
    assert club.game.map.places.keys() == club.game.territories.keys()


def test_the_form_can_be_sent_again_to_put_a_slip_right(club):
    club.answer(ARBITRATOR, "Ashes", values=["Old Ruins, Drinking Hole", 340, 12, 4, 5])
    club.answer(ARBITRATOR, "Ashes", values=["Old Ruins", 34, 2, 0, 5])
    assert land(club, club.a) == ["Ashes HQ", "Old Ruins"] and "drinking_hole" in club.game.deck
    assert (club.a.credits, club.reputation(club.a), club.a.heat) == (34, 2, 0)


def test_a_misspelt_territory_is_refused_with_a_suggestion(club):
    with pytest.raises(Refusal, match="Did you mean Old Ruins"):
        club.answer(ARBITRATOR, "Ashes", values=["Old Runs", 0, 1, 0, 0])


def test_a_gang_founded_meanwhile_moves_in_with_the_rest(club):
    club.do(lambda turn: found_gang(turn, "Slow", "Escher", Alignment.OUTLAW, 50), Actor(50, "Sam"))
    club.answer(ARBITRATOR, "Slow", values=["Old Ruins", 0, 1, 0, 0])
    club.answer(ARBITRATOR, "Play cycle 7", "Confirm")
    assert sorted(land(club, club.c)) == ["Old Ruins", "Slow HQ"] and "Declare" in club.asked(club.c)


def test_a_campaign_that_has_started_cannot_move_in(club):
    with pytest.raises(Refusal, match="already started"):
        club.play(MoveIn(2))
