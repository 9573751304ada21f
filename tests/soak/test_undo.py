from random import Random

import pytest

from engine.autoplay.simulation import Simulation
from tests.journalled import Journalled, referee_at
from tests.soak.undo import check_arbitrator_sees_no_secret, check_undo_leaves_nothing


async def play_and_check(folder, seed, checks):
    simulation, chance = Simulation(3, seed, fighters=5), Random(seed)
    async with referee_at(folder) as referee:
        kept = await Journalled.of(referee, simulation)
        list(simulation.set_up())
        for _ in range(checks):
            for _ in range(chance.randint(3, 20)):
                simulation.move()
            await check_undo_leaves_nothing(kept, chance)
            await check_arbitrator_sees_no_secret(kept, chance)


@pytest.mark.parametrize("seed", [3])
async def test_undo_and_secrets_hold_at_random_moments(tmp_path, seed):
    await play_and_check(tmp_path, seed, 6)
