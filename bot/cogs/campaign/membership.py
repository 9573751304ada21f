"""/campaign move, and the rest about who plays and where."""

import discord
from discord import app_commands

from bot.arbitrating import arbitrates, as_arbitrator
from bot.cogs import Commands, command
from bot.delivery.access import PERMISSIONS
from bot.exchange import Exchange
from bot.finding import Interaction, WhichCampaign, actor_of, text_channel
from bot.options import option
from engine.model.refusal import Refusal
from engine.rules.running.membership.channel import MoveCampaign
from engine.rules.underhive.setup.moving_in import LATEST_CYCLE, MoveIn
from engine.store.directory import Listing

_TO_POST = discord.Permissions(PERMISSIONS.value & ~discord.Permissions(pin_messages=True).value)


async def _may_bring_here(interaction: Interaction, listing: Listing) -> bool:
    """A server manager may move a campaign whose channel is gone. Otherwise they must first become an Arbitrator."""
    guild, actor = interaction.guild, actor_of(interaction)
    if actor.manages_server and guild and not (guild.unavailable or guild.get_channel(listing.channel)):
        return True
    return actor.user in listing.users and await interaction.client.referee.read(listing.id, actor, arbitrates)


async def _to_bring_here(interaction: Interaction) -> Exchange:
    """The campaign to bring to this channel. Its own channel may be gone, so the whole server is searched."""
    running = interaction.client.referee.running_in_server(interaction.guild_id or 0)
    theirs = [listing.id for listing in running if await _may_bring_here(interaction, listing)]
    if not theirs:
        raise Refusal(
            "Only a campaign's Arbitrator can move it, and you have none running in this server. "
            "If its channel has been deleted, someone with the Manage Server permission can too."
        )
    if (chosen := interaction.extras.get("campaign")) in theirs:
        return Exchange(interaction, chosen)
    if len(theirs) > 1:
        raise WhichCampaign(theirs)
    return Exchange(interaction, theirs[0])


class MembershipCommands(Commands):
    @command(description="Arbitrators: move the campaign and its board to another channel")
    @option("to", "Where to; leave it out to bring your campaign to this channel")
    async def move(self, interaction: Interaction, to: discord.TextChannel | None = None) -> None:
        exchange = await (as_arbitrator(interaction) if to else _to_bring_here(interaction))
        target, member = text_channel(to or interaction.channel), interaction.user
        if not (isinstance(member, discord.Member) and target.permissions_for(member).manage_channels):
            raise Refusal("Moving a campaign needs the Manage Channels permission in the new channel.")
        if not target.permissions_for(target.guild.me).is_superset(_TO_POST):
            raise Refusal(
                "I cannot post in that channel. Give me View Channel, Send Messages, Embed Links, Attach Files "
                "and Read Message History there, and try again."
            )
        await exchange.run(MoveCampaign(target.guild.id, target.id))

    @command(name="move-in", description="Arbitrators: carry on an Underhive Campaign begun elsewhere, with no draft")
    @option("cycle", "The next cycle to be played")
    async def move_in(self, interaction: Interaction, cycle: app_commands.Range[int, 1, LATEST_CYCLE]) -> None:
        await (await as_arbitrator(interaction)).run(MoveIn(cycle))
