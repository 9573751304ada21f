from engine.model.gang import HeatCharge
from engine.model.story import Kind
from engine.rules.underhive.heat import charge_heat
from tests.club import text_of
from tests.cycle import advance, begin_cycle, club_with_land

ARBITES, QUIET_STREETS = 2, 6


def roll(club, *faces_by_gang):
    for gang, faces in zip(club.game.gangs.values(), faces_by_gang, strict=True):
        club.script("initiative", *faces, gang=gang)
    begin_cycle(club, scripted_order=False)
    return club.game.order


def finish_cycle(club):
    cycle = club.game.cycle
    while club.game.cycle == cycle:
        advance(club)


def test_highest_goes_first():
    assert roll(club_with_land(3), (1, 2), (6, 5), (3, 4)) == [2, 3, 1]


def test_only_those_tied_roll_again_and_only_among_themselves():
    club = club_with_land(4)
    assert roll(club, (3, 3, 2, 2, 1, 1), (2, 4, 1, 3, 6, 6), (4, 4), (2, 3)) == [3, 2, 1, 4]
    assert not club.dice.unused()
    assert "2D6 2+4 = 6, then 2D6 1+3 = 4, then 2D6 6+6 = 12" in text_of(club.details(club.posted(Kind.EVENT)[0]))


def test_the_renowned_gang_goes_behind_even_a_natural_two():
    club = club_with_land()
    club.a.titles = ["Renowned"]
    assert roll(club, (), (1, 1)) == [2, 1]


def test_deeds_are_billed_with_a_die_each_and_one_for_every_full_five_reputation():
    club = club_with_land()
    club.a.heat_due = [HeatCharge("Illegal gear", "2D3"), HeatCharge("Overtime", "1")]
    club.a.earned_reputation, club.b.earned_reputation = 13, 3  # each HQ adds 1
    club.script("heat bill", 3, 2)
    begin_cycle(club)
    assert (club.a.heat, club.a.heat_due, club.b.heat) == (3 + 2 + 1 + 2, [], 0)


def bill_after(event):
    club = club_with_land()
    club.a.earned_reputation = 9
    begin_cycle(club, event=event)
    first_bill = club.a.heat
    club.do(lambda turn: charge_heat(turn, club.a, 2, "Killed a bystander"))
    club.a.event_vote = club.b.event_vote = False
    finish_cycle(club)
    return first_bill, club.a.heat


def test_arbites_double_the_bill_for_their_own_cycle_and_not_the_one_before():
    assert bill_after(ARBITES) == (2, (2 + 2) * 2)


def test_quiet_streets_leave_billed_heat_and_generate_none():
    assert bill_after(QUIET_STREETS) == (2, 0)
