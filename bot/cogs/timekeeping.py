"""Runs the clock while the bot can be reached."""

from discord.ext import commands

from bot.clock import Clock
from bot.cogs import Commands
from bot.finding import Interaction
from bot.services import Services


class Timekeeping(Commands):
    def __init__(self, bot: Services) -> None:
        super().__init__(bot)
        self.clock = Clock(bot.referee, bot.http, bot.in_hand)

    async def cog_unload(self) -> None:
        self.clock.stop()

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_resumed")
    async def wake(self) -> None:
        self.clock.start()

    @commands.Cog.listener("on_disconnect")
    async def sleep(self) -> None:
        self.clock.stop()

    @commands.Cog.listener("on_interaction")
    async def notice(self, _: Interaction) -> None:
        self.clock.look_soon()
