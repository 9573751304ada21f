"""The roster sheet to fill in, and the button that fetches it."""

import asyncio
from collections.abc import Sequence

from bot.embeds.cards import Embed
from bot.embeds.message import Attachment, Message
from bot.exchange import Drawn, Exchange
from bot.prompts.address import Address
from bot.prompts.components import ROWS, button, row
from bot.records.tickets import Errand, Ticket
from bot.reply import Reply
from engine.rosters.workbook import write_template
from engine.rules.rosters.pasting import RosterMenu
from engine.rules.scene import Scene
from engine.views.prompts import Prompt


async def send_template(reply: Reply) -> None:
    sheet = Attachment("roster-template.xlsx", await asyncio.to_thread(write_template))
    text = "Put your fighters in place of these, and upload it with /gang import. Name, Rank and Cost are enough."
    await reply.send(Message(content=text, attachments=[sheet]))


class RosterExchange(Exchange):
    """Where it asks for a roster, it offers the template too."""

    def _draw(self, scene: Scene, shown: Prompt, above: Sequence[Embed] = (), address: Address | None = None) -> Drawn:
        drawn = super()._draw(scene, shown, above, address)
        if shown.ref == RosterMenu().ref:
            offer = row(button("Template sheet", Ticket(Errand.TEMPLATE, self.campaign).id))
            last = drawn.messages[-1]
            last.components = [*last.components[: ROWS - 1], offer]
        return drawn
