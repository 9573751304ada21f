"""/arbitrator"""

from bot.arbitrating import as_arbitrator
from bot.cogs import CommandGroup, Words, command
from bot.cogs.arbitrator.overrides import OverrideCommands
from bot.cogs.arbitrator.pace import PaceCommands
from bot.cogs.arbitrator.records import RecordCommands
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import gang_names, option
from engine.rules.kernel.scene import Scene
from engine.rules.running.overrides.adjust import Adjust, every_stat, resource_named, stat_words
from engine.rules.running.pace.advance import Advance
from engine.views.waiting import awaited

_STATS = Words("stat", every_stat())


class ArbitratorCommands(OverrideCommands, PaceCommands, RecordCommands, CommandGroup, name="arbitrator"):
    """Put things right, in the open"""

    @command(description="Add to a gang's credits, reputation or another of its figures")
    @option("gang", "Whose books to change", gang_names)
    @option("stat", "Credits, reputation or any other that the campaign counts", stat_words)
    @option("amount", "How much to add; a negative number takes away")
    @option("reason", "Why; everyone will see this")
    async def adjust(self, interaction: Interaction, gang: str, stat: str, amount: int, reason: str = "") -> None:
        exchange = await as_arbitrator(interaction)
        resource = await exchange.read(lambda scene: resource_named(scene, stat))
        await exchange.run(Adjust(gang, resource or _STATS.read(stat), amount, reason))

    @command(description="Give open choices their safe defaults, up to the next waiting point")
    @option("gang", "Only this gang; by default, everyone", gang_names)
    async def advance(self, interaction: Interaction, gang: str = "") -> None:
        exchange = await as_arbitrator(interaction)
        subject = await exchange.read(lambda scene: str(scene.gang_named(gang).id)) if gang else ""
        await exchange.show(Advance(subject).ref)

    @command(description="Answer a gang's open decisions for it")
    @option("gang", "The gang to act for; by default, one that the campaign is waiting for", gang_names)
    async def answer(self, interaction: Interaction, gang: str = "") -> None:
        exchange = await as_arbitrator(interaction)
        for_gang = await exchange.read(lambda scene: scene.gang_named(gang).id if gang else _first_awaited(scene))
        await Exchange(interaction, exchange.campaign, for_gang).show()


def _first_awaited(scene: Scene) -> int:
    own = scene.campaign.gang_of(scene.actor.user)
    return next((gang for gang in awaited(scene) if gang not in (0, own)), 0)
