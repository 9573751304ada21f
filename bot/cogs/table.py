"""/table"""

from functools import partial

from bot.cogs import CommandGroup, command
from bot.exchange import Exchange
from bot.finding import Interaction, actor_of, campaigns_in_reach
from bot.options import option
from engine.model.refusal import Refusal
from engine.rules.necromunda.battle.tabletop.one_off.starting import GATEWAY, HORROR, UNDERHELLS, OneOffGames
from engine.rules.running.overrides.supplements import StageGateway, StageUnderhells
from engine.views.battles import battles_by_name
from engine.views.tabletop import horror_meant, tracker_meant

_WHICH = "Which of the campaign's battles; by default, your own"
_ONE_OFF = "Play outside the campaign. In a channel with none, every game is a one-off"


class TableCommands(CommandGroup, name="table"):
    """A companion at the table, for a campaign's battle or a one-off game"""

    @command(description="Count the rounds, and roll whatever is due")
    @option("battle", _WHICH, battles_by_name)
    @option("one_off", _ONE_OFF)
    async def tracker(self, interaction: Interaction, battle: str = "", one_off: bool = False) -> None:
        meant = partial(tracker_meant, name=battle)
        exchange = await self._outside(interaction, one_off) or await Exchange.begin(interaction, applies=meant)
        await exchange.show(await exchange.read(meant))

    @command(description="Add a Horror of the Underhive to a battle")
    @option("battle", _WHICH, battles_by_name)
    @option("one_off", _ONE_OFF)
    async def horror(self, interaction: Interaction, battle: str = "", one_off: bool = False) -> None:
        if games := await self._outside(interaction, one_off):
            return await games.show(OneOffGames().ref, [HORROR])
        meant = partial(horror_meant, name=battle)
        exchange = await Exchange.begin(interaction, applies=meant)
        return await exchange.show(await exchange.read(meant))

    @command(description="Stage Gateway to Hell: a break-out through an ash gate")
    @option("one_off", _ONE_OFF)
    async def gateway(self, interaction: Interaction, one_off: bool = False) -> None:
        await self._stage(interaction, one_off, GATEWAY, StageGateway().ref)

    @command(description="Stage a battle in the Underhells: one gang against the Malstrain")
    @option("one_off", _ONE_OFF)
    async def underhells(self, interaction: Interaction, one_off: bool = False) -> None:
        await self._stage(interaction, one_off, UNDERHELLS, StageUnderhells().ref)

    async def _stage(self, interaction: Interaction, one_off: bool, game: str, ref: str) -> None:
        if games := await self._outside(interaction, one_off):
            await games.show(OneOffGames().ref, [game])
        else:
            await Exchange.take(interaction, ref)

    async def _outside(self, interaction: Interaction, one_off: bool) -> Exchange | None:
        """The channel's one-off games, if they are asked for or no campaign is being played here."""
        referee = self.bot.referee
        listings = filter(None, map(referee.listing, campaigns_in_reach(interaction)))
        if not one_off and any(not listing.ended for listing in listings):
            return None
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal("Start a one-off game in a server's channel, where the other players can see it.")
        return Exchange(
            interaction, await referee.one_off(interaction.guild_id, interaction.channel_id, actor_of(interaction))
        )
