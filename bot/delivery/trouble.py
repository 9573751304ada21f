"""Telling the Arbitrators, once, what stops the bot from posting."""

from bot.delivery.courier import Courier
from bot.delivery.notes import Note
from engine.model.campaign import CLOCK
from engine.model.story import Card, Kind, Line

_REPORTED = Note("trouble", str)


async def report_trouble(courier: Courier, campaign: int, topic: str, text: str) -> None:
    """With no text, the trouble is over."""
    memo = courier.referee.memo
    if await _REPORTED.get(memo, campaign, topic) == text:
        return
    if text:
        name, arbitrators, now = await courier.referee.read(
            campaign, CLOCK, lambda scene: (scene.game.name, list(scene.campaign.arbitrators), scene.now)
        )
        card = Card(Kind.OVERRIDE, "I need your help", [Line(text)], footer=name)
        for user in arbitrators:
            await courier.letters.write(campaign, user, card, (campaign, text, now))
    await _REPORTED.set(memo, campaign, text, topic)
