"""A process under test with a Discord of its own, and the people who use it."""

import asyncio
import shutil
import tempfile
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from platformdirs import user_cache_path

from bot.embeds.cards import WARNING_COLOUR
from tests.benchmarks import yardsticks
from tests.benchmarks.campaigns import STAGES, campaigns_in, gang_asked
from tests.loopback.people import Person
from tests.loopback.process import UNDERHIVE_RUN, BotProcess
from tests.loopback.server import Discord

_PATIENCE_SECONDS = 60.0
_PAUSE_SECONDS = 0.004  # delivery waits for a gap between commands, and must be given some


class Refused(Exception):
    """A refusal is quick, so timing one would flatter the bot."""


class Club:
    def __init__(self, discord, campaign, stage):
        channel = discord.world.add_channel(campaign.guild, campaign.channel)
        self.discord, self.game, self.turns = discord, campaign.game, count()
        self.arbitrator = Person(discord, "The Arbitrator", channel, manages=True, user=campaign.arbitrators[0])
        self.players = {id: Person(discord, f"Player {id}", channel, user=user) for id, user in campaign.seats.items()}
        self.gang = self.game.gangs[gang_asked(self.game, stage)]
        self.player = self.players[self.gang.id]
        self.rivals = [gang for gang in self.game.gangs.values() if gang is not self.gang]


@contextmanager
def scratch():
    """Not in the system's temporary folder, which may be memory, where a commit would cost nothing."""
    with tempfile.TemporaryDirectory(dir=user_cache_path("underhive-bench", ensure_exists=True)) as folder:
        yield Path(folder)


@asynccontextmanager
async def process_running(program=UNDERHIVE_RUN):
    with scratch() as folder:
        async with Discord() as discord, BotProcess(discord, folder, program) as bot:
            discord.world.deadline_seconds = _PATIENCE_SECONDS  # a late answer is a figure too
            yield discord, bot
            assert "Traceback" not in bot.log, f"The process logged a fault:\n{bot.log[-3_000:]}"


@asynccontextmanager
async def bot_running(files, stage=STAGES[0], campaigns=1, program=UNDERHIVE_RUN):
    """The process and its clubs, on a copy of a played database."""
    async with process_running(program) as (discord, bot):
        shutil.copy(files[stage], bot.database)
        clubs = [Club(discord, campaign, stage) for campaign in await campaigns_in(bot.database, campaigns)]
        await bot.start()
        yield bot, clubs


@asynccontextmanager
async def yardsticks_running():
    async with process_running(yardsticks.PROGRAM) as (discord, bot):
        person, turns = Person(discord, "Someone", discord.world.add_channel()), count()
        await bot.start()
        controls = (await person.command("controls")).message
        yield SimpleNamespace(
            empty=lambda: person.command("nothing"),
            no_choices=lambda: person.autocomplete("nothing", "text", "r"),
            idle_button=lambda: person.click(controls, "Nothing"),
            orm=lambda: person.command("orm", gang=next(turns) % yardsticks.GANGS),
        )


def accepted(call):
    for message in call.messages:
        for embed in message["embeds"][:1]:
            if embed.get("color") == WARNING_COLOUR and "title" not in embed:
                raise Refused(embed["description"])
    return call


async def answered(interaction):
    """Its `seconds` run from its dispatch on the gateway to the arrival of its answer."""
    call = accepted(await interaction)
    await asyncio.sleep(_PAUSE_SECONDS)
    return call
