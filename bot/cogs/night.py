"""/night"""

from discord import app_commands

from bot.arbitrating import as_arbitrator
from bot.cogs import CommandGroup, command
from bot.embeds.message import Message
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import Name, option
from bot.pictures.files import draw_night_plan
from engine.model.nights import MOST_ROUNDS, MOST_TABLES
from engine.model.recurrences import LONGEST_SCHEDULE
from engine.model.refusal import Refusal
from engine.rules.running.nights.plan_menu import NightPlan
from engine.rules.running.nights.scheduling import ClubNights, ScheduleNights
from engine.rules.running.nights.sheet import sheet
from engine.rules.running.nights.timetable import next_night, require_night


class NightCommands(CommandGroup, name="night"):
    """The club's evenings"""

    @command(description="Arbitrators: say when the club meets or, with no options, move or skip a night")
    @option("when", "Such as every other thursday 7pm, first monday of the month, or 14 March 7pm")
    @option("tables", "How many battles can be played at once; 0 for as many as are needed")
    @option("rounds", "How many games each player has time for; 2 at first")
    @option("zone", "The campaign's time zone, such as London")
    async def schedule(
        self,
        interaction: Interaction,
        when: app_commands.Range[str, 1, LONGEST_SCHEDULE] | None = None,
        tables: app_commands.Range[int, 0, MOST_TABLES] | None = None,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] | None = None,
        zone: Name | None = None,
    ) -> None:
        exchange = await as_arbitrator(interaction)
        if (when, tables, rounds, zone) == (None, None, None, None):
            await exchange.show(ClubNights().ref)
        else:
            await exchange.run(ScheduleNights(when or "", tables, rounds, zone or ""))

    @command(description="The next night: who is coming, and the battles by round and table")
    @option("share", "Show the plan's picture to everyone in the channel")
    async def plan(self, interaction: Interaction, share: bool = False) -> None:
        exchange = await Exchange.begin(interaction, applies=next_night)
        plan = await exchange.read(lambda scene: sheet(scene, require_night(scene)))
        if not share:
            await exchange.show(NightPlan().ref)
        elif not plan.rounds:
            raise Refusal("No battle is planned yet, so there is no picture to share.")
        if plan.rounds:
            exchange.reply.shared = share
            await exchange.reply.send(Message(attachments=[await draw_night_plan(plan)]))
