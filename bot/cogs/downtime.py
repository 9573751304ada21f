"""/downtime"""

from discord import app_commands

from bot.cogs import Commands, command
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import completing, for_option, named, offered
from engine.rules.underhive.downtime.choice import ChooseDowntime

_DOWNTIME = ChooseDowntime.own_ref()


class Downtime(Commands):
    @command(description="Underhive: take your Downtime action")
    @app_commands.describe(action="What your gang does; leave it out to see them all")
    @app_commands.autocomplete(action=completing(offered(_DOWNTIME)))
    @for_option
    async def downtime(self, interaction: Interaction, action: str | None = None, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, _DOWNTIME, *named(action), for_gang=for_gang)
