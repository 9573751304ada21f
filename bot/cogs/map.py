"""/map"""

from bot.cogs import Commands, command
from bot.embeds.message import Message
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import option
from bot.pictures.album import Album
from bot.reply import Reply
from engine.model.refusal import Refusal
from engine.model.sector_snapshot import sector


class MapCommand(Commands):
    @command(description="The sector: who holds what, and the attacks that have been revealed")
    @option("share", "Show it to everyone in the channel")
    async def map(self, interaction: Interaction, share: bool = False) -> None:
        exchange = await Exchange.begin(interaction)
        shown = await exchange.read(lambda scene: sector(scene.game))
        if not shown.sites:
            raise Refusal("There is no map yet. It is drawn when the Arbitrator uses /campaign start.")
        Reply.to(interaction).shared = share
        # Not in an embed, where a phone would show it smaller.
        await exchange.reply.send(Message(attachments=[await Album(exchange.referee, exchange.campaign).map(shown)]))
