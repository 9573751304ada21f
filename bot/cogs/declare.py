"""/declare"""

from bot.cogs import CommandGroup, command
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import offered, option
from engine.model.actions import ActionKind
from engine.model.questions import typed
from engine.rules.underhive.actions.declaration import Declare
from engine.rules.underhive.cards import declaration
from engine.views.prompts import prompt

_DECLARE = Declare.own_ref()


class DeclareCommands(CommandGroup, name="declare"):
    """Underhive: declare this cycle's action, in secret"""

    @command(description="Underhive: attack a rival's territory")
    @option("territory", "The territory to take", offered(_DECLARE, ActionKind.TAKEOVER))
    async def takeover(self, interaction: Interaction, territory: str, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, _DECLARE, ActionKind.TAKEOVER, typed(territory), for_gang=for_gang)

    @command(description="Underhive: fight a rival for reputation")
    @option("opponent", "The gang to fight", offered(_DECLARE, ActionKind.SKIRMISH))
    async def skirmish(self, interaction: Interaction, opponent: str, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, _DECLARE, ActionKind.SKIRMISH, typed(opponent), for_gang=for_gang)

    @command(description="Underhive: take an extra Downtime action, with its bonus")
    @option("action", "The Downtime action to take", offered(_DECLARE, ActionKind.DEVELOP))
    async def develop(self, interaction: Interaction, action: str, for_gang: str | None = None) -> None:
        await Exchange.take(interaction, _DECLARE, ActionKind.DEVELOP, typed(action), for_gang=for_gang)

    @command(description="Underhive: see what you have declared")
    async def show(self, interaction: Interaction, for_gang: str | None = None) -> None:
        exchange = await Exchange.begin(interaction, for_gang, lambda scene: prompt(scene, _DECLARE))
        await exchange.show_card(declaration)
