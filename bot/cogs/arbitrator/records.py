"""/arbitrator undo and story: the commands that rewind the log, or add to it."""

import discord
from discord import app_commands

from bot.arbitrating import as_arbitrator
from bot.cogs import Commands, command
from bot.finding import Interaction
from bot.options import Name, option
from bot.records.undo import begin_undo, complete_entry
from bot.uploads import read_picture_upload
from engine.model.limits import MAX_NOTE, read_number
from engine.model.pictures import Picture
from engine.model.tales import MAX_TALE_PICTURE_BYTES, TALE_PIXELS
from engine.rules.running.storytelling import TellTale


class RecordCommands(Commands):
    @command(description="Go back one entry, or to any point in the log, after a preview")
    @option("to", "The last entry of the log to keep; by default, only the newest is undone", complete=complete_entry)
    @option("reason", "Why; everyone will see this")
    async def undo(
        self, interaction: Interaction, to: str = "", reason: app_commands.Range[str, 1, MAX_NOTE] = ""
    ) -> None:
        exchange = await as_arbitrator(interaction)
        entry = read_number(to.strip().removeprefix("#"), "The entry to go back to", least=1) if to else None
        await begin_undo(exchange, entry, reason)

    @command(description="Post a piece of story in the channel and the chronicle")
    @option("title", "Its heading")
    @option("text", "The story")
    @option("picture", "A PNG, JPEG, WebP or GIF to go with it")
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
