"""/help, /rules and /roll, which work with or without a campaign."""

from collections.abc import Callable
from itertools import islice, starmap
from secrets import randbelow
from typing import TypeVar

from discord import app_commands

from bot.cogs import Commands, command
from bot.exchange import Exchange
from bot.finding import Interaction, actor_of, campaigns_in_reach
from bot.options import LONGEST_CHOICE, Completer, choice_of
from bot.prompts.components import MENU_CHOICES
from bot.prompts.drawing import card_messages
from bot.reply import Reply
from engine.model.story import Card
from engine.rules.kernel.scene import Scene
from engine.views.help import help_card, help_without_campaign
from engine.views.prompts import agenda
from engine.views.rulebook.lookup import AS_PRINTED, look_up, topics_like
from engine.views.rulebook.rolling import free_roll, rolls_like

T = TypeVar("T")


Typed = app_commands.Range[str, 1, LONGEST_CHOICE]


async def _by_the_rules_here(interaction: Interaction, view: Callable[[Scene], T]) -> T:
    """Those of the one campaign in reach or, failing that, the printed ones."""
    campaigns = campaigns_in_reach(interaction)
    if len(campaigns) != 1:
        return view(AS_PRINTED)
    return await interaction.client.referee.read(campaigns[0], actor_of(interaction), view)


def _offering(matches: Callable[[Scene, str], dict[str, str]]) -> Completer:
    async def complete(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
        found = await _by_the_rules_here(interaction, lambda scene: matches(scene, text[:LONGEST_CHOICE]))
        return list(starmap(choice_of, islice(found.items(), MENU_CHOICES)))

    return complete


async def _show(interaction: Interaction, card: Card, *, share: bool = False) -> None:
    reply = Reply.to(interaction)
    reply.shared = share
    await reply.send(*card_messages(card, 0))


class LearningCommands(Commands):
    @command(description="What you can do now")
    async def help(self, interaction: Interaction) -> None:
        if campaigns_in_reach(interaction):
            await (await Exchange.begin(interaction, applies=agenda)).show_card(help_card)
        else:
            in_server, may_create = interaction.guild_id is not None, interaction.permissions.manage_channels
            await _show(interaction, help_without_campaign(in_server=in_server, may_create=may_create))

    @command(description="Look up a rule, event, person, title, territory, scenario, item or table")
    @app_commands.describe(topic="A rough name will do", share="Show it to everyone in the channel")
    @app_commands.autocomplete(topic=_offering(topics_like))
    async def rules(self, interaction: Interaction, topic: Typed = "", share: bool = False) -> None:
        await _show(interaction, await _by_the_rules_here(interaction, lambda s: look_up(s, topic)), share=share)

    @command(description="Roll dice, or on a table. It changes nothing")
    @app_commands.describe(
        dice="Such as D3, D66, 2D6x10 or D3+3, or a table's name", share="Show it to everyone; on by default"
    )
    @app_commands.autocomplete(dice=_offering(rolls_like))
    async def roll(self, interaction: Interaction, dice: Typed, share: bool = True) -> None:
        card = await _by_the_rules_here(interaction, lambda s: free_roll(s, dice, lambda sides: randbelow(sides) + 1))
        await _show(interaction, card, share=share)
