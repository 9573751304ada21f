from random import Random

import pytest

from engine.autoplay.regulars import Regulars
from engine.autoplay.simulation import Simulation
from engine.model.battle import Role
from engine.model.campaign import Actor
from engine.model.crew_rules import ANY, THE_ROUND, CrewRules
from engine.model.dice import parse
from engine.model.fighter import Item, Rank
from engine.model.gang import Person
from engine.model.refusal import Refusal
from engine.model.scenarios import Scenarios
from engine.model.tables import catalogue
from engine.rules.necromunda.battle.scenario import set_scenario
from engine.rules.necromunda.battle.stages import postpone
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.running.membership.seats import HandOver
from engine.transfer.public import public_game
from tests.club import ARBITRATOR
from tests.cycle import club_with_land, open_battle
from tests.tabletop import offered, play_to, public_card, screen, tap, the_battle

CREW = "CrewMenu-1"
ORDO = 10
FOR_ASHES = Actor(ARBITRATOR.user, ARBITRATOR.name, for_gang=1)


def playing(scenario, club=None, **how):
    """Each gang has fighters 1 to 5, costing 200, 150, 100, 80 and 40, and then 6 to 9 at 50 each."""
    club = club or big_club()
    open_battle(club, **how)
    club.do(lambda turn: set_scenario(turn, the_battle(club), scenario))
    return club


def big_club():
    club = club_with_land()
    for gang in (club.a, club.b):
        for number in range(6, 10):
            enlist(gang, f"{gang.name} {number}", Rank.GANGER, 50)
    return club


def muster(club, gang, *labels, values=None):
    return club.answer(gang, *labels, values=values, ref=CREW)


def crews(club):
    return [side.report.crew for side in the_battle(club).sides]


def secret(gang):
    return gang.secrets.crews[1].fighters


def test_every_scenario_has_a_crew_rule_whose_dice_can_be_rolled():
    rules = catalogue(CrewRules).scenarios
    assert set(rules) == {scenario.name for scenario in catalogue(Scenarios).scenarios}
    for rule in (crews.of(role) for crews in rules.values() for role in Role):
        assert rule.chosen or rule.dealt
        for amount in {rule.chosen, rule.dealt, rule.reinforcements and rule.reinforcements.count}:
            assert amount in (None, "", ANY, THE_ROUND) or parse(amount)


def test_crews_are_secret_until_both_are_in_and_then_give_values_and_tactics():
    club = playing("Showdown")
    muster(club, club.a, values=[1, 2, 4])
    assert "Boss, Champ and Grunt" in screen(club, club.a, ref=CREW)
    seen = [public_card(club), club.told(), screen(club, FOR_ASHES, ref=CREW), repr(public_game(club.game).battles)]
    assert not any("Grunt" in text for text in seen)
    assert (public_game(club.game).gangs[1].secrets.crews, crews(club)) == ({}, [None, None])
    assert not muster(club, club.a, "Pick again", values=[1, 2, 3]).public
    muster(club, club.b, values=[2, 3])
    assert (crews(club), club.a.secrets.crews) == ([[1, 2, 3], [2, 3]], {})
    assert "Crew value: 450\nRating" in public_card(club)
    assert "Crew value: 250\nExtra tactics: 2 cards" in public_card(club)


def test_a_crew_is_no_larger_than_its_limit_and_has_nobody_unfit():
    club = playing("Showdown")
    club.a.fighters[9].recovery_until = 2
    for wrong, why in (([1, 2, 3, 4, 5, 6], "at most 5"), ([9], "no longer on offer")):
        with pytest.raises(Refusal, match=why):
            muster(club, club.a, values=wrong)


def test_a_random_crew_is_one_tap_and_is_the_same_after_a_change_of_scenario_and_back():
    club = playing("Downtown Dust-Up")
    club.script("crew size", 1, gang=club.a)
    club.script("crew", 9, 1, 1, 1, 2)
    muster(club, club.a, "Draw my crew")
    assert secret(club.a) == [9, 1, 2, 3, 5]
    assert offered(club, club.a, ref=CREW) == ["Reveal it now"]
    drawn = []
    for name in ("Intelligence Gathering", "Downtown Dust-Up") * 2:
        club.do(lambda turn, name=name: set_scenario(turn, the_battle(club), name))
        muster(club, club.b, "Draw my crew")
        drawn.append(secret(club.b))
    assert (drawn[:2], club.a.secrets.crews) == (drawn[2:], {})


def test_a_hybrid_is_chosen_and_then_dealt_from_the_rest():
    club = playing("Border Dispute")
    club.script("crew size", 2, 3)
    muster(club, club.a, "Roll for numbers")
    with pytest.raises(Refusal, match="at least 2"):
        muster(club, club.a, values=[1])
    club.script("crew", 1, 1, 5)
    muster(club, club.a, values=[1, 3])
    assert secret(club.a) == [1, 3, 2, 4, 9]
    assert "Pick again" not in offered(club, club.a, ref=CREW)


@pytest.mark.parametrize(("dice", "size"), [((1, 2), 5), ((1, 3), 6), ((4, 4), 7), ((4, 5), 8), ((5, 6), 9)])
def test_one_roll_sizes_both_crews_in_forgotten_riches(dice, size):
    club = playing("Forgotten Riches")
    club.script("crew size", *dice)
    muster(club, club.b, "Roll for numbers")
    assert [club.question(gang, ref=CREW).entry.most for gang in (club.a, club.b)] == [size, size]


def test_hangers_on_fight_only_on_home_turf_on_1_to_3_or_by_their_own_rule():
    club = big_club()
    for gang in (club.a, club.b):
        for kind in ("Rogue Doc", "Ammo-jack", "Brute Handler"):
            enlist(gang, kind, Rank.HANGER_ON, 50, kind)
    playing("The Trap", club)
    assert "10 fit to fight" in public_card(club)
    assert [choice.label for choice in club.question(club.a, ref=CREW).entry.choices][9:] == ["Brute Handler"]
    club.script("hanger-on at home", 3, 4)
    muster(club, club.b, "Roll for numbers")
    assert club.question(club.b, ref=CREW).entry.most == 5
    muster(club, club.b, values=[1])
    assert secret(club.b) == [1, 10]


def test_beasts_and_hired_guns_come_on_top_and_count_towards_value():
    club = big_club()
    club.a.people = [Person("Local Figurehead", 1)]
    for owner, kind in ((1, "Cyber-mastiff"), (9, "Sheen Bird")):
        club.a.fighters[owner].gear.append(Item(kind))
        enlist(club.a, kind, Rank.BEAST, 100, kind)
    enlist(club.a, "Drifter", Rank.HIRED_GUN, 70)
    club.script("local figurehead", 2)
    playing("Showdown", club)
    club.answer(club.a, "Hire guns", "Bounty Hunter", values=["Vex", 220], ref="Fight")
    muster(club, club.a, values=[1, 2, 3, 4, 5])
    assert secret(club.a) == [1, 2, 3, 4, 5, 10, 12]
    assert f"Crew value: {570 + 100 + 70 + 220 + 2 * 30:,}" in screen(club, club.a, ref=CREW)
    muster(club, club.a, "Who comes on top", values=[])
    club.answer(club.a, "Hire guns", "Free Hive Scum", values=[0], ref="Fight")
    assert f"Crew value: {570 + 100 + 220}" in screen(club, club.a, ref=CREW)


def test_only_under_the_ordo_is_a_drawn_psyker_replaced():
    clubs = [playing("Shootout", event=event) for event in (None, ORDO)]
    for club in clubs:
        club.a.fighters[2].skills = ["Non-sanctioned Psyker"]
        club.script("crew size", 1, 1)
        club.script("crew", 1, 7)
        muster(club, club.a, "Roll for numbers")
        muster(club, club.a, values=[1])
    assert "Set a psyker aside" not in offered(clubs[0], clubs[0].a, ref=CREW)
    assert "You can set aside Champ" in screen(club, club.a, ref=CREW)
    assert not muster(club, club.a, "Set a psyker aside", "Champ").public
    muster(club, club.b, values=[1])
    assert crews(club)[0] == [1, 9]
    assert "Set aside: Champ" in public_card(club)


def test_reinforcements_join_the_report_and_can_be_taken_back():
    club = playing("Looters")
    club.script("crew size", 1)
    club.script("crew", 1, 1, 1, 1, 1)
    muster(club, club.b, "Draw my crew")
    muster(club, club.a, "Everyone")
    club.script("reinforcement", 4, 1, 1)
    club.script("placing", 2, 3, 6)
    play_to(club, club.a, 2)
    assert "Blades 9 arrives, and the enemy places them." in screen(club, club.a)
    play_to(club, club.a, 3)
    assert "Blades 6 arrives. " in screen(club, club.a)
    assert crews(club)[1] == [1, 2, 3, 4, 5, 9, 6, 7]
    tap(club, club.a, "Take back")
    assert crews(club)[1] == [1, 2, 3, 4, 5, 9]


def test_excused_sentries_are_not_dealt_but_come_once_the_alarm_is_raised():
    club = playing("Rescue Mission")
    muster(club, club.b, "Excuse some", values=[1, 2, 3, 4])
    muster(club, club.b, "Reveal it now", "Confirm")
    play_to(club, club.a, 2)
    assert sorted(crews(club)[1]) == [5, 6, 7, 8, 9]
    tap(club, club.a, "Alarm raised")
    club.script("reinforcements", 6)
    play_to(club, club.a, 3)
    assert sorted(crews(club)[1]) == list(range(1, 10))


def test_the_weaker_crew_draws_its_extra_cards_from_its_deck():
    club = playing("Showdown")
    club.b.secrets.tactics = [f"Card {number}" for number in range(12)]
    club.answer(club.b, "Draw two tactics", ref="Fight")
    first = club.b.secrets.hands[1]
    muster(club, club.a, values=[1, 5])
    muster(club, club.b, values=[6])
    muster(club, club.b, "Draw extra tactics")
    assert (club.b.secrets.hands[1][:2], len(set(club.b.secrets.hands[1]))) == (first, 3)


def test_a_gang_with_no_roster_gives_its_crews_value():
    club = playing("Showdown")
    club.b.fighters = {}
    muster(club, club.b, values=[300])
    muster(club, club.a, values=[1])
    assert "Crew value: 200\nExtra tactics: 1 card" in public_card(club)
    assert crews(club) == [[1], None]


@pytest.mark.parametrize("upset", ["postponement", "new player"])
def test_a_secret_crew_is_withdrawn(upset):
    club = playing("Showdown")
    muster(club, club.a, values=[1])
    if upset == "postponement":
        club.do(lambda turn: postpone(turn, the_battle(club)))
    else:
        club.play(HandOver("Ashes", 50, "Someone"))
    assert club.a.secrets.crews == {}
    assert "secret until" not in public_card(club)


def test_a_gang_cannot_force_a_re_roll_once_it_has_seen_its_crew():
    club = big_club()
    club.a.titles = ["Warmonger"]
    open_battle(club)
    assert "Force a re-roll" in offered(club, club.a, ref="Fight")
    muster(club, club.a, values=[1])
    assert "Force a re-roll" not in offered(club, club.a, ref="Fight")


@pytest.mark.parametrize(("typed", "name", "most"), [("Toll Bridge", "Toll Bridge", 9), ("the trap", "The Trap", 6)])
def test_a_free_choice_takes_any_name(typed, name, most):
    club = playing("Your Choice")
    club.answer(club.a, "Another scenario", values=[typed], ref="ChooseScenario")
    assert (the_battle(club).scenario, club.question(club.a, ref=CREW).entry.most) == (name, most)


def test_a_scripted_rival_answers_a_crew_with_its_own():
    club = playing("Showdown")
    rival = Regulars(Random(1))
    assert rival.next_move(club.scene(), [2]) is None
    muster(club, club.a, values=[1])
    club.play(rival.next_move(club.scene(), [2])[1], club.b)
    assert all(crews(club))


def test_scripted_players_field_crews():
    simulation = Simulation(gangs=4, seed=1)
    list(simulation.set_up())
    assert any(line.text.startswith("fields ") for outcome in simulation.play_until(3) for line in outcome.lines)
