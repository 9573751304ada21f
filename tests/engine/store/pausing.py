"""Finding a small campaign paused at each kind of decision, by scripted play."""

from itertools import chain

from engine.model.copying import copied
from tests.soak.campaigns import CheckedSimulation

_CYCLES = 12


def paused_campaigns(seeds):
    """By kind of decision: the campaign with the fewest gangs that had one open."""
    paused = {}
    for seed in seeds:
        table = CheckedSimulation(seed)
        for _ in chain(table.set_up(), table.play_until(_CYCLES)):
            game = table.campaign.game
            for kind in {decision.pending.kind for decision in game.flow.decisions.values()}:
                if kind not in paused or len(game.gangs) < len(paused[kind].game.gangs):
                    paused[kind] = copied(table.campaign)
    return paused
