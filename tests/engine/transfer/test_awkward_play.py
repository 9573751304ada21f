"""Whatever people type, and wherever, the campaign's export imports."""

from contextlib import suppress

import pytest
from msgspec import structs

from engine.autoplay.player import random_answer
from engine.autoplay.simulation import ARBITRATOR, Simulation
from engine.model.questions import Unfinished
from engine.model.refusal import Refusal
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Menu, rules_by_name
from engine.rules.running.ending import EndCampaign
from engine.transfer.document import PublicCampaign
from engine.transfer.exporting import write
from engine.transfer.importing import prepare
from engine.transfer.public import public_game

AWKWARD = ["0", "-1", "99", "1000000", "-1000000", "100D6x1000", "a \x00 b", "!", "{0}", "x" * 59 + " abcd", "y" * 2000]


def meddle(simulation, menus):
    """A random walk through a menu or an open decision, with something awkward typed at its end."""
    chance, game = simulation.chance, simulation.campaign.game
    if game.flow.decisions and chance.random() < 0.2:
        ref, decision = chance.choice(list(game.flow.decisions.items()))
        actor = simulation.player_of(decision.pending.gang)
    else:
        ref, actor = chance.choice(menus), chance.choice([ARBITRATOR] * 4 + [simulation.player_of(1)])
    if answer := random_answer(Scene(simulation.campaign, actor, simulation.now), ref, chance):
        values = answer.values and tuple(chance.choice([v, v, chance.choice(AWKWARD)]) for v in answer.values)
        return simulation.play(actor, structs.replace(answer, values=values))
    return None


@pytest.mark.parametrize("seed", [1])
def test_the_export_imports_as_play_goes_on(seed, moves=200):
    kinds = (kind for kind in rules_by_name().values() if issubclass(kind, Menu))
    menus = [kind().ref for kind in kinds if kind not in (Menu, EndCampaign)]
    simulation, meddled = Simulation(3, seed, fighters=4), 0
    list(simulation.set_up())
    for move in range(1, moves + 1):
        with suppress(Refusal, Unfinished):
            meddled += bool(meddle(simulation, menus))
        if move % 10 == 0:
            campaign = simulation.campaign
            body = write(PublicCampaign(campaign.gangs_founded, public_game(campaign.game)), [], []).body
            prepare(body, 1, 2, ARBITRATOR)
        if simulation.campaign.game.flow.decisions:
            with suppress(Refusal):
                simulation.move()
    assert meddled > 20
