from engine.model.fighter import Rank
from engine.model.gang import Person
from engine.rules.underhive.people.survivor import SurvivorTraining
from tests.club import Club


def drilling():
    club = Club()
    club.a.people = [Person("Grizzled Survivor", 1)]
    club.a.fighters[4].rank = Rank.SPECIALIST
    club.run(club.a, SurvivorTraining())
    return club


def results(gang):
    return {fighter.name: (fighter.xp, fighter.recovery_until) for fighter in gang.fighters.values() if fighter.xp}


def test_each_ganger_gains_d6_xp_and_a_one_also_means_recovery():
    club = drilling()
    club.script("drill", 1, 2)
    club.answer(club.a, "All of them")
    assert results(club.a) == {"Gunner": (1, 2), "Grunt": (2, 0)}


def test_the_player_says_how_many_and_the_dice_say_who():
    club = drilling()
    club.script("random fighter", 2)
    club.script("drill", 6)
    club.answer(club.a, "1 Ganger")
    assert results(club.a) == {"Grunt": (6, 0)}


def test_an_absent_player_risks_nobody():
    club = drilling()
    club.default(club.a)
    assert (results(club.a), club.asked(club.a)) == ({}, [])


def test_nothing_is_asked_without_him_or_without_a_fit_ganger():
    club = Club()
    club.a.people = [Person("Grizzled Survivor", 1)]
    club.a.fighters[3].recovery_until = club.a.fighters[4].recovery_until = 2
    for gang in (club.a, club.b):
        club.run(gang, SurvivorTraining())
        assert club.asked(gang) == []
