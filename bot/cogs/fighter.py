"""/fighter"""

from bot.cogs import CommandGroup, command
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import Name, named, offered, option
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
    @option("fighter", "From any gang; leave it out to pick from your own", _every_fighter)
    async def show(self, interaction: Interaction, fighter: str = "") -> None:
        exchange = await Exchange.begin(interaction, applies=lambda scene: fighter_ref(scene, fighter))
        await exchange.show(*await exchange.read(lambda scene: fighter_ref(scene, fighter)))

    @command(description="Add a fighter to your roster")
    @option("name", "What they are called")
    @option("rank", _RANK, _ranks)
    @option("cost", _COST)
    @option("cool", _COOL)
    @option("gear", _GEAR)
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
    @option("fighter", "Who to change", _fighters)
    @option("rename", "Their new name")
    @option("rank", _RANK, _ranks)
    @option("cost", _COST)
    @option("xp", "Unspent XP")
    @option("cool", _COOL)
    @option("gear", _GEAR)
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
    @option("fighter", "Who retires; leave it out to pick from a list", offered(RetireFighter().ref))
    async def retire(self, interaction: Interaction, fighter: str | None = None, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, RetireFighter().ref, *named(fighter), for_gang=for_gang)
