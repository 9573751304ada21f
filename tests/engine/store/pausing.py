"""Finding a small campaign paused at each kind of decision, by scripted play."""

from itertools import chain, product

from engine.model.copying import copied
from engine.rules.kernel.ruleset import rulesets
from tests.soak.checked import CheckedSimulation

_CYCLES = 12
_SEEDS = [seed for seed in range(200) if seed < 24 or seed % 4 == 3]  # mostly those in which life gets in the way


def paused_campaigns():
    """By kind of decision: the campaign with the fewest gangs that had one open."""
    paused = {}
    for ruleset, seed in product(sorted(rulesets(), reverse=True), _SEEDS):
        table = CheckedSimulation(seed, heirlooms=seed % 3 == 2, ruleset=ruleset)
        for _ in chain(table.set_up(), table.play_until(_CYCLES)):
            game = table.campaign.game
            for kind in {decision.pending.kind for decision in game.flow.decisions.values()}:
                if kind not in paused or len(game.gangs) < len(paused[kind].game.gangs):
                    paused[kind] = copied(table.campaign)
    return paused
