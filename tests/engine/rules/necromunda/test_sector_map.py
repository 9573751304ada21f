from itertools import combinations

import pytest

from engine.model.dice import KeyedDice
from engine.model.gang import Alignment, Gang
from engine.model.hexes import neighbours, steps_between
from engine.model.territory import Territory, TerritoryKind
from engine.rules.necromunda.gangs.sector_map import lay_out, within_reach
from tests.club import Club

HQ, SPECIAL = TerritoryKind.HQ, TerritoryKind.SPECIAL


def add(club, kind, holder=0, place=None):
    game = club.game
    game.territories_made = number = game.territories_made + 1
    game.territories[number] = Territory(number, f"Place {number}", "tunnels", kind, holder)
    if place:
        game.map.places[number] = place
    return number


def laid_out(gangs, each=6, seed=0):
    club = Club(gangs)
    club.dice = KeyedDice(bytes([seed]))
    for gang in club.game.gangs:
        add(club, HQ, gang)
    for _ in range(gangs * (each - 1)):
        add(club, SPECIAL)
    club.do(lay_out)
    return club


def connected(places):
    left = set(places)
    reached = [left.pop()]
    for place in reached:
        found = left.intersection(neighbours(place))
        left -= found
        reached += found
    return not left


@pytest.mark.parametrize("each", [5, 6, 8])
@pytest.mark.parametrize("gangs", [2, 3, 4, 5, 8, 12, 40])
def test_a_new_map_is_connected_and_gives_every_hq_room(gangs, each):
    for seed in range(2 if gangs == 40 else 10):
        places = laid_out(gangs, each, seed).game.map.places
        ground = set(places.values())
        homes = [places[hq] for hq in range(1, gangs + 1)]
        assert len(ground) == gangs * each
        assert connected(ground)
        assert min(steps_between(*pair) for pair in combinations(homes, 2)) >= 2
        assert min(len(ground.intersection(neighbours(home))) for home in homes) >= 3


def test_one_roll_decides_the_map():
    club = laid_out(8)
    assert len(club.history.rolls) == 1
    assert club.game.map == laid_out(8).game.map != laid_out(8, seed=1).game.map


def test_late_joiners_settle_round_their_hqs_and_nothing_moves():
    club = laid_out(4)
    before = dict(club.game.map.places)
    joiners = {}
    for number in (5, 6):
        club.game.gangs[number] = Gang(number, f"Late {number}", "Orlock", Alignment.OUTLAW)
        joiners[number] = [add(club, SPECIAL, number) for _ in range(4)], add(club, HQ, number)
    club.do(lay_out)
    places = club.game.map.places
    assert before.items() <= places.items()
    assert len(set(places.values())) == 34
    assert connected(places.values())
    for ground, hq in joiners.values():
        assert max(steps_between(places[hq], places[territory]) for territory in ground) <= 2


def test_territories_that_are_gone_lose_their_places():
    club = laid_out(2)
    del club.game.territories[5]
    assert not club.do(lay_out).rolls
    assert club.game.map.places.keys() == club.game.territories.keys()


def test_reach_is_rival_ground_beside_any_held_territory_but_never_an_hq():
    club = Club(3)
    add(club, HQ, 1, (0, 0))
    add(club, SPECIAL, 1, (5, 0))
    add(club, HQ, 2, (0, 1))
    add(club, SPECIAL, 0, (-1, 0))
    add(club, SPECIAL, 2, (1, 1))
    beside = {add(club, SPECIAL, 2, (1, 0)), add(club, TerritoryKind.MINOR, 3, (6, -1))}
    assert within_reach(club.scene(), club.a) == beside


def test_a_gang_with_no_rival_next_door_reaches_the_nearest():
    club = Club(3)
    add(club, HQ, 1, (0, 0))
    add(club, SPECIAL, 3, (1, 0))
    club.c.plays_from = 2
    add(club, SPECIAL, 2, (4, 0))
    nearest = {add(club, SPECIAL, 2, (3, 0)), add(club, SPECIAL, 2, (0, -3))}
    assert within_reach(club.scene(), club.a) == nearest


def test_nothing_is_in_reach_when_rivals_hold_only_hqs():
    club = Club(2)
    add(club, HQ, 1, (0, 0))
    add(club, HQ, 2, (1, 0))
    assert within_reach(club.scene(), club.a) == set()
