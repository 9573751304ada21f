"""What a player vouches for at the Trading Post is marked, priced or put to the Arbitrator."""

import pytest

from engine.model.fighter import Item, Rank
from engine.model.story import Audience
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.trade.buying import BuyItem
from tests.club import ARBITRATOR, Club
from tests.engine.rules.necromunda.trade.shopper import at_the_post, equip


def test_a_house_list_purchase_is_shown_beside_its_usual_terms():
    club = at_the_post()
    club.play(BuyItem("Xenoculum", 0, "House list"), club.a)
    assert "from the House list (listed at 80, Illegal (12))" in club.told(club.a)
    assert "House list" in club.a.headlines[-1]


def test_a_listed_hanger_on_hired_by_name_costs_their_price():
    club = at_the_post()
    club.answer(club.a, "Hire", "Hire by name", values=["Sawbones", "Rogue Doc", "0"])
    assert club.a.credits == 450


@pytest.mark.parametrize(("ruling", "asked"), [("Allow it", []), ("Refuse it", ["TrimRetinue"])])
def test_only_the_arbitrator_allows_too_many_hangers_on(ruling, asked):
    club = at_the_post()
    for name in ("Slopper", "Rogue Doc"):
        enlist(club.a, name, Rank.HANGER_ON, 20, name)
    club.answer(club.a, "Done")
    club.answer(club.a, "Ask the Arbitrator")
    club.answer(ARBITRATOR, ruling, values=["So be it."])
    assert club.asked(club.a) == asked


@pytest.mark.parametrize(("heat", "letters"), [(10, 0), (11, 1)])
def test_the_arbitrators_hear_of_credits_given_away_ahead_of_a_raid(heat, letters):
    club = Club()
    club.a.heat = heat
    club.answer(club.a, "Blades", values=["90", "", "", ""], ref="Offers-")
    posts = club.answer(club.b, "Accept").announcements
    assert sum(post.audience is Audience.ARBITRATORS for post in posts) == letters


def test_a_gang_with_no_roster_gets_its_cool_test():
    club = at_the_post()
    club.a.fighters = {}
    club.script("cool", 6, 6)
    club.script("seek", 1, 2, 3)
    club.answer(club.a, "Seek", "Roll")
    assert club.a.visit.seek_total == 6


def test_equipping_an_item_of_several_types_rolls_for_it_and_returns_to_the_post():
    club = at_the_post()
    club.a.stash = [Item("Xenoculum", 80)]
    club.script("xenoculum", 3)
    equip(club, "Boss", "Xenoculum")
    assert (club.a.leader.gear[0].name, club.asked(club.a)) == ("Xenoculum (Ghost Form)", ["TradingPost"])
