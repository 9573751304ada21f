"""The properties of corrections, at random moments of simulated campaigns."""

from collections import Counter
from random import Random

import pytest

from engine.autoplay.simulation import Simulation
from tests.soak.corrections import CHECKS, misreport


def run(seed, cycles, often):
    table, chance, records, done = Simulation(3 + seed % 2, seed, fighters=5), Random(seed), [], Counter()
    play = table.play

    def recording(*arguments):
        outcome = play(*arguments)
        records.extend(outcome.records)
        return outcome

    table.play = recording
    list(table.set_up())
    for _ in table.play_until(cycles):
        if chance.random() < often:
            check = chance.choice([*CHECKS, misreport])
            done[check] += check(table, chance, records)
    return done


@pytest.mark.parametrize("seed", [2])
def test_corrections_keep_their_promises_in_mid_campaign(seed):
    done = run(seed, cycles=3, often=0.1)
    assert all(done[check] for check in CHECKS)
