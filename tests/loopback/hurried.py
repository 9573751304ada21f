"""`underhive run` with a clock that ticks as usual, and is ahead by the seconds in a file that a test may rewrite."""

from datetime import timedelta
from functools import partialmethod
from pathlib import Path

HURRIED_RUN = ("tests.loopback.hurried:main", "run")
AHEAD = "seconds-ahead"


def main():
    import discord

    from bot import cli
    from bot.cogs import timekeeping
    from bot.delivery.service import Delivery

    discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.05)
    utcnow = discord.utils.utcnow
    discord.utils.utcnow = lambda: utcnow() + timedelta(seconds=float(Path(AHEAD).read_text()))
    timekeeping._LULL_SECONDS, Delivery.gathering_seconds = 0.05, 0.02
    cli.main()
