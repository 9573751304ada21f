import pytest

from engine.model.fighter import Item, Rank
from engine.model.refusal import Refusal
from engine.rules.necromunda.gangs.fighters import enlist
from tests.engine.rules.necromunda.trade.shopper import at_the_post


@pytest.mark.parametrize(
    ("type", "who", "cost"),
    [
        ("Orlock", "Ganger", 45),
        ("Orlock", "Juve", 35),
        ("Orlock", "Brute Handler", 110),
        ("Goliath", "Brute Handler", 55),
        ("Orlock", "Underhive Trader", 50),
        ("Orlock", "Narker", 30),
        ("Orlock", "Slopper", 20),
        ("Orlock", "Dome-Runner", 20),
        ("Orlock", "Data Scrivener", 20),
        ("Orlock", "Rogue Doc", 50),
        ("Orlock", "Gang Lookout", 20),
    ],
)
def test_anyone_hires_at_the_listed_cost_whatever_is_on_sale(type, who, cost):
    for outlaw in (False, True):
        club = at_the_post(type=type, outlaw=outlaw, event="Caravan")
        club.answer(club.a, "Hire", who)
        assert (club.a.credits, club.a.fighters[6].cost, len(club.a.headlines)) == (500 - cost, cost, 1)


@pytest.mark.parametrize(
    ("type", "reputation", "cap"),
    [
        *(("Orlock", *case) for case in ((4, 1), (5, 2), (9, 2), (10, 3), (15, 4), (20, 5), (40, 5))),
        *(("Genestealer Cult", *case) for case in ((9, 1), (10, 2), (15, 3))),
    ],
)
def test_reputation_caps_hangers_on_and_brutes_together(type, reputation, cap):
    club = at_the_post(type=type)
    club.a.earned_reputation = reputation
    for _ in range(cap):
        club.answer(club.a, "Hire", "Hire by name", values=["Ogryn", "brute", "10"])
    with pytest.raises(Refusal, match=f"allows {cap}"):
        club.answer(club.a, "Hire", "Slopper")


def test_who_cannot_be_hired():
    club = at_the_post(type="Venators")
    club.a.earned_reputation = 20
    club.answer(club.a, "Hire", "Slopper")
    for who, reason in (("Slopper", "1 at most"), ("Heretek", "only Outlaw"), ("Juve", "no fighter called")):
        with pytest.raises(Refusal, match=reason):
            club.answer(club.a, "Hire", who)
    for rank, cost, reason in (
        ("Slopper", 20, "1 at most"),
        ("Leader", 20, "one Leader"),
        ("Hired gun", 20, "one battle"),
        ("Champion", 481, "has 480"),
        ("Champoin", 20, "Did you mean Champion"),
    ):
        with pytest.raises(Refusal, match=reason):
            club.answer(club.a, "Hire", "Hire by name", values=["Rook", rank, cost])
    assert len(club.a.fighters) == 6


def test_a_houses_own_word_gives_the_rank():
    club = at_the_post()
    club.answer(club.a, "Hire", "Hire by name", values=["Rook", "arms master", "145"])
    rook = club.a.fighters[6]
    assert (rook.name, rook.rank, rook.type, club.a.credits) == ("Rook", Rank.CHAMPION, "Arms Master", 355)


def test_a_retired_fighter_leaves_all_their_gear():
    club = at_the_post()
    club.a.fighters[3].gear = [Item("Mesh Armour", 15)]
    club.answer(club.a, "Retire", "Gunner", "Confirm")
    assert (club.a.stash, club.a.memory.departed[0].dead) == ([Item("Mesh Armour", 15)], False)


def test_a_gang_over_its_cap_is_asked_to_dismiss_but_no_default_does_it():
    def over_the_cap():
        club = at_the_post()
        for kind in ("Slopper", "Rogue Doc"):
            enlist(club.a, kind, Rank.HANGER_ON, 20, kind)
        club.answer(club.a, "Done")
        return club

    club = over_the_cap()
    club.answer(club.a, "Slopper", "Confirm")
    assert (len(club.a.fighters), club.asked(club.a)) == (6, [])
    club = over_the_cap()
    club.default(club.a)
    assert (len(club.a.fighters), len(club.a.headlines)) == (7, 1)


def test_the_receipt_offers_to_name_a_recruit_and_the_digest_uses_the_name():
    club = at_the_post()
    club.answer(club.a, "Hire", "Ganger")
    [link] = club.answer(club.a, "Hire", "Ganger").reply.links
    with pytest.raises(Refusal, match="already has a fighter called Boss"):
        club.answer(club.a, values=["Boss", ""], ref=link.ref)
    club.answer(club.a, values=["", "Nail"], ref=link.ref)
    assert club.a.headlines == ["Hired Nail.", "Hired New Ganger 2."]
    club.answer(club.a, "Hire", "Name your recruits", values=["Tick"])
    assert ([club.a.fighters[id].name for id in (6, 7)], club.asked(club.a)) == (["Nail", "Tick"], ["TradingPost"])


def test_everyone_for_hire_has_more_than_a_price():
    club = at_the_post()
    choices = club.question(club.a, "Hire").entry.choices
    assert [choice.label for choice in choices if choice.detail.endswith(" credits.") and len(choice.detail) < 15] == []
