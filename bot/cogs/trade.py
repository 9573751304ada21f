"""/trade"""

from discord import app_commands

from bot.cogs import CommandGroup, command
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import completing, for_option, named, offered
from engine.rules.necromunda.trade.buying import BuyItem, priced_wares
from engine.rules.necromunda.trade.offers import Offers
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.views.prompts import prompt

_POST = TradingPost.own_ref()


class TradeCommands(CommandGroup, name="trade"):
    """Deal at the Trading Post, or with another gang"""

    @command(description="Buy an item, during your visit to the Trading Post")
    @app_commands.describe(
        item="Any item; leave it out to browse",
        price="Its list price, if I do not list it",
        availability="Common, Rare 9, Illegal 12 or House list, if I do not list it",
        count="How many",
        fighter="Who takes it; leave it out for the stash",
    )
    @app_commands.autocomplete(item=completing(priced_wares), fighter=completing(offered(_POST, "buy", "for")))
    @for_option
    async def buy(
        self,
        interaction: Interaction,
        item: str | None = None,
        price: int | None = None,
        availability: str = "",
        count: int = 1,
        fighter: str = "",
        for_gang: str | None = None,
    ) -> None:
        exchange = await Exchange.begin(interaction, for_gang, lambda scene: prompt(scene, _POST))
        if item:
            await exchange.run(BuyItem(item, price, availability, count, fighter))
        else:
            await exchange.show(_POST, ["buy", "for", *named(fighter)] if fighter else ["buy"])

    @command(description="Sell an item from your stash, during your visit to the Trading Post")
    @app_commands.describe(item="What to sell; leave it out to browse")
    @app_commands.autocomplete(item=completing(offered(_POST, "sell")))
    @for_option
    async def sell(self, interaction: Interaction, item: str | None = None, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, _POST, "sell", *named(item), for_gang=for_gang)

    @command(description="Hire a fighter or a hanger-on, during your visit to the Trading Post")
    @app_commands.describe(fighter="The kind of fighter; leave it out to browse")
    @app_commands.autocomplete(fighter=completing(offered(_POST, "hire")))
    @for_option
    async def hire(self, interaction: Interaction, fighter: str | None = None, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, _POST, "hire", *named(fighter), for_gang=for_gang)

    @command(description="Offer another gang credits, items or captives")
    @app_commands.describe(gang="The gang to deal with; leave it out to see your open offers")
    @app_commands.autocomplete(gang=completing(offered(Offers().ref)))
    @for_option
    async def offer(self, interaction: Interaction, gang: str | None = None, for_gang: str | None = None) -> None:
        exchange = await Exchange.begin(interaction, for_gang, lambda scene: prompt(scene, Offers().ref, named(gang)))
        await exchange.show(Offers().ref, named(gang))
