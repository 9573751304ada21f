"""The Details button: every die and sum that a card or a prompt's news left out."""

from bot.exchange import Exchange
from bot.prompts.control_ids import ControlId
from bot.prompts.drawing import card_messages
from bot.records.log import show_log
from engine.model.story import Card, Kind
from engine.rules.kernel.scene import Scene
from engine.views.log import Filter
from engine.views.prompts import news_of


async def show_details(exchange: Exchange, control: ControlId) -> None:
    if control.path:
        card = await exchange.referee.history.details(exchange.campaign, control.path[0])
    else:
        card = await exchange.read(_news_in_full)
    if card.lines or card.sections:
        await exchange.reply.send(*card_messages(card, exchange.campaign))
    else:  # the gang has moved since, so that news is now only in the log
        await show_log(exchange, Filter(await exchange.read(lambda scene: scene.acting_gang().id)))


def _news_in_full(scene: Scene) -> Card:
    gang = scene.acting_gang()
    return Card(Kind.DIGEST, f"{gang.name}: the news in full", news_of(scene, gang))
