"""/challenge"""

from discord import app_commands

from bot.cogs import Commands, command
from bot.exchange import Exchange
from bot.finding import Interaction
from bot.options import named, offered, option, suggestions
from engine.model.refusal import Refusal
from engine.rules.dominion.challenges.issuing import ChallengeMenu

_CHALLENGE = ChallengeMenu().ref


async def _stakes(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    opponent = interaction.namespace.opponent
    return await suggestions(interaction, text, offered(_CHALLENGE, *named(opponent))) if opponent else []


class Challenges(Commands):
    @command(description="Dominion: call out a rival, for a territory or to a Rescue Mission")
    @option("opponent", "The gang to fight", offered(_CHALLENGE))
    @option("territory", "The territory at stake, or Rescue Mission", complete=_stakes)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: str | None = None,
        territory: str | None = None,
        for_gang: str | None = None,
    ) -> None:
        if territory and not opponent:
            raise Refusal("Name the opponent too: /challenge opponent territory.")
        await Exchange.take(interaction, _CHALLENGE, *named(opponent), *named(territory), for_gang=for_gang)
