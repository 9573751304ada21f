"""Beginning a command that is for Arbitrators only."""

from bot.exchange import Exchange
from bot.finding import Interaction
from engine.rules.kernel.scene import Access, Scene


def arbitrates(scene: Scene) -> bool:
    return scene.is_arbitrator


async def as_arbitrator(interaction: Interaction) -> Exchange:
    """Refuses anyone else before their options are even looked at."""
    exchange = await Exchange.begin(interaction, applies=arbitrates)
    await exchange.read(lambda scene: scene.require(Access.ARBITRATOR))
    return exchange
