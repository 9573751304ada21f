import pytest

from engine.model.campaign import Actor
from engine.model.fighter import Captivity, Item
from engine.model.gang import Alignment
from engine.model.refusal import Refusal, Stale
from engine.model.story import Kind
from engine.views.prompts import prompt
from engine.views.waiting import awaited
from tests.club import ARBITRATOR, Club


def offer(club, to="Blades", pay="", give="", ask="", want=""):
    return club.answer(club.a, to, values=[pay, give, ask, want], ref="Offers-")


def test_a_deal_goes_both_ways_and_only_its_acceptance_is_public():
    club = Club()
    club.a.stash = [Item("Lasgun", 15, paid=8), Item("Lasgun", 15, 2)]
    club.b.stash = [Item("Shotgun (solid, scatter)", 30)]
    assert not offer(club, pay="30", give="lasgun x2", want="Shotgun (solid, scatter)").public
    assert awaited(club.scene()) == []
    club.answer(club.b, "Accept")
    assert (club.a.credits, club.a.stash) == (70, [Item("Lasgun", 15), Item("Shotgun (solid, scatter)", 30)])
    assert (club.b.credits, club.b.stash) == (130, [Item("Lasgun", 15, paid=8), Item("Lasgun", 15)])
    assert [card.kind for card in club.posted()] == [Kind.TRADE]


def test_an_offer_is_checked_again_on_acceptance():
    club = Club(3)
    offer(club, pay="80")
    offer(club, "Cinders", pay="80")
    club.answer(club.b, "Accept")
    with pytest.raises(Refusal, match="only 20 credits"):
        club.answer(club.c, "Accept")
    club.default(club.c)
    assert ([gang.credits for gang in (club.a, club.b, club.c)], club.asked(club.c)) == ([20, 180, 100], [])


def test_an_offer_can_wait_and_be_withdrawn():
    club = Club()
    offer(club, ask="10")
    club.answer(club.b, "Later")
    assert club.asked(club.b) == ["ConsiderOffer"]
    club.answer(club.a, "Withdraw 1", ref="Offers-")
    assert (club.asked(club.b), club.posted()) == ([], [])


def test_open_offers_are_bounded_and_never_doubled():
    club = Club()
    offer(club, pay="1")
    with pytest.raises(Refusal, match="already has that offer"):
        offer(club, pay="1")
    for credits in range(2, 6):
        offer(club, pay=credits)
    with pytest.raises(Refusal, match="5 offers open"):
        offer(club, pay="6")


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({}, "needs something"),
        ({"pay": "-5"}, "must be from 0"),
        ({"ask": "101"}, "only 100"),
        ({"give": "Lasgum"}, "Did you mean Lasgun"),
        ({"give": "2 Lasgun"}, "does not have"),
        ({"give": "Lasgun, Lasgun"}, "does not have"),
        ({"give": "Lasgun x0"}, "must be from 1"),
        ({"give": "Chrono-crystal"}, "can be traded"),
    ],
)
def test_bad_terms(terms, reason):
    club = Club()
    club.a.stash = [Item("Lasgun", 15), Item("Chrono-crystal", bound=True)]
    with pytest.raises(Refusal, match=reason):
        offer(club, **terms)


def test_a_captive_goes_home_at_any_time_but_to_others_only_after_the_rescue():
    club = Club(3)
    club.b.fighters[3].captivity = Captivity(1, 1)
    club.b.fighters[4].captivity = Captivity(1, 1, rescue_spent=True)
    with pytest.raises(Refusal, match="chance of a rescue"):
        offer(club, "Cinders", give="Gunner")
    offer(club, give="Gunner", ask="40")
    offer(club, "Cinders", give="Grunt")
    club.answer(club.b, "Accept")
    club.answer(club.c, "Accept")
    assert (club.a.credits, club.b.fighters[3].captivity, club.b.fighters[4].captivity.captor) == (140, None, 3)


def test_the_law_abiding_take_no_ransom_from_outlaws():
    club = Club()
    club.b.alignment, club.b.fighters[3].captivity = Alignment.OUTLAW, Captivity(1, 1)
    with pytest.raises(Refusal, match="cannot ransom"):
        offer(club, give="Gunner", ask="40")


def test_captives_who_share_a_name_are_told_apart_by_gang():
    club = Club(3)
    club.b.fighters[3].captivity, club.c.fighters[3].captivity = Captivity(1, 1), Captivity(1, 1)
    offer(club, give="Gunner of Blades")
    club.answer(club.b, "Accept")
    assert (club.b.fighters[3].captivity, club.c.fighters[3].captivity.captor) == (None, 1)


def acting_for(gang):
    return Actor(ARBITRATOR.user, ARBITRATOR.name, gang.id)


def test_an_arbitrator_who_acts_for_either_gang_finds_no_sign_of_an_offer():
    club = Club()
    offer(club, pay="37")
    [ref] = club.game.flow.decisions
    menu = club.question(acting_for(club.a), ref="Offers-")
    assert (len(menu.lines), menu.options) == (1, [])
    todo = prompt(club.scene(acting_for(club.b)))
    assert (todo.question.title, [link.label for link in todo.others]) == ("Nothing to decide", ["More…"])
    for named in (ref, "ConsiderOffer"):
        with pytest.raises(Stale):
            club.answer(acting_for(club.b), "Accept", ref=named)


def test_an_arbitrator_can_strike_a_whole_deal_for_two_players():
    club = Club()
    club.answer(acting_for(club.a), "Blades", values=[37, "", "", ""], ref="Offers-")
    club.answer(acting_for(club.b), "Accept")
    assert club.b.credits == 137


def test_freeing_a_seat_withdraws_its_offers_and_later_ones_go_to_the_arbitrator_unlogged():
    club = Club()
    offer(club, pay="37")
    club.answer(ARBITRATOR, "Blades", "Free its seat", values=[""], ref="Players-")
    assert club.asked(club.b) == []
    offer(club, pay="38")
    lines = club.answer(ARBITRATOR, "Decline").lines
    assert [line.text for line in lines if not line.secret] == ["answers a secret choice for Blades."]


@pytest.mark.parametrize(
    ("miner_for", "to", "allowed"), [(3, "Blades", True), (1, "Blades", False), (3, "Cinders", False)]
)
def test_only_a_mines_new_holder_can_ransom_its_workers_and_only_home(miner_for, to, allowed):
    club = Club(3)
    mine = club.hold(club.a, "mine_workings")
    club.b.fighters[3].captivity = Captivity(1, 1, rescue_spent=True, mine=mine.id, miner_for=miner_for)
    if allowed:
        offer(club, to, give="Gunner", ask="40")
        club.answer(club.b, "Accept")
        assert (club.b.fighters[3].captivity, club.a.credits) == (None, 140)
    else:
        with pytest.raises(Refusal, match="stays with the mine"):
            offer(club, to, give="Gunner", ask="40")
