"""/campaign standings."""

from engine.model.game import Phase
from engine.model.story import Card, Line
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.running.standings import standings as figures
from engine.rules.running.standings import standings_card


def standings(scene: Scene) -> Card:
    card = standings_card(scene, f"{scene.game.name}: standings")
    if scene.game.phase is Phase.ENDED:
        card.lines.append(Line("", lead=ruleset_of(scene.game).verdict(scene)))
    card.sections += ruleset_of(scene.game).standings(scene)
    return card


def chart_key(scene: Scene) -> object:
    """A cache key that changes whenever the chart would. None before the first cycle, when there is no chart."""
    game = scene.game
    if not (game.cycle and game.gangs):
        return None
    # The opening figures tell apart two pasts that an undo has led to the same cycle.
    return game.name, game.cycle, game.phase is Phase.ENDED, dict(game.opening), figures(scene)
