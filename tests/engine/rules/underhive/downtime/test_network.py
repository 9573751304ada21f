import pytest

from engine.model.gang import Person
from engine.model.refusal import Refusal
from engine.rules.underhive.downtime.choice import ChooseDowntime, TakeDowntime
from tests.club import Club

PEOPLE = [
    "Smooth Talker",
    "Blabbermouth",
    "Ratling Scout",
    "Hooded Stranger",
    "Local Figurehead",
    "House Representative",
    "Back-Alley Dealer",
    "Pit Boss",
    "Graffiti Artist",
    "Grizzled Survivor",
]


def networking(d6, *d10s, knows=(), bonus=False, event=""):
    club = Club()
    club.game.event = event
    club.a.people = [Person(name, 0) for name in knows]
    club.script("network", d6)
    club.script("people", *d10s)
    club.script("patron", 3)
    club.run(club.a, TakeDowntime("network", bonus))
    return club


def names(gang):
    return [person.name for person in gang.people]


@pytest.mark.parametrize(("d10", "name"), list(enumerate(PEOPLE, 1)))
def test_each_person_can_be_met(d10, name):
    club = networking(3, d10)
    assert club.a.people == [Person(name, 1)]
    assert club.a.headlines == [f"Networked, and met the {name}."]


@pytest.mark.parametrize(
    ("bonus", "results"), [(False, ["none"] * 2 + ["met"] * 3 + ["toast"]), (True, ["met"] * 3 + ["toast"] * 3)]
)
def test_every_face_of_the_network_die(bonus, results):
    clubs = [networking(d6, 1, bonus=bonus) for d6 in range(1, 7)]
    assert ["toast" if club.asked(club.a) else "met" if club.a.people else "none" for club in clubs] == results


@pytest.mark.parametrize(("answer", "met"), [("Meet them", "Smooth Talker"), ("Re-roll", "Pit Boss")])
def test_a_toast_allows_one_reroll_which_stands(answer, met):
    club = networking(6, 1, 8)
    assert names(club.a) == []
    club.answer(club.a, answer)
    assert (names(club.a), club.asked(club.a)) == ([met], [])


def test_a_person_already_known_is_rerolled():
    assert names(networking(4, 8, 8, 2, knows=["Pit Boss"]).a) == ["Pit Boss", "Blabbermouth"]


def test_the_third_person_joins_unasked():
    club = networking(4, 10, knows=PEOPLE[:2])
    assert (len(club.a.people), club.asked(club.a)) == (3, [])


def test_the_fourth_person_is_turned_away_by_default_at_no_cost():
    club = networking(4, 10, knows=PEOPLE[:3])
    assert club.asked(club.a) == ["MakeRoom"]
    club.default(club.a)
    assert (names(club.a), club.a.heat_due) == (PEOPLE[:3], [])


def test_dismissing_someone_for_the_fourth_costs_heat_but_no_reputation():
    club = networking(4, 10, knows=PEOPLE[:3])
    club.answer(club.a, "Dismiss Blabbermouth")
    assert names(club.a) == ["Smooth Talker", "Ratling Scout", "Grizzled Survivor"]
    assert ([charge.amount for charge in club.a.heat_due], club.reputation(club.a)) == (["1"], 1)


@pytest.mark.parametrize(
    ("d6", "bonus", "event", "reputation", "heat"),
    [
        (2, False, "", 2, 3),
        (3, False, "", 1, 0),
        (1, True, "", 1, 0),
        (1, False, "Adeptus Arbites Patrol", 2, 6),
        (1, False, "Quiet Streets", 2, 0),
    ],
)
def test_the_house_representative_replaces_a_poor_showing(d6, bonus, event, reputation, heat):
    club = networking(d6, 1, knows=["House Representative"], bonus=bonus, event=event)
    assert (club.reputation(club.a), club.a.heat) == (reputation, heat)


def test_quiet_streets_bars_networking_without_a_house_representative():
    club = Club()
    club.game.event = "Quiet Streets"
    club.b.people = [Person("House Representative", 0)]
    club.script("network", 6)
    for gang in (club.a, club.b):
        club.run(gang, ChooseDowntime())
    with pytest.raises(Refusal, match="Quiet Streets"):
        club.answer(club.a, "Network")
    club.answer(club.b, "Network")
    assert (names(club.b), club.asked(club.b)) == (["House Representative"], [])
