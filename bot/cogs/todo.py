"""/todo"""

from bot.cogs import Commands, command
from bot.exchange import Exchange
from bot.finding import Interaction
from engine.views.prompts import agenda


class Todo(Commands):
    @command(description="Show your next move")
    async def todo(self, interaction: Interaction, for_gang: str | None = None) -> None:
        await (await Exchange.begin(interaction, for_gang, agenda)).show()
