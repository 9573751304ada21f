import pytest

from engine.model.fighter import Captivity
from engine.model.gang import Fortification, HeatCharge, Person
from engine.model.refusal import Refusal
from engine.model.story import Kind
from engine.rules.underhive.downtime.choice import ChooseDowntime, TakeDowntime, downtime_options
from tests.club import Club

KEYS = ["clock_in", "network", "explore", "fortify", "appeal", "lie_low", "recover"]


@pytest.mark.parametrize("bonus", [False, True])
def test_all_seven_are_offered_with_details_that_fit_a_menu(bonus):
    club = Club()
    club.a.fortification = Fortification.TRAPPED
    options = downtime_options(club.scene(), club.a, bonus=bonus)
    assert [option.key for option in options] == KEYS
    assert all(0 < len(option.detail) <= 100 and not option.barred for option in options)


@pytest.mark.parametrize("bonus", [False, True])
@pytest.mark.parametrize("action", KEYS)
def test_each_action_leaves_one_headline_and_only_explore_is_posted(action, bonus):
    club = Club()
    club.script("explore", 7)
    club.script("scavenge", 13)
    club.script("favours_orlock", 3, 4)
    club.run(club.a, TakeDowntime(action, bonus))
    while club.asked(club.a):
        club.default(club.a)
    assert len(club.a.headlines) == 1
    assert [card.kind for card in club.posted()] == ([Kind.EXPLORE] if action == "explore" else [])
    assert not club.game.flow.lanes


def test_the_action_taken_with_develop_cannot_be_taken_again():
    club = Club()
    club.run(club.a, TakeDowntime("lie_low", bonus=True), ChooseDowntime())
    with pytest.raises(Refusal, match="You took Lie Low with Develop"):
        club.answer(club.a, "Lie Low")
    club.answer(club.a, "Fortify")
    assert club.a.fortification is Fortification.FORTIFIED
    assert club.asked(club.a) == []


def test_an_absent_player_clocks_in_or_if_they_have_already_does_something_harmless():
    club = Club()
    club.script("clock in", 2)
    club.b.developed_with, club.b.heat = "clock_in", 5
    for gang in (club.a, club.b):
        club.run(gang, ChooseDowntime())
        club.default(gang)
    assert (club.a.credits, club.b.credits) == (150, 100)
    assert club.b.heat < 5


@pytest.mark.parametrize(
    ("bonus", "d3", "wages"), [(False, 1, 40), (False, 2, 50), (False, 3, 60), (True, 1, 70), (True, 3, 90)]
)
def test_clock_in(bonus, d3, wages):
    club = Club()
    club.script("clock in", d3)
    club.run(club.a, TakeDowntime("clock_in", bonus))
    assert club.a.credits == 100 + wages
    assert club.a.heat == 0
    assert club.a.heat_due == ([HeatCharge("Overtime Pay", "1")] if bonus else [])


@pytest.mark.parametrize(("heat", "d3", "left"), [(12, 2, 10), (5, 3, 2), (1, 3, 0)])
def test_lie_low_lowers_current_heat_and_is_not_doubled_by_the_arbites(heat, d3, left):
    club = Club()
    club.game.event = "Adeptus Arbites Patrol"
    club.a.heat, club.a.heat_due = heat, [HeatCharge("A hiver", "2")]
    club.script("lie low", d3)
    club.run(club.a, TakeDowntime("lie_low", bonus=False))
    assert (club.a.heat, len(club.a.heat_due), club.reputation(club.a)) == (left, 1, 1)


def test_no_witnesses_is_a_flat_three_and_d3_reputation():
    club = Club()
    club.a.heat = 11
    club.script("no witnesses", 2)
    club.run(club.a, TakeDowntime("lie_low", bonus=True))
    assert (club.a.heat, club.reputation(club.a)) == (8, 3)


@pytest.mark.parametrize(
    ("before", "bonus", "after"),
    [
        ("none", False, "fortified"),
        ("none", True, "trapped"),
        ("fortified", True, "trapped"),
        ("trapped", False, "trapped"),
    ],
)
def test_fortify_is_one_token_that_traps_improve(before, bonus, after):
    club = Club()
    club.a.fortification = Fortification(before)
    club.run(club.a, TakeDowntime("fortify", bonus))
    assert club.a.fortification == after


def laid_up(*fighters):
    club = Club()
    for number in fighters:
        club.a.fighters[number].recovery_until = 2
    return club


def recovering(gang):
    return [fighter.name for fighter in gang.fighters.values() if fighter.recovery_until]


def test_recover_asks_nothing_when_the_roll_covers_everyone():
    club = laid_up(1, 2)
    club.script("recover", 2)
    club.run(club.a, TakeDowntime("recover", bonus=False))
    assert (recovering(club.a), club.asked(club.a), club.a.inspired) == ([], [], False)


def test_recover_lets_the_player_choose_up_to_the_roll():
    club = laid_up(1, 2, 3)
    club.script("recover", 2)
    club.run(club.a, TakeDowntime("recover", bonus=True))
    with pytest.raises(Refusal, match="at most 2"):
        club.answer(club.a, values=[1, 2, 3])
    club.answer(club.a, values=[1, 3])
    assert (recovering(club.a), club.a.inspired) == (["Champ"], True)


def test_recover_cannot_help_a_captive_or_a_critical_injury():
    club = laid_up(1, 2, 3)
    club.a.fighters[1].critical, club.a.fighters[2].captivity = True, Captivity(2, 1)
    club.script("recover", 6)
    club.run(club.a, TakeDowntime("recover", bonus=False))
    assert recovering(club.a) == ["Boss", "Champ"]


def test_a_house_representative_does_not_make_quid_pro_quo_worth_it_in_quiet_streets():
    club = Club()
    club.game.event, club.a.people = "Quiet Streets", [Person("House Representative", 0)]
    menus = (downtime_options(club.scene(), club.a, bonus=bonus) for bonus in (False, True))
    assert [bool(option.barred) for menu in menus for option in menu if option.key == "network"] == [False, True]


def test_recover_counts_only_those_who_would_miss_a_battle():
    club = Club()
    club.a.fighters[3].recovery_until, club.a.fighters[4].recovery_until = 1, 2
    club.run(club.a, ChooseDowntime())
    assert "bring 1 fighter back" in club.question(club.a).option("=Recover").detail
