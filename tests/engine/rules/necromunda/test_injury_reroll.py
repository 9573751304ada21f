import pytest

from engine.model.effects import RollOn, Subject
from engine.rules.necromunda.post_battle.doc import VisitDoc
from engine.rules.necromunda.tables.effects import ApplyEffects
from tests.club import Club
from tests.cycle import club_with_land, fight, open_battle


def with_mould(club):
    club.hold(club.a, "stinger_mould_sprawl")
    return club


@pytest.mark.parametrize(
    ("d66", "asked"), [(11, False), (12, False), (13, False), (14, False), (21, False), (44, True)]
)
def test_only_harm_is_worth_the_offer_of_a_re_roll(d66, asked):
    club = open_battle(with_mould(club_with_land()))
    club.script("injuries", *divmod(d66, 10))
    fight(club, club.a, "Draw", {1: [3]})
    assert ("RerollInjury" in club.asked(club.a)) == asked


def test_the_docs_injury_can_be_re_rolled_and_still_cannot_kill():
    club = with_mould(Club())
    club.a.fighters[3].critical, club.a.credits = True, 500
    club.script("doc", 3)
    club.script("injuries", 4, 4, 6, 6, 4, 5)
    club.run(club.a, VisitDoc())
    club.default(club.a)
    club.answer(club.a, "Re-roll")
    assert club.a.fighters[3].injuries == ["Hand Injury"]


def test_there_is_one_re_roll_a_cycle_however_many_injuries_wait():
    club = with_mould(Club())
    club.script("injuries", 4, 4, 4, 6, 2, 1)
    club.run(club.a, ApplyEffects((RollOn("injuries", times=2),), Subject(fighter=3)))
    club.answer(club.a, "Re-roll")
    assert (club.a.fighters[3].injuries, club.asked(club.a)) == (["Hobbled"], [])


def test_multiple_injuries_are_kept_or_re_rolled_as_one():
    club = open_battle(with_mould(club_with_land()))
    club.script("injuries", 5, 4, 4, 4)
    club.script("multiple injuries", 1)
    fight(club, club.a, "Draw", {1: [3]})
    club.answer(club.a, "Keep Multiple Injuries", ref="RerollInjury")
    assert club.game.battles[1].applied[1].fighters[-1].after.injuries == ["Eye Injury"]
