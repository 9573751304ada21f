from itertools import combinations
from random import Random
from time import process_time

import pytest

from engine.rules.running.nights.planner import Fixture, best_rounds


def declared(chance, gangs, rounds):
    """Most gangs attack, and some claim a territory that an earlier gang has claimed, so may face that gang."""
    fixtures, claims = [], {}
    for gang in chance.sample(range(gangs), gangs):
        if chance.random() < 0.85:
            defender = chance.choice([other for other in range(gangs) if other != gang])
            earlier = claims.setdefault((defender, chance.randrange(3)), []) if chance.random() < 0.7 else []
            involved = frozenset([gang, defender, *earlier])
            fixtures.append(Fixture(gang, involved, tuple(range(1, rounds + 1)), frozenset(earlier)))
            earlier.append(gang)
    return tuple(fixtures)


def is_playable(plan, fixtures, tables, one_game):
    played = [fixture for fixture in fixtures if fixture.id in plan]
    for one, other in combinations(played, 2):
        shared = one.gangs & other.gangs
        if shared & one_game or (shared and plan[one.id] == plan[other.id]):
            return False
    return all(
        plan[each.id] in each.rounds and all(plan.get(earlier, 99) < plan[each.id] for earlier in each.after)
        for each in played
    ) and all(list(plan.values()).count(round) <= free for round, free in enumerate(tables, 1))


def every_plan(fixtures, tables, one_game):
    plans = [{}]
    for fixture in fixtures:
        longer = (plan | {fixture.id: round} for plan in plans for round in fixture.rounds)
        plans += [plan for plan in longer if is_playable(plan, fixtures, tables, one_game)]
    return plans


@pytest.mark.parametrize(("gangs", "rounds", "trials"), [(6, 2, 40), (8, 2, 20), (12, 2, 5), (6, 3, 10), (8, 3, 3)])
def test_the_plan_is_the_one_that_an_exhaustive_search_prefers(gangs, rounds, trials):
    chance = Random(gangs * rounds)
    for _ in range(trials):
        fixtures, tables = declared(chance, gangs, rounds), (chance.choice([2, 3, 20]),) * rounds
        one_game = frozenset(gang for gang in range(gangs) if chance.random() < 0.15)

        def merit(plan, fixtures=fixtures):
            return len(plan), [each.id in plan for each in fixtures], [-plan.get(each.id, 0) for each in fixtures]

        assert dict(best_rounds(fixtures, tables, one_game)) == max(every_plan(fixtures, tables, one_game), key=merit)


@pytest.mark.parametrize("tables", [(20, 20), (8, 8), (10, 10, 10), (20,) * 6])
def test_forty_gangs_are_planned_within_a_tenth_of_a_second(tables):
    fixtures = declared(Random(40), 40, len(tables))
    began = process_time()
    plan = dict(best_rounds(fixtures, tables))
    assert process_time() - began < 0.1
    assert len(plan) >= 16
    assert is_playable(plan, fixtures, tables, frozenset())


def test_a_pinned_battle_goes_in_though_it_keeps_two_others_out():
    chain = [Fixture(id, frozenset([id, id + 1]), (1,), pinned=id == 2) for id in (1, 2, 3)]
    assert best_rounds(tuple(chain), (5,)) == ((2, 1),)
