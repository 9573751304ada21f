from fractions import Fraction
from itertools import product

import pytest

from engine.model.fighter import Captivity, Item, Rank
from engine.model.gang import Alignment, HeatCharge
from engine.model.story import Audience, Kind
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.underhive.heat import bill_heat
from engine.rules.underhive.raid import HeatCheck, raid_chance
from tests.club import Club, text_of


def checked(club=None, heat=11, alignment=6, casualties=(2,) * 5, wounds=(), reputation=4):
    club = club or Club()
    club.a.heat = heat
    club.script("raid alignment", alignment)
    club.script("raid casualties", *casualties)
    club.script("raid wounds", *wounds)
    club.script("raid reputation", reputation)
    club.do(lambda turn: turn.then(HeatCheck()))
    return club


def test_heat_10_brings_no_raid_and_only_current_heat_is_reset():
    club = Club()
    club.a.heat_due = [HeatCharge("A hiver", "2")]
    checked(club, heat=10)
    assert (club.posted(), club.a.heat, club.a.credits, len(club.a.heat_due)) == ([], 0, 100, 1)


def test_heat_11_brings_a_raid_that_takes_half_the_credits_and_gives_d6_reputation():
    club = Club()
    club.a.credits, club.a.stash = 101, [Item("Lasgun", 15)]
    checked(club, heat=11)
    assert (club.a.credits, club.reputation(club.a), club.a.heat, len(club.a.stash)) == (51, 5, 0, 1)
    assert [card.title for card in club.posted(Kind.RAID)] == ["Raid on Ashes"]


@pytest.mark.parametrize(
    ("type", "d6", "after"),
    [
        ("Orlock", 3, Alignment.OUTLAW),
        ("Orlock", 4, Alignment.LAW_ABIDING),
        ("Palanite Enforcers", 1, Alignment.LAW_ABIDING),
        ("Outcasts", 1, Alignment.LAW_ABIDING),
    ],
)
def test_a_one_to_three_outlaws_a_gang_that_can_be_outlawed(type, d6, after):
    assert checked(Club(type=type), alignment=d6).a.alignment is after


def test_a_one_means_recovery_and_a_second_one_death_with_all_but_armour_saved():
    club = Club()
    club.a.fighters[4].gear = [Item("Lasgun", 15), Item("Mesh Armour", 15)]
    checked(club, casualties=[2, 10, 1, 1, 5], wounds=[2, 1])
    assert {fighter.id: fighter.recovery_until for fighter in club.a.fighters.values()} == {1: 0, 2: 0, 3: 2, 5: 0}
    assert [item.name for item in club.a.stash] == ["Lasgun"]
    assert "D10 each: 2 10 1 1 5" in text_of(club.details(club.posted(Kind.RAID)[0]))


def test_captives_and_outsiders_are_not_rolled_for_but_the_recovering_and_brutes_are():
    club = Club()
    club.a.fighters[1].captivity, club.a.fighters[2].recovery_until = Captivity(2, 1), 1
    for name, rank in (("Slopper", Rank.HANGER_ON), ("Scum", Rank.HIRED_GUN), ("Ambot", Rank.BRUTE)):
        enlist(club.a, name, rank, 20)
    checked(club, casualties=[1] * 8, wounds=[6] * 8)
    hurt = [fighter.name for fighter in club.a.fighters.values() if fighter.recovery_until == 2]
    assert hurt == ["Champ", "Gunner", "Grunt", "Kid", "Ambot"]


def test_a_leader_killed_in_a_raid_is_succeeded():
    assert checked(casualties=[1, 2, 2, 2, 2], wounds=[1]).a.leader.name == "Champ"


def test_the_arbitrator_is_told_of_hangers_on_that_an_outlaw_might_lose():
    club = Club()
    for name in ("Slopper", "Ammo-jack"):
        enlist(club.a, name, Rank.HANGER_ON, 20, name)
    checked(club, alignment=1)
    [letter] = (text_of(post.card) for post in club.history.announcements if post.audience is Audience.ARBITRATORS)
    assert ("Ammo-jack" in letter, "Slopper" in letter, len(club.a.fighters)) == (True, False, 7)


@pytest.mark.parametrize(("reputation", "chance"), [(54, 0), (55, 1)])
def test_reputation_alone_brings_a_raid_from_55(reputation, chance):
    club = Club()
    club.a.earned_reputation, club.a.heat = reputation, 9
    assert raid_chance(club.scene(), club.a) == chance


@pytest.mark.parametrize(("event", "percent", "reputation"), [("", 100, 17), ("Adeptus Arbites Patrol", 200, 1)])
def test_the_stated_chance_matches_every_bill_played_through_the_rules(event, percent, reputation):
    raids = 0
    for faces in product((1, 2, 3), repeat=3):
        club = Club()
        club.game.event, club.a.earned_reputation = event, reputation
        club.a.heat_due = [HeatCharge("Deed", amount, percent) for amount in ("2D3", "D3", "1")]
        stated = raid_chance(club.scene(), club.a)
        club.script("heat bill", *faces)
        club.do(lambda turn: (bill_heat(turn, turn.game.gangs[1]), turn.then(HeatCheck())))
        raids += len(club.posted(Kind.RAID))
    assert 0 < stated == Fraction(raids, 27) < 1
