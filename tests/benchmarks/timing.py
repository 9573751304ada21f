"""Timing two things by turns, so that whatever else the machine is doing falls on both."""

import asyncio
import math
import time
from dataclasses import dataclass
from itertools import chain, count
from statistics import median

from tests.benchmarks.rigs import accepted

PAUSE_SECONDS = 0.004  # delivery waits for a gap between commands, and must be given some
_ROUND_SECONDS = 1.0  # a slow command gets fewer calls


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


@dataclass
class Comparison:
    """Seconds, round by round."""

    ours: list[list[float]]
    theirs: list[list[float]]

    @property
    def ratios(self):
        return [median(ours) / median(theirs) for ours, theirs in zip(self.ours, self.theirs, strict=True)]

    @property
    def ratio(self):
        return median(self.ratios)

    @property
    def our_times(self):
        return list(chain(*self.ours))

    @property
    def their_times(self):
        return list(chain(*self.theirs))


async def in_turns(ours, theirs, rounds, calls):
    """A call of one, then of the other, each timed from its dispatch on the gateway to the arrival of its answer."""
    times, turns = ([], []), count()
    for _ in range(rounds + 1):
        ends = time.perf_counter() + _ROUND_SECONDS
        for side in times:
            side.append([])
        while len(times[0][-1]) < calls and time.perf_counter() < ends:
            turn = next(turns)
            for side, act in zip(times, (ours, theirs), strict=True):
                side[-1].append(accepted(await act(turn)).seconds)
                await asyncio.sleep(PAUSE_SECONDS)
    return Comparison(times[0][1:], times[1][1:])  # the first round is a warm-up


def after(change, act):
    """Only the second is timed."""

    async def changed(turn):
        accepted(await change(turn))
        await asyncio.sleep(PAUSE_SECONDS)
        return await act(turn)

    return changed


def all_at_once(act, calls):
    """A round of one figure: from the first dispatch to the last answer."""

    async def round_():
        answered = [accepted(call) for call in await asyncio.gather(*map(act, range(calls)))]
        return [max(call.sent_at + call.seconds for call in answered) - min(call.sent_at for call in answered)]

    return round_


async def compare(ours, theirs, rounds, settle=None):
    """Whole rounds, of which the first is a warm-up. They take turns to go first."""
    times = [], []
    for number in range(rounds + 1):
        for side in (0, 1) if number % 2 else (1, 0):
            times[side].append(await (ours, theirs)[side]())
            if settle:
                await settle()
    return Comparison(times[0][1:], times[1][1:])


async def seconds_of(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began
