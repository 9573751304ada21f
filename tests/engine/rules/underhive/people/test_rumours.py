import pytest

from engine.model.effects import Subject
from engine.rules.necromunda.tables.effects import ApplyEffects
from engine.rules.underhive.people.rumours import LandRumours
from tests.club import Club


def begin_wrap_up(club, gang, person):
    club.run(gang, ApplyEffects(club.scene().tables["people"].named(person).wrap_up, Subject(person)))


def land(club):
    club.do(lambda turn: turn.then(LandRumours()))


@pytest.mark.parametrize(("event", "heat"), [("", 2), ("Adeptus Arbites Patrol", 4)])
def test_the_blabbermouth_adds_d3_heat_to_a_chosen_rival_only_when_rumours_land(event, heat):
    club = Club(3)
    club.game.event = event
    club.script("rumour", 2)
    begin_wrap_up(club, club.a, "Blabbermouth")
    assert [option.label for option in club.question(club.a).entry.choices] == ["Blades", "Cinders"]
    club.answer(club.a, "Cinders")
    assert club.c.heat == 0
    land(club)
    land(club)
    assert (club.a.heat, club.b.heat, club.c.heat) == (0, 0, heat)


def test_the_blabbermouth_asks_nothing_with_one_rival_or_in_quiet_streets():
    pair, quiet = Club(2), Club(3)
    quiet.game.event = "Quiet Streets"
    for club in (pair, quiet):
        club.script("rumour", 3)
        begin_wrap_up(club, club.a, "Blabbermouth")
        assert club.asked(club.a) == []
        land(club)
    assert (pair.b.heat, quiet.b.heat, quiet.c.heat) == (3, 0, 0)


def test_a_rumour_about_a_gang_that_has_left_is_dropped():
    club = Club(2)
    begin_wrap_up(club, club.a, "Blabbermouth")
    del club.game.gangs[2]
    land(club)
    assert club.a.rumours == []


@pytest.mark.parametrize(("d6", "asked"), [(2, []), (3, ["ChooseGraffiti"])])
def test_the_graffiti_artist_works_on_a_three(d6, asked):
    club = Club()
    club.script("graffiti", d6)
    begin_wrap_up(club, club.a, "Graffiti Artist")
    assert club.asked(club.a) == asked


def test_propaganda_is_d3_reputation_at_once():
    club = Club()
    club.script("graffiti", 6)
    club.script("propaganda", 3)
    begin_wrap_up(club, club.a, "Graffiti Artist")
    club.answer(club.a, "Propaganda")
    assert club.reputation(club.a) == 4


def test_smears_land_in_initiative_order_whoever_chose_first_and_stop_at_one():
    club = Club(3)
    club.game.order, club.c.earned_reputation = [2, 3, 1], 5
    for gang, d3 in ((club.a, 3), (club.b, 2)):
        club.script("graffiti", 4)
        club.script("smear", d3, gang=gang)
        begin_wrap_up(club, gang, "Graffiti Artist")
        club.answer(gang, "Cinders")
    assert club.reputation(club.c) == 5
    land(club)
    assert [(line.text, line.change.after) for line in club.c.news] == [
        ("Smeared by Blades", 3),
        ("Smeared by Ashes", 1),
    ]
