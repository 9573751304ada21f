"""`underhive run`, with a rule that can be broken, a slow reader, a brisk patrol and a calendar put forward."""

import asyncio
import os
from datetime import timedelta
from pathlib import Path

import discord

from bot import cli
from bot.delivery import service
from engine.referee import Referee
from engine.rules.kernel.steps import rules_by_name

PROGRAM = ("tests.faults.rigged:main", "run")
SECRET = "what nobody may read"
SLOW = "Slowcoach"  # whoever has this name waits longer than Discord would for every view


def break_rule(folder, channel):
    """From now on, asking for a declaration crashes in this channel's campaign, as after a bad upgrade."""
    (folder / f"broken-{channel}").touch()


def main():
    declare = rules_by_name()["Declare"]
    ask, read, utcnow = declare.ask, Referee.read, discord.utils.utcnow
    later = timedelta(days=int(os.environ.get("DAYS_LATER", "0")))

    def broken_ask(self, turn, *rest):
        if Path(f"broken-{turn.campaign.channel}").exists():
            raise ValueError(SECRET, os.environ["DISCORD_TOKEN"])
        return ask(self, turn, *rest)

    async def slow_read(self, campaign, actor, *rest):
        if actor.name == SLOW:
            await asyncio.sleep(3.2)
        return await read(self, campaign, actor, *rest)

    declare.ask, Referee.read, discord.utils.utcnow = broken_ask, slow_read, lambda: utcnow() + later
    service.Delivery.patrol_seconds, service._SECONDS_BETWEEN_BOARDS = 1, 0.02
    cli.main()
