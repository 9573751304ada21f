"""/arbitrator story"""

import discord
from discord import app_commands

from bot.arbitrating import as_arbitrator
from bot.cogs import Commands, command
from bot.finding import Interaction
from bot.options import Name
from bot.uploads import read_picture_upload
from engine.model.limits import MAX_NOTE
from engine.model.pictures import Picture
from engine.model.tales import MAX_TALE_PICTURE_BYTES, TALE_PIXELS
from engine.rules.running.storytelling import TellTale


class StoryCommands(Commands):
    @command(description="Post a piece of story in the channel and the chronicle")
    @app_commands.describe(title="Its heading", text="The story", picture="A PNG, JPEG, WebP or GIF to go with it")
    async def story(
        self,
        interaction: Interaction,
        title: Name,
        text: app_commands.Range[str, 0, MAX_NOTE] = "",
        picture: discord.Attachment | None = None,
    ) -> None:
        exchange = await as_arbitrator(interaction)
        kept = await read_picture_upload(picture, TALE_PIXELS, MAX_TALE_PICTURE_BYTES) if picture else Picture()
        await exchange.run(TellTale(title, text, kept))
