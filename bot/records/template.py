"""The roster sheet to fill in, and the button that fetches it."""

import asyncio
from collections.abc import Sequence

from bot.embeds.cards import Embed
from bot.embeds.message import Attachment, Message
from bot.exchange import Drawn, Exchange
from bot.prompts.components import ROWS, button, row
from bot.prompts.control_ids import ControlId, Verb
from bot.reply import Reply
from engine.readers.workbook import write_template
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.roster_sync.pasting import RosterMenu
from engine.views.prompts import Prompt


async def send_template(reply: Reply) -> None:
    sheet = Attachment("roster-template.xlsx", await asyncio.to_thread(write_template))
    text = "Put your fighters in place of these, and upload it with /gang import. Name, Rank and Cost are enough."
    await reply.send(Message(content=text, attachments=[sheet]))


class RosterExchange(Exchange):
    """An exchange that adds the template button to the prompt for a roster."""

    def _draw(
        self,
        scene: Scene,
        shown: Prompt,
        above: Sequence[Embed] = (),
        control: ControlId | None = None,
        *,
        news: bool = True,
    ) -> Drawn:
        drawn = super()._draw(scene, shown, above, control, news=news)
        if shown.ref == RosterMenu().ref:
            offer = row(button("Template sheet", ControlId(self.campaign).id(Verb.TEMPLATE)))
            last = drawn.messages[-1]
            last.components = [*last.components[: ROWS - 1], offer]
        return drawn
