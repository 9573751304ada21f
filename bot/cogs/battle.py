"""/battle"""

from bot.cogs import CommandGroup, command
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import named, offered, option
from bot.past_battles import battle_named, completing_battles, income_since
from engine.rules.necromunda.battle.pick_up import PickUpGame
from engine.rules.running.corrections.requests import RequestCorrection
from engine.views.battles import battles_by_name, battles_to_correct, crew_ref, report_ref, show_ref

_WHICH = "Which battle; by default, your own"


class BattleCommands(CommandGroup, name="battle"):
    """See a battle's card, pick your crew, or report how it went"""

    @command(description="The scenario, the stake and every rule in force")
    @option("battle", _WHICH, battles_by_name)
    async def show(self, interaction: Interaction, battle: str = "", for_gang: str | None = None) -> None:
        exchange = await Exchange.begin(interaction, for_gang, lambda scene: show_ref(scene, battle))
        await exchange.show(await exchange.read(lambda scene: show_ref(scene, battle)))

    @command(description="Pick or draw your crew, in secret until both are in")
    @option("battle", _WHICH, battles_by_name)
    async def crew(self, interaction: Interaction, battle: str = "", for_gang: str | None = None) -> None:
        exchange = await Exchange.begin(interaction, for_gang, lambda scene: crew_ref(scene, battle))
        await exchange.show(await exchange.read(lambda scene: crew_ref(scene, battle)))

    @command(description="Report a battle's result, for your opponent to confirm")
    @option("battle", _WHICH, battles_by_name)
    async def report(self, interaction: Interaction, battle: str = "", for_gang: str | None = None) -> None:
        exchange = await Exchange.begin(interaction, for_gang, lambda scene: report_ref(scene, battle))
        await exchange.show(*await exchange.read(lambda scene: report_ref(scene, battle)))

    @command(description="Report a game played outside the cycle, for your opponent to confirm")
    @option("opponent", "The gang that you played", offered(PickUpGame().ref))
    async def pickup(self, interaction: Interaction, opponent: str = "", for_gang: str | None = None) -> None:
        await Exchange.take(interaction, PickUpGame().ref, *named(opponent), for_gang=for_gang)

    @command(description="Ask the Arbitrator to correct one of your finished battles")
    @option("battle", "Which battle, by name or number", complete=completing_battles(battles_to_correct))
    async def correct(self, interaction: Interaction, battle: str, for_gang: str | None = None) -> None:
        exchange = await Exchange.begin(interaction, for_gang, lambda scene: scene.acting_gang())
        meant = await battle_named(exchange, battle, battles_to_correct)
        await exchange.run(RequestCorrection(meant, await income_since(exchange, meant)))
