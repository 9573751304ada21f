import pytest

from engine.model.fighter import Captivity, Rank
from engine.rules.necromunda.gangs.fighters import remove_fighter
from tests.club import Club


def lose_the_leader(club):
    club.do(lambda turn: remove_fighter(turn, club.a, club.a.leader, "dies"))


@pytest.mark.parametrize(("held", "heir"), [((2, 3, 4), "Kid"), ((2, 3, 4, 5), "Champ")])
def test_a_captive_leads_only_if_nobody_is_free(held, heir):
    club = Club()
    for fighter in held:
        club.a.fighters[fighter].captivity = Captivity(club.b.id, 1)
    lose_the_leader(club)
    assert club.a.leader.name == heir


@pytest.mark.parametrize(("kind", "told"), [("Outcasts", True), ("Orlock", False)])
def test_an_outcast_gang_is_told_to_refound(kind, told):
    club = Club(type=kind)
    lose_the_leader(club)
    assert any("refounded" in note.text for note in club.a.notes) == told


def test_a_prospect_succeeds_before_a_ganger_with_better_leadership():
    club = Club()
    club.a.fighters[2].rank = club.a.fighters[3].rank = Rank.GANGER
    club.a.fighters[5].rank = Rank.PROSPECT
    for fighter in club.a.fighters.values():
        fighter.profile["Ld"] = 9 if fighter.id == 5 else 6
    lose_the_leader(club)
    assert club.a.leader.name == "Kid"
