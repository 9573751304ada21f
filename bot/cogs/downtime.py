"""/downtime"""

from bot.cogs import Commands, command
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import named, offered, option
from engine.rules.underhive.downtime.choice import ChooseDowntime

_DOWNTIME = ChooseDowntime.own_ref()


class Downtime(Commands):
    @command(description="Underhive: take your Downtime action")
    @option("action", "What your gang does; leave it out to see them all", offered(_DOWNTIME))
    async def downtime(self, interaction: Interaction, action: str | None = None, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, _DOWNTIME, *named(action), for_gang=for_gang)
