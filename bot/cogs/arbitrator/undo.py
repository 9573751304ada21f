"""/arbitrator undo"""

from discord import app_commands

from bot.arbitrating import as_arbitrator
from bot.cogs import Commands, command
from bot.finding import Interaction
from bot.records.undo import begin_undo, complete_entry
from engine.model.limits import MAX_NOTE, read_number


class UndoCommands(Commands):
    @command(description="Go back one entry, or to any point in the log, after a preview")
    @app_commands.describe(
        to="The last entry of the log to keep; by default, only the newest is undone",
        reason="Why; everyone will see this",
    )
    @app_commands.autocomplete(to=complete_entry)
    async def undo(
        self, interaction: Interaction, to: str = "", reason: app_commands.Range[str, 1, MAX_NOTE] = ""
    ) -> None:
        exchange = await as_arbitrator(interaction)
        entry = read_number(to.strip().removeprefix("#"), "The entry to go back to", least=1) if to else None
        await begin_undo(exchange, entry, reason)
