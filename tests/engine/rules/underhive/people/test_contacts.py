import pytest

from engine.model.bends import Bend
from engine.model.gang import HeatCharge, Person
from engine.rules.necromunda.gangs.influences import bend_value
from engine.rules.necromunda.tables.rolling import roll_row
from engine.rules.underhive.people.contacts import CheckPeople, lose_person
from tests.club import Club


def knowing(*names, since=0):
    club = Club()
    club.a.people = [Person(name, since) for name in names]
    return club


@pytest.mark.parametrize(
    ("d6", "reputation", "stays"),
    [(1, 4, False), (2, 4, False), (3, 6, False), (4, 6, False), (5, 5, True), (6, 5, True)],
)
def test_the_check(d6, reputation, stays):
    club = knowing("Pit Boss")
    club.a.earned_reputation = 5
    club.script("people_check", d6)
    club.run(club.a, CheckPeople())
    assert (club.reputation(club.a), bool(club.a.people), club.a.heat) == (reputation, stays, 0)
    assert [charge.amount for charge in club.a.heat_due] == ([] if stays else ["1"])


def test_gains_come_before_losses_and_reputation_stops_at_one():
    club = knowing("Pit Boss", "Blabbermouth", "Ratling Scout")
    club.script("people_check", 1, 2, 3)
    club.run(club.a, CheckPeople())
    assert (club.reputation(club.a), club.a.people, len(club.a.heat_due)) == (1, [], 3)


@pytest.mark.parametrize(("grace", "since", "stays"), [(False, 1, False), (True, 1, True), (True, 0, False)])
def test_a_newcomer_is_checked_at_once_unless_the_campaign_gives_grace(grace, since, stays):
    club = knowing("Pit Boss", since=since)
    club.game.settings.people_skip_first_check = grace
    club.script("people_check", 1)
    club.run(club.a, CheckPeople())
    assert bool(club.a.people) == stays


def test_a_person_can_be_lost_only_once():
    club = knowing("Ratling Scout")
    for _ in range(2):
        club.do(lambda turn: lose_person(turn, club.a, "Ratling Scout", "is killed"))
    assert club.a.heat_due == [HeatCharge("Lost contact with the Ratling Scout", "1")]
    assert club.a.headlines == ["Ratling Scout is killed."]


@pytest.mark.parametrize(
    ("name", "bend", "amount"),
    [
        ("Smooth Talker", Bend.SMOOTH_TALK, 90),
        ("Ratling Scout", Bend.RISKS_LIFE, 1),
        ("Hooded Stranger", Bend.EITHER_ALIGNMENT, 1),
        ("Back-Alley Dealer", Bend.BATTLE_DOSES, 1),
    ],
)
def test_a_person_bends_the_rules_for_their_own_gang_alone(name, bend, amount):
    club = knowing(name)
    assert (bend_value(club.scene(), club.a, bend), bend_value(club.scene(), club.b, bend)) == (amount, 0)


@pytest.mark.parametrize(
    ("table", "results"),
    [
        ("doses", ["Potent Narcotics", "Paranoia", "Snake Oil", "Feeling Good", "Feeling Good", "Wired"]),
        ("traps", ["Frag Trap"] * 3 + ["Gas Trap"] * 2 + ["Melta Trap"]),
        ("lights", ["Darkness"] * 3 + ["Lights on"] * 3),
        ("visibility", [f"Visibility {inches}″" for inches in (3, 6, 6, 12, 12, 24)]),
    ],
)
def test_the_d6_tables_that_battles_roll_on(table, results):
    club, rolled = Club(), []
    club.script(table, *range(1, 7))
    club.do(lambda turn: rolled.extend(roll_row(turn, None, table)[1].name for _ in range(6)))
    assert rolled == results
