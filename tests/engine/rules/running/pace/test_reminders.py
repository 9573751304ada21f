import pytest

from engine.model.pace import DAY
from engine.model.story import Link
from tests.club import ARBITRATOR, text_of
from tests.cycle import begin_cycle, club_with_land, declare
from tests.time_passing import letters, wait


@pytest.fixture
def club():
    """Only Blades has yet to declare."""
    club = club_with_land()
    begin_cycle(club)
    declare(club, club.a, "Skirmish", "Blades")
    return club


def test_only_the_gang_that_holds_things_up_is_reminded_three_times_and_no_rival_hears(club):
    posted, told = len(club.posted()), club.told()
    wait(club, 2 * DAY - 1)
    assert not letters(club, club.b)
    wait(club, 100 * DAY)
    reminders = letters(club, club.b)
    assert len(reminders) == 3 and "last reminder" in text_of(reminders[-1])
    assert all("Declare your action" in text_of(card) and Link("My move") in card.links for card in reminders)
    assert not letters(club, club.a)
    assert (len(club.posted()), club.told()) == (posted, told)


@pytest.mark.parametrize(("pace", "in_five_days"), [("Every day", 3), ("Every 4 days", 1), ("Never", 0)])
def test_a_player_sets_the_pace(club, pace, in_five_days):
    club.answer(club.b, pace, ref="Reminders-")
    wait(club, 5 * DAY)
    assert len(letters(club, club.b)) == in_five_days


def test_reminders_begin_again_with_the_next_wait(club):
    wait(club, 30 * DAY)
    declare(club, club.b, "Develop", "Recover")
    wait(club, 2 * DAY)
    assert len(letters(club, club.b)) == 4 and "Your battle" in text_of(letters(club, club.b)[-1])


def test_the_arbitrators_are_reminded_for_a_gang_with_no_player(club):
    club.answer(ARBITRATOR, "Blades", "Free its seat", values=[""], ref="Players-")
    wait(club, 2 * DAY)
    assert "Blades: Declare your action" in text_of(letters(club, None)[0]) and not letters(club, club.b)
