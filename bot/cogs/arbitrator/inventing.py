"""/arbitrator invent"""

from discord import app_commands

from bot.arbitrating import as_arbitrator
from bot.cogs import Commands, command
from bot.finding import Interaction
from bot.options import completing, offered
from engine.model.questions import typed
from engine.rules.running.inventions.menu import Invent


class InventingCommands(Commands):
    @command(description="Make up a territory, house rule, resource, item, scenario or turn in the story")
    @app_commands.describe(kind="What to invent; leave it out to change or retire one")
    @app_commands.autocomplete(kind=completing(offered(Invent().ref)))
    async def invent(self, interaction: Interaction, kind: str = "") -> None:
        await (await as_arbitrator(interaction)).show(Invent().ref, [typed(kind)] if kind else [])
