"""/trade"""

from bot.cogs import CommandGroup, command
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import named, offered, option
from engine.rules.necromunda.trade.buying import BuyItem, priced_wares
from engine.rules.necromunda.trade.offers import Offers
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.views.prompts import prompt

_POST = TradingPost.own_ref()


class TradeCommands(CommandGroup, name="trade"):
    """Deal at the Trading Post, or with another gang"""

    @command(description="Buy an item, during your visit to the Trading Post")
    @option("item", "Any item; leave it out to browse", priced_wares)
    @option("price", "Its list price, if I do not list it")
    @option("availability", "Common, Rare 9, Illegal 12 or House list, if I do not list it")
    @option("count", "How many")
    @option("fighter", "Who takes it; leave it out for the stash", offered(_POST, "buy", "for"))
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
    @option("item", "What to sell; leave it out to browse", offered(_POST, "sell"))
    async def sell(self, interaction: Interaction, item: str | None = None, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, _POST, "sell", *named(item), for_gang=for_gang)

    @command(description="Hire a fighter or a hanger-on, during your visit to the Trading Post")
    @option("fighter", "The kind of fighter; leave it out to browse", offered(_POST, "hire"))
    async def hire(self, interaction: Interaction, fighter: str | None = None, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, _POST, "hire", *named(fighter), for_gang=for_gang)

    @command(description="Offer another gang credits, items or captives")
    @option("gang", "The gang to deal with; leave it out to see your open offers", offered(Offers().ref))
    async def offer(self, interaction: Interaction, gang: str | None = None, for_gang: str | None = None) -> None:
        exchange = await Exchange.begin(interaction, for_gang, lambda scene: prompt(scene, Offers().ref, named(gang)))
        await exchange.show(Offers().ref, named(gang))
