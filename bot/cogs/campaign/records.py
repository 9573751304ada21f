"""/campaign log, export, import and delete"""

import discord
from discord import app_commands

from bot.arbitrating import as_arbitrator
from bot.cogs import Commands, Words, command
from bot.exchange import Exchange
from bot.finding import EARLIER_TOO, ENDED_TOO, Interaction
from bot.options import gang_names, option
from bot.records.deletion import warn_of_deletion
from bot.records.log import gangs_of, show_log
from bot.records.transfer import send_export, send_house_rules, take_import
from engine.model.limits import MAX_NUMBER
from engine.model.names import find
from engine.views.log import Filter, topics_in


class RecordCommands(Commands):
    @command(description="What has happened, newest first", extras=ENDED_TOO)
    @option("gang", "Only this gang's lines", gang_names)
    @option("cycle", "Only this cycle; 0 is all that came before the first")
    @option("kind", "Only this kind of line; credits shows where the money went", topics_in)
    async def log(
        self,
        interaction: Interaction,
        gang: str = "",
        cycle: app_commands.Range[int, 0, MAX_NUMBER] | None = None,
        kind: str = "",
    ) -> None:
        exchange, whose = await Exchange.begin(interaction), None
        if gang:
            # If two gangs have had the same name, the later one is meant.
            gangs = await gangs_of(exchange, lambda playing: gang in playing.values())
            ids = {name: id for id, name in sorted(gangs.items())}
            whose = ids[find(gang, ids, str, "gang")]
        topic = kind and Words("kind", await exchange.read(topics_in)).read(kind)
        await show_log(exchange, Filter(whose, cycle, topic))

    @command(description="Arbitrators: get the campaign as a file, without its secrets", extras=EARLIER_TOO)
    @option("house_rules", "Only the settings, house tables, prices and inventions, for another club")
    async def export(self, interaction: Interaction, house_rules: bool = False) -> None:
        await (send_house_rules if house_rules else send_export)(await as_arbitrator(interaction))

    @command(name="import", description="Bring up an exported campaign here, with you as its Arbitrator")
    @option("file", "The file that /campaign export gave")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        await take_import(interaction, file)

    @command(description="Arbitrators: erase the campaign and its log for good", extras=EARLIER_TOO)
    async def delete(self, interaction: Interaction) -> None:
        await warn_of_deletion(await as_arbitrator(interaction))
