"""/fighter"""

from discord import app_commands

from bot.cogs import CommandGroup, command
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import Name, completing, for_option, named, offered
from engine.model.fighter import Rank
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.trade.by_hand import AddFighter, EditFighter, RetireFighter
from engine.views.fighter_card import fighter_ref, fighters_by_name

_RANK = "A rank such as Ganger, or your House's own word for one"
_COST = "In credits, with gear and advances"
_COOL = "Their Cool: 5 for 5+"
_GEAR = "All their gear, with commas between"


def _fighters(scene: Scene) -> list[tuple[str, str]]:
    return [(fighter.name, fighter.rank.label) for fighter in scene.acting_gang().fighters.values()]


def _every_fighter(scene: Scene) -> list[tuple[str, str]]:
    return [(name, f"{fighter.rank.label}, {gang.name}") for name, (gang, fighter) in fighters_by_name(scene).items()]


def _ranks(scene: Scene) -> list[str | tuple[str, str]]:
    own = type_of(scene, scene.acting_gang()).ranks
    return [*(rank.label for rank in Rank), *((word, rank.label) for rank, words in own.items() for word in words)]


class FighterCommands(CommandGroup, name="fighter"):
    """See a fighter's card, or change your roster one fighter at a time"""

    @command(description="A fighter's profile, gear, skills, injuries, XP and record")
    @app_commands.describe(fighter="From any gang; leave it out to pick from your own")
    @app_commands.autocomplete(fighter=completing(_every_fighter))
    async def show(self, interaction: Interaction, fighter: str = "") -> None:
        exchange = await Exchange.begin(interaction, applies=lambda scene: fighter_ref(scene, fighter))
        await exchange.show(*await exchange.read(lambda scene: fighter_ref(scene, fighter)))

    @command(description="Add a fighter to your roster")
    @app_commands.describe(name="What they are called", rank=_RANK, cost=_COST, cool=_COOL, gear=_GEAR)
    @app_commands.autocomplete(rank=completing(_ranks))
    @for_option
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        rank: Name,
        cost: int,
        cool: int | None = None,
        gear: str = "",
        for_gang: str | None = None,
    ) -> None:
        exchange = await Exchange.begin(interaction, for_gang, Scene.acting_gang)
        await exchange.run(AddFighter(name, rank, cost, cool, gear))

    @command(description="Rename a fighter, or change their rank, cost, XP, Cool or gear")
    @app_commands.describe(
        fighter="Who to change",
        rename="Their new name",
        rank=_RANK,
        cost=_COST,
        xp="Unspent XP",
        cool=_COOL,
        gear=_GEAR,
    )
    @app_commands.autocomplete(fighter=completing(_fighters), rank=completing(_ranks))
    @for_option
    async def edit(
        self,
        interaction: Interaction,
        fighter: str,
        rename: Name | None = None,
        rank: Name | None = None,
        cost: int | None = None,
        xp: int | None = None,
        cool: int | None = None,
        gear: str | None = None,
        for_gang: str | None = None,
    ) -> None:
        exchange = await Exchange.begin(interaction, for_gang, Scene.acting_gang)
        await exchange.run(EditFighter(fighter, rename, rank, cost, xp, cool, gear))

    @command(description="Let a fighter go, after a confirmation")
    @app_commands.describe(fighter="Who retires; leave it out to pick from a list")
    @app_commands.autocomplete(fighter=completing(offered(RetireFighter().ref)))
    @for_option
    async def retire(self, interaction: Interaction, fighter: str | None = None, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, RetireFighter().ref, *named(fighter), for_gang=for_gang)
