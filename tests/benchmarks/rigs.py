"""A process under test with a Discord of its own, and the people who use it."""

import tempfile
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.delivery.service import Delivery
from bot.embeds.cards import WARNING_COLOUR
from tests.benchmarks import yardsticks
from tests.benchmarks.seeding import CACHE
from tests.loopback.people import Person
from tests.loopback.process import UNDERHIVE_RUN, BotProcess
from tests.loopback.server import Discord

_PATIENCE_SECONDS = 60.0


class Refused(Exception):
    """A refusal is quick, so timing one would flatter the bot."""


@dataclass
class Rig:
    discord: Discord
    bot: BotProcess

    def club(self, campaign):
        return Club(self.discord, campaign)

    async def settle(self):
        """Let delivery finish, so that its work is not charged to whatever is timed next."""
        await self.discord.quiet(2 * Delivery.gathering_seconds)


class Club:
    def __init__(self, discord, campaign):
        channel = discord.world.add_channel(campaign.guild, campaign.channel)
        self.discord = discord
        self.game = campaign.game
        self.gangs = [gang.name for gang in self.game.gangs.values()]
        self.arbitrator = Person(discord, "The Arbitrator", channel, manages=True, user=campaign.arbitrators[0])
        self.players = {
            gang: Person(discord, f"Player {gang}", channel, user=user) for gang, user in campaign.seats.items()
        }
        self.gang = next(iter(self.players))  # the one whose player gives the commands
        self.exported = None

    @property
    def player(self):
        return self.players[self.gang]

    def any_gang(self, turn):
        return self.gangs[turn % len(self.gangs)]

    def rival(self, turn):
        rivals = [gang.name for gang in self.game.gangs.values() if gang.id != self.gang]
        return rivals[turn % len(rivals)]


class Yardsticks:
    """Each takes the turn's number, as anything that is timed does."""

    def __init__(self, person, controls):
        self._person, self._controls = person, controls

    def nothing(self, turn):
        return self._person.command("nothing")

    def no_choices(self, turn):
        return self._person.autocomplete("nothing", "text", "r")

    def idle_button(self, turn):
        return self._person.click(self._controls, "Nothing")

    def orm(self, turn):
        return self._person.command("orm", gang=turn % yardsticks.GANGS)


@contextmanager
def scratch():
    """Not in the system's temporary folder, which may be memory, where a commit would cost nothing."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        yield Path(folder)


@asynccontextmanager
async def rigged(program=UNDERHIVE_RUN):
    """Not yet started, so that its database can be seeded."""
    with scratch() as folder:
        async with Discord() as discord, BotProcess(discord, folder, program) as bot:
            discord.world.deadline_seconds = _PATIENCE_SECONDS  # a late answer is a figure too
            yield Rig(discord, bot)
            if bot.process and "Traceback" in bot.log:
                print(f"The process logged a fault:\n{bot.log[-3_000:]}")


@asynccontextmanager
async def yardsticks_running():
    async with rigged(yardsticks.PROGRAM) as rig:
        person = Person(rig.discord, "Someone", rig.discord.world.add_channel())
        await rig.bot.start()
        yield Yardsticks(person, (await person.command("controls")).message)


def accepted(call):
    for message in call.messages:
        for embed in message["embeds"][:1]:
            if embed.get("color") == WARNING_COLOUR and "title" not in embed:
                raise Refused(embed["description"])
    return call
