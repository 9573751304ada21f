"""The notice that the host has restored a backup."""

from engine.model.campaign import CLOCK
from engine.model.story import Card, Kind, Line
from engine.referee import Referee
from engine.rules.kernel.scene import Scene


async def restore_notice(referee: Referee, campaign: int) -> tuple[Card, object]:
    """The card, and an identity that stops a retry from posting it twice."""
    return await referee.read(campaign, CLOCK, _card), (campaign, "restored", referee.outbox.era())


def _card(scene: Scene) -> Card:
    game = scene.game
    where = f"We are in cycle {game.cycle}. " if game.cycle else ""
    text = f"{where}Anything done after the backup is undone, whatever earlier messages say. /todo shows your move."
    return Card(Kind.OVERRIDE, "The host has restored a backup", [Line(text)], footer=game.name)
