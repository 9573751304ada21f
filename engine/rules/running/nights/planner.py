"""Fitting the most battles into an evening's rounds. It knows only which battles share gangs, and their order.

The battles are placed one at a time, keeping the best part-plan for each way of leaving the rest of the evening. A gang
is forgotten once its last battle is placed, so there are few such ways, and the plan is the best there is. Where there
are too many to keep, as in a huge club short of tables, only the most promising are.

A part-plan is two integers. Its `use` has a bit for each gang and round, and a count of each round's tables. Its
`worth` compares as plans should, and its lowest digits are the rounds given to the battles.
"""

from collections import Counter
from functools import lru_cache
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

_EFFORT = 40_000  # placings tried in one search
_DIGIT = 3  # bits that hold a round
_COUNTER = 7  # bits that count a round's tables; the highest is set once none is left


class Fixture(NamedTuple):
    """A battle, as the planner sees it."""

    id: int
    gangs: frozenset[int]  # all that may have to play it
    rounds: tuple[int, ...]  # those in which it could be played, counting from 1
    after: frozenset[int] = frozenset()  # fixtures that must be played in earlier rounds
    pinned: bool = False  # it goes in before any other


class _Placing(NamedTuple):
    clashes: int
    needs: int
    uses: int
    table: int
    worth: int


@lru_cache(maxsize=256)
def best_rounds(
    fixtures: tuple[Fixture, ...], tables: tuple[int, ...], one_game: frozenset[int] = frozenset()
) -> tuple[tuple[int, int], ...]:
    """Each battle that is played, with its round. `fixtures` are in order, and `tables` are those free in each round.

    The best plan has the most battles, then those that are earliest in the order, then those in the earliest rounds.
    """
    search = _Search(fixtures, tables, one_game)
    together = _neighbours_together(fixtures)
    worth, exact = search.run(together, _EFFORT // 2, count_tables=False)
    in_use = Counter(round for _, round in search.rounds_in(worth))
    if any(in_use[round] > free for round, free in enumerate(tables, 1)):
        worth, exact = search.run(together, _EFFORT, count_tables=True)
    if not exact:
        worth = max(worth, search.run(list(fixtures), _EFFORT // 4, count_tables=True)[0])
    return search.rounds_in(worth)


def _neighbours_together(fixtures: tuple[Fixture, ...]) -> list[Fixture]:
    """An order in which few gangs are half dealt with at any time. None comes before a fixture that it must follow."""
    left, ordered, begun = {fixture.id: fixture for fixture in fixtures}, [], set[int]()
    to_place = Counter(gang for fixture in fixtures for gang in fixture.gangs)

    def loose_ends(fixture: Fixture) -> tuple[int, int]:
        opened = sum((to_place[gang] > 1) - (gang in begun) for gang in fixture.gangs)
        return opened, min((to_place[gang] for gang in fixture.gangs & begun), default=len(fixtures))

    while left:
        fixture = min((each for each in left.values() if each.after.isdisjoint(left)), key=loose_ends)
        ordered.append(left.pop(fixture.id))
        begun |= fixture.gangs
        to_place.subtract(fixture.gangs)
    return ordered


class _Search:
    def __init__(self, fixtures: tuple[Fixture, ...], tables: tuple[int, ...], one_game: frozenset[int]) -> None:
        self._tables, self._one_game, self._rounds = tables, one_game, len(tables)
        self._ranks = {fixture.id: rank for rank, fixture in enumerate(reversed(fixtures))}  # the first is highest
        gangs = sorted({gang for fixture in fixtures for gang in fixture.gangs})
        starts = range(_COUNTER * self._rounds, 2**31, self._rounds)
        self._gang_bits = dict(zip(gangs, starts, strict=False))
        self._played_bits = dict(zip(self._ranks, starts[len(gangs) :], strict=False))

    def rounds_in(self, worth: int) -> tuple[tuple[int, int], ...]:
        digits = ((id, worth >> _DIGIT * rank & (1 << _DIGIT) - 1) for id, rank in reversed(self._ranks.items()))
        return tuple((id, self._rounds + 1 - digit) for id, digit in digits if digit)

    def run(self, order: list[Fixture], effort: int, *, count_tables: bool) -> tuple[int, bool]:
        """The best plan's worth, and whether no part-plan had to be dropped."""
        full = 1 << _COUNTER - 1
        start = sum(full - min(free, full) << _COUNTER * round for round, free in enumerate(self._tables))
        plans, exact = {start: 0}, True
        steps = [self._placings(fixture, count_tables) for fixture in order]
        for done, (placings, matters) in enumerate(zip(steps, self._still_matters(steps), strict=True)):
            most = max(1, effort // (len(steps) - done) // (len(placings) + 1))
            if len(plans) > most:
                plans, exact = dict(nlargest(most, plans.items(), key=itemgetter(1))), False
            effort -= len(plans) * (len(placings) + 1)
            further: dict[int, int] = {}
            for clashes, needs, uses, table, gain in (_Placing(0, 0, 0, 0, 0), *placings):
                for use, worth in plans.items():
                    if not use & clashes and use & needs == needs:
                        then = (use | uses) + table & matters
                        if further.get(then, -1) < worth + gain:
                            further[then] = worth + gain
            plans = further
        return max(plans.values()), exact

    def _still_matters(self, steps: list[list[_Placing]]) -> list[int]:
        """After each step, the bits that a later one looks at."""
        masks = [(1 << _COUNTER * self._rounds) - 1]
        for placings in reversed(steps):
            masks.append(masks[-1])
            for placing in placings:
                masks[-1] |= placing.clashes | placing.needs
        return masks[-2::-1]

    def _placings(self, fixture: Fixture, count_tables: bool) -> list[_Placing]:
        count, rank, all_night = len(self._ranks), self._ranks[fixture.id], (1 << self._rounds) - 1
        one_battle = 1 << (_DIGIT + 1) * count
        worth = one_battle * (count + 1 if fixture.pinned else 1) + (1 << _DIGIT * count + rank)
        placings = []
        for round in (number - 1 for number in fixture.rounds):
            busy = sum(
                (all_night if gang in self._one_game else 1 << round) << self._gang_bits[gang] for gang in fixture.gangs
            )
            later_rounds = all_night >> round + 1 << round + 1
            placings.append(
                _Placing(
                    clashes=busy | 1 << _COUNTER * (round + 1) - 1,
                    needs=sum(1 << self._played_bits[earlier] + round for earlier in fixture.after),
                    uses=busy | later_rounds << self._played_bits[fixture.id],
                    table=1 << _COUNTER * round if count_tables else 0,
                    worth=worth + (self._rounds - round << _DIGIT * rank),
                )
            )
        return placings
