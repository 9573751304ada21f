"""/nudge"""

from bot.cogs import Commands, command
from bot.exchange import Exchange
from bot.finding import Interaction
from engine.rules.running.reach.nudging import NudgeThem


class Nudge(Commands):
    @command(description="Remind whoever the campaign is waiting for")
    async def nudge(self, interaction: Interaction) -> None:
        await (await Exchange.begin(interaction)).run(NudgeThem())
