import pytest

from engine.model.fighter import Item
from engine.model.refusal import Refusal
from tests.engine.rules.necromunda.trade.shopper import at_the_post, equip, price_paid


@pytest.mark.parametrize(("face", "price"), [(1, 45), (4, 15), (5, 5), (6, 5)])
def test_a_sale_fetches_the_value_less_the_roll_and_at_least_five(face, price):
    club = at_the_post()
    club.a.stash = [Item("Boltgun", 55, 2)]
    club.script("sale", face)
    club.answer(club.a, "Sell", "Boltgun")
    assert (club.a.credits, club.a.stash) == (500 + price, [Item("Boltgun", 55)])
    assert club.a.headlines == [f"Sold Boltgun for {price} credits."]


def test_a_discount_makes_no_profit_even_by_way_of_a_fighter():
    club = at_the_post(event="Caravan")
    assert price_paid(club, "Lho Sticks") == 3
    equip(club, "Kid", "Lho Sticks")
    assert club.a.fighters[5].cost == 45
    club.answer(club.a, "Equip", "Kid", "Return gear to the stash", "Lho Sticks")
    club.answer(club.a, "Sell", "Lho Sticks")
    assert (club.a.credits, club.a.fighters[5].cost, club.a.stash) == (500, 40, [])


def test_of_two_alike_the_better_sale_is_made():
    club = at_the_post()
    club.a.stash = [Item("Boltgun", 55, paid=27), Item("Boltgun", 55)]
    club.script("sale", 1)
    club.answer(club.a, "Sell", "Boltgun")
    assert club.a.credits == 545


def test_what_cannot_be_sold_given_up_or_owned():
    club = at_the_post()
    club.a.stash = [Item("Chrono-crystal", bound=True), Item("Lasgun", 15), Item("Necromundan Giant Rat", 50)]
    wealth = club.a.wealth
    equip(club, "Kid", "Lasgun")
    equip(club, "Champ", "Chrono-crystal")
    club.answer(club.a, "Equip", "Champ", "Return gear to the stash", "Chrono-crystal")
    for path, reason in (
        (("Sell", "Chrono-crystal"), "cannot be sold"),
        (("Equip", "Kid", "Return gear to the stash", "Lasgun"), "never gives up"),
    ):
        with pytest.raises(Refusal, match=reason):
            club.answer(club.a, *path)
    with pytest.raises(Refusal, match="Leader or Champion"):
        equip(club, "Kid", "Necromundan Giant Rat")
    assert club.a.wealth == wealth


@pytest.mark.parametrize(
    ("face", "paid", "told"),
    [
        (1, None, "for 40 (50 less the roll)"),
        (6, None, "for 5 (50 less the roll, at least 5)"),
        (1, 20, "for 20 (50 less the roll, at most the 20 paid)"),
    ],
)
def test_a_sale_explains_its_price(face, paid, told):
    club = at_the_post()
    club.a.stash = [Item("Idol", 50, paid=paid)]
    club.script("sale", face)
    club.answer(club.a, "Sell", "Idol")
    assert f"Sold Idol {told}" in club.told()


def test_salvage_of_an_unknown_kind_can_be_struck_out():
    club = at_the_post()
    club.a.stash = [Item("Iron Lung", count=2)]
    club.answer(club.a, "Sell", "Strike an item out", "Iron Lung")
    assert (club.a.stash, club.a.credits) == ([Item("Iron Lung")], 500)
