import msgspec
import pytest

from engine.model.effects import Subject
from engine.model.refusal import Refusal
from engine.rules.necromunda.tables.effects import ApplyEffects
from engine.rules.underhive.people.pit_boss import DECK
from tests.club import Club


def table(cards="", gangs=2, credits=100):
    """The cards fall in order: two for the player, one for the dealer, and then whoever draws."""
    club, left = Club(gangs), list(DECK)
    club.a.credits = credits
    for rank in cards.split():
        position = next(position for position, card in enumerate(left) if card[:-1] == rank)
        club.script("blackjack", position + 1)
        del left[position]
    club.run(club.a, ApplyEffects(club.scene().tables["people"].named("Pit Boss").wrap_up, Subject("Pit Boss")))
    return club


@pytest.mark.parametrize(
    ("cards", "moves", "credits"),
    [
        pytest.param("K 9 10 8", ["Stand"], 140, id="the higher hand wins"),
        pytest.param("K 8 10 9", ["Stand"], 60, id="the lower hand loses"),
        pytest.param("K 8 10 8", ["Stand"], 100, id="a tie returns the stake"),
        pytest.param("K 6 2 6", ["Hit"], 60, id="a bust loses before the dealer plays"),
        pytest.param("K 2 10 6 J", ["Stand"], 140, id="the dealer hits 16 and busts"),
        pytest.param("K 8 10 7", ["Stand"], 140, id="the dealer stands on hard 17"),
        pytest.param("K 8 A 6 2", ["Stand"], 60, id="the dealer hits soft 17"),
        pytest.param("K 8 A 6 Q", ["Stand"], 140, id="soft 17 hardens to 17, and stands"),
        pytest.param("K 9 A 7", ["Stand"], 140, id="the dealer stands on soft 18"),
        pytest.param("A A 10 K 8 9", ["Hit", "Hit", "Stand"], 140, id="aces drop to one"),
        pytest.param("A K 10 9", [], 140, id="a natural pays evens, with no question"),
        pytest.param("A K 7 7 7", [], 140, id="a natural beats a drawn 21"),
        pytest.param("7 7 A 7 K", ["Hit"], 60, id="a drawn 21 loses to a natural"),
        pytest.param("A K A K", [], 100, id="two naturals tie"),
    ],
)
def test_a_hand_for_forty_credits(cards, moves, credits):
    club = table(cards)
    club.answer(club.a, values=[40])
    for move in moves:
        club.answer(club.a, move)
    assert (club.a.credits, club.b.credits, club.asked(club.a), club.dice.unused()) == (credits, 100, [], {})


def test_the_player_names_the_dealer_and_may_stake_from_one_credit_to_all():
    club = table("K 9 10 8", gangs=3)
    for stake in (0, 101):
        with pytest.raises(Refusal, match="from 1 to 100"):
            club.answer(club.a, "Cinders", values=[stake])
    club.answer(club.a, "Cinders", values=[100])
    club.default(club.a)
    assert club.a.headlines == ["Won 100 credits at blackjack, with Cinders dealing."]
    assert club.a.credits == 200


def test_only_cards_that_are_face_up_have_been_drawn_or_stored():
    club = table("K 5 9")
    club.answer(club.a, values=[10])
    stored = msgspec.json.encode(club.campaign).decode()
    assert {card for card in DECK if card in stored} == {"K♠", "5♠", "9♠"}
    assert len(club.history.rolls) == 3


def test_an_absent_player_walks_away_and_a_penniless_one_is_not_asked():
    club, penniless = table(), table(credits=0)
    club.default(club.a)
    assert (club.a.credits, club.asked(club.a), penniless.asked(penniless.a)) == (100, [], [])
