import os
from collections import Counter

import pytest

from engine.autoplay.simulation import Simulation
from tests.soak.deadlines import check_deadlines


@pytest.mark.parametrize("seed", range(int(os.environ.get("UNDERHIVE_WALKS", "1"))))
def test_nobody_loses_a_choice_through_anothers_silence_and_previews_come_true(seed):
    simulation, checked = Simulation(3 + seed % 3, seed, fighters=6), Counter()
    list(simulation.set_up())
    for move, _ in enumerate(simulation.play_until(2)):
        if move % 20 == 0:
            checked += check_deadlines(simulation)
    assert checked["defaults at a deadline"] > 10 and checked["defaults in an advance"] > 10
