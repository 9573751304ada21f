"""/help, /rules and /roll, which work with or without a campaign."""

from collections.abc import Callable
from itertools import islice, starmap

from discord import app_commands

from bot.cogs import Commands, command
from bot.exchange import Exchange
from bot.finding import Interaction, campaigns_in_reach
from bot.options import LONGEST_CHOICE, Completer, choice_of, option
from bot.prompts.components import MENU_CHOICES
from bot.prompts.drawing import card_messages
from bot.reading import by_the_rules_here, show_roll, show_rule
from bot.reply import Reply
from engine.rules.kernel.scene import Scene
from engine.views.help import help_card, help_without_campaign
from engine.views.prompts import agenda
from engine.views.rulebook.lookup import topics_like
from engine.views.rulebook.rolling import rolls_like

Typed = app_commands.Range[str, 1, LONGEST_CHOICE]


def _offering(matches: Callable[[Scene, str], dict[str, str]]) -> Completer:
    async def complete(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
        found = await by_the_rules_here(interaction, lambda scene: matches(scene, text[:LONGEST_CHOICE]))
        return list(starmap(choice_of, islice(found.items(), MENU_CHOICES)))

    return complete


class LearningCommands(Commands):
    @command(description="What you can do now")
    async def help(self, interaction: Interaction) -> None:
        if campaigns_in_reach(interaction):
            await (await Exchange.begin(interaction, applies=agenda)).show_card(help_card)
        else:
            in_server, may_create = interaction.guild_id is not None, interaction.permissions.manage_channels
            card = help_without_campaign(in_server=in_server, may_create=may_create)
            await Reply.to(interaction).send(*card_messages(card, 0))

    @command(description="Look up a rule, injury, skill, territory, scenario, item, table or result")
    @option("topic", "A rough name or a question", complete=_offering(topics_like))
    @option("share", "Show it to everyone in the channel")
    async def rules(self, interaction: Interaction, topic: Typed = "", share: bool = False) -> None:
        await show_rule(interaction, topic, share)

    @command(description="Roll dice, or on a table. It changes nothing")
    @option("dice", "Such as D3, D66, 2D6x10 or D3+3, or a table's name", complete=_offering(rolls_like))
    @option("share", "Show it to everyone; on by default")
    async def roll(self, interaction: Interaction, dice: Typed, share: bool = True) -> None:
        await show_roll(interaction, dice, share)
