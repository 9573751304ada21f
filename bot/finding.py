"""Who is asking, and which campaign they mean."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.embeds.cards import embeds_of
from bot.embeds.message import Message
from bot.prompts.components import ROWS, button, rows
from bot.prompts.control_ids import ControlId, Verb
from bot.reply import Reply
from bot.services import HeldCommand, Services
from engine.model.campaign import Actor
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.scene import Scene

Interaction = discord.Interaction[Services]
Applies = Callable[[Scene], object]  # false, or a refusal, where a command makes no sense

# A command's extras, which let it reach campaigns that have ended.
ENDED_TOO = {"ended": True}  # in a DM
EARLIER_TOO = {**ENDED_TOO, "earlier": True}  # and in a channel where another has begun since


class WhichCampaign(Refusal):
    def __init__(self, campaigns: list[int]) -> None:
        super().__init__("You are in several campaigns. Use the command in the channel of the one you mean.")
        self.campaigns = campaigns


def actor_of(interaction: Interaction, for_gang: int = 0) -> Actor:
    user = interaction.user
    return Actor(user.id, user.display_name, for_gang, interaction.permissions.manage_guild)


def campaigns_in_reach(interaction: Interaction) -> list[int]:
    """The campaign of this channel or this thread's channel or, in a DM, the person's own."""
    referee, found = interaction.client.referee, _running_and_ended(interaction)
    extras = interaction.command.extras if interaction.command else {}
    if interaction.guild_id is not None:
        return found if extras.get("earlier") else found[:1]
    if extras.get("ended"):
        return found
    return [own for own in found if (listing := referee.listing(own)) and not listing.ended] or found


def _running_and_ended(interaction: Interaction) -> list[int]:
    referee = interaction.client.referee
    if interaction.guild_id is None:
        return referee.campaigns_of(interaction.user.id)
    here = referee.campaigns_in(interaction.channel_id or 0)
    if not here and isinstance(interaction.channel, discord.Thread):
        return referee.campaigns_in(interaction.channel.parent_id)
    return here


async def find_campaign(interaction: Interaction, applies: Applies | None = None) -> int:
    if chosen := interaction.extras.get("campaign"):
        if chosen not in _running_and_ended(interaction):
            raise Refusal("You are no longer in that campaign, or it is no longer here.")
        return int(chosen)
    campaigns = campaigns_in_reach(interaction)
    if not campaigns:
        if interaction.guild_id is None:
            raise Refusal("You are in no campaign. Join one with /gang found in its channel.")
        raise Refusal("There is no campaign in this channel. Go to its channel, or start one with /campaign create.")
    if applies and len(campaigns) > 1:
        campaigns = [found for found in campaigns if await _fits(interaction, found, applies)] or campaigns
    if len(campaigns) > 1:
        raise WhichCampaign(campaigns)
    return campaigns[0]


async def _fits(interaction: Interaction, campaign: int, applies: Applies) -> bool:
    try:
        return bool(await interaction.client.referee.read(campaign, actor_of(interaction), applies))
    except Refusal:
        return False


async def ask_which(interaction: Interaction, asked: WhichCampaign) -> None:
    bot = interaction.client
    if not isinstance(interaction.command, app_commands.Command):
        return await Reply.to(interaction).warn(str(asked))
    given, command = vars(interaction.namespace), interaction.command
    arguments = {known.name: given[known.display_name] for known in command.parameters if known.display_name in given}
    bot.held_commands[interaction.id] = HeldCommand(command, arguments)
    buttons = []
    for listing in filter(None, map(bot.referee.listing, asked.campaigns)):
        channel = bot.get_channel(listing.channel)
        where = f"#{channel.name}, {channel.guild.name}" if isinstance(channel, discord.abc.GuildChannel) else ""
        where = f"{'ended, ' if listing.ended else ''}{where or f'campaign {listing.id}'}"
        name = f"{listing.name[:32]} ({where})"
        buttons.append(button(name, ControlId(listing.id, ref=str(interaction.id)).id(Verb.CAMPAIGN)))
    card = Card(Kind.PROMPT, "Which campaign?", [Line(f"Choose where /{command.qualified_name} applies.")])
    return await Reply.to(interaction).send(Message(embeds_of(card), rows(buttons)[:ROWS]))


async def resume_command(interaction: Interaction, control: ControlId) -> None:
    held = interaction.client.held_commands.pop(int(control.ref), None)
    if held is None:
        raise Refusal("I no longer have that command. Please type it again.")
    interaction.extras["campaign"] = control.campaign
    callback: Callable[..., Awaitable[object]] = held.command.callback
    await callback(held.command.binding, interaction, **held.arguments)


def home_for_a_campaign(interaction: Interaction) -> tuple[int, int]:
    """This server and channel, if this person may put a campaign here."""
    channel = text_channel(interaction.channel)
    if not interaction.permissions.manage_channels:
        raise Refusal("Putting a campaign in a channel needs the Manage Channels permission there.")
    return channel.guild.id, channel.id


def text_channel(channel: object) -> discord.TextChannel:
    """The only kind that can hold a campaign: a thread is archived, and a voice channel's chat has no pins."""
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("A campaign lives in a server's text channel, not in a DM, a thread or a voice channel's chat.")
    return channel
