"""The button that fetches a prompt's sheet of fighters' cards."""

from bot.embeds.message import Message
from bot.exchange import Exchange
from bot.pictures.files import write_card_sheet
from bot.prompts.control_ids import ControlId
from engine.model.fighter_cards import CardSheet
from engine.model.refusal import Refusal
from engine.rules.kernel.scene import Scene
from engine.views.prompts import prompt


async def send_card_sheet(exchange: Exchange, control: ControlId) -> None:
    def sheet(scene: Scene) -> CardSheet:
        if make := prompt(scene, control.ref, control.path).question.sheet:
            return make()
        raise Refusal("That crew has been withdrawn, so it has no sheet.")

    page = await write_card_sheet(await exchange.read(sheet))
    await exchange.reply.send(Message(content="Open it in a browser, to read or to print.", attachments=[page]))
