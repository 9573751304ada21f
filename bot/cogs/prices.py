"""/prices"""

import discord

from bot.arbitrating import as_arbitrator
from bot.cogs import CommandGroup, command
from bot.finding import Interaction
from bot.options import option
from bot.uploads import read_upload
from engine.readers.files import read_price_list
from engine.rules.necromunda.roster_sync.price_list import ClearPrices, UploadPrices


class PriceCommands(CommandGroup, name="prices"):
    """Arbitrators: stock the Trading Post"""

    @command(description="Arbitrators: add items to the Trading Post, or change their prices")
    @option("file", "A CSV or Excel sheet with Name, Cost and Availability columns")
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        exchange = await as_arbitrator(interaction)
        wares, left_out = await read_upload(file, read_price_list)
        await exchange.run(UploadPrices(tuple(wares), tuple(left_out)))

    @command(description="Arbitrators: go back to the standard Trading Post list")
    async def clear(self, interaction: Interaction) -> None:
        await (await as_arbitrator(interaction)).run(ClearPrices())
