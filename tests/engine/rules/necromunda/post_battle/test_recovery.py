from engine.model.effects import Subject
from engine.model.fighter import Rank
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.gangs.influences import own_influences
from engine.rules.necromunda.post_battle.recovery import EndRecovery
from engine.rules.necromunda.tables import effects
from engine.rules.necromunda.trade.trading_post import TradingPost
from tests.club import Club


def hanger_on_acts(club, kind, moment):
    enlist(club.a, kind, Rank.HANGER_ON, 20, kind)
    [source] = own_influences(club.scene(), club.a)
    club.do(lambda turn: effects.apply(turn, club.a, getattr(source, moment), Subject(kind)))


def test_only_recovery_that_is_due_ends():
    club = Club(cycle=3)
    club.a.fighters[3].recovery_until, club.a.fighters[4].recovery_until = 3, 4
    club.run(club.a, EndRecovery())
    assert [fighter.recovery_until for fighter in club.a.fighters.values()] == [0, 0, 0, 4, 0]


def test_a_slopper_heals_on_a_six():
    club = Club()
    club.a.fighters[3].recovery_until = club.a.fighters[4].recovery_until = 2
    club.script("slopper", 5, 6)
    hanger_on_acts(club, "Slopper", "before_battle")
    assert (club.a.fighters[3].recovery_until, club.a.fighters[4].recovery_until) == (2, 0)


def test_a_brute_who_fails_a_willpower_test_learns_from_its_handler():
    for faces, xp in (((3, 4), 2), ((4, 4), 0)):
        club = Club()
        brute = enlist(club.a, "Ambot", Rank.BRUTE, 215)
        club.script("brute willpower", *faces)
        club.script("brute training", 2)
        hanger_on_acts(club, "Brute Handler", "wrap_up")
        club.answer(club.a, "Ambot", "8+")
        assert (brute.xp, brute.profile) == (xp, {"Wil": 8})


def test_escher_cure_one_injury_a_cycle_with_stinger_mould():
    club = Club(type="Escher")
    for gang in (club.a, club.b):
        club.hold(gang, "stinger_mould_sprawl")
        gang.fighters[3].injuries, gang.fighters[3].profile = ["Eye Injury", "Hobbled"], {"BS": 5}
    club.b.used.append("injury remedy")
    club.run(club.a, TradingPost())
    club.run(club.b, TradingPost())
    club.answer(club.a, "Cure an injury", "Gunner", "Eye Injury")
    assert (club.a.fighters[3].injuries, club.a.fighters[3].profile) == (["Hobbled"], {"BS": 4})
    for gang in (club.a, club.b):
        assert "cure" not in [option.key for option in club.question(gang).options]
