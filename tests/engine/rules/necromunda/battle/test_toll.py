import pytest

from tests.club import ARBITRATOR, text_of
from tests.cycle import club_with_land, open_battle


def with_a_crossing(holder, house="Orlock"):
    club = club_with_land(3)
    club.game.gangs[holder].type = house
    club.hold(club.game.gangs[holder], "toll_crossing")
    return open_battle(club)


def can_buy(club, gang):
    return "Buy Priority" in [option.label for option in club.question(gang, ref="Fight").every_option()]


def test_one_side_may_pay_the_holder_20_for_priority_and_a_void_battle_pays_it_back():
    club = with_a_crossing(3)
    had = club.c.credits
    club.answer(club.b, "Buy Priority", "Confirm", ref="Fight")
    assert (club.b.credits, club.c.credits - had, can_buy(club, club.a)) == (80, 20, False)
    assert "Has Priority in the first round" in text_of(club.question(club.a, "Briefing", ref="Fight").card())
    club.answer(ARBITRATOR, "Void", values=["Not played."], ref="BattleOverride-1")
    assert (club.b.credits, "is paid back" in club.told(club.c)) == (100, True)


@pytest.mark.parametrize(("holder", "house"), [(2, "Orlock"), (3, "Escher")])
def test_it_is_not_sold_against_its_holder_or_by_another_house(holder, house):
    club = with_a_crossing(holder, house)
    assert not can_buy(club, club.a)
