"""Finding what a new campaign starts from: an earlier campaign of the same Arbitrator, or a file."""

import discord
from discord import app_commands

from bot.arbitrating import arbitrates
from bot.finding import Interaction, actor_of
from bot.options import choices_like
from bot.uploads import fetch
from engine.model.names import find, unused_name
from engine.model.refusal import Refusal
from engine.transfer.reading import check_size
from engine.transfer.starting_from import Source, from_campaign, from_file


async def _arbitrated(interaction: Interaction) -> dict[str, int]:
    """By name. Of namesakes, all but the newest are numbered."""
    referee, found = interaction.client.referee, dict[str, int]()
    for id in sorted(referee.campaigns_of(interaction.user.id), reverse=True):
        allowed = await referee.read(id, actor_of(interaction), arbitrates)
        if allowed and (listing := referee.listing(id)):
            found[unused_name(listing.name, found)] = id
    return found


async def earlier_campaigns(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    return choices_like(text, tuple((name, "") for name in await _arbitrated(interaction)))


async def source_of(
    interaction: Interaction, guild: int, earlier: str, file: discord.Attachment | None, *, with_gangs: bool
) -> Source | None:
    if earlier and file:
        raise Refusal("Start from an earlier campaign or from a file, not both.")
    if with_gangs and not earlier:
        raise Refusal("Gangs come from an earlier campaign of yours. Name it in the “from” option.")
    if file:
        check_size(file.size)
        return await from_file(await fetch(file))
    if not earlier:
        return None
    if not (own := await _arbitrated(interaction)):
        raise Refusal("Only an Arbitrator of the earlier campaign can start from it, and you arbitrate none.")
    id = own[find(earlier, own, str, "campaign of yours")]
    return await from_campaign(interaction.client.referee, id, actor_of(interaction), guild, with_gangs=with_gangs)
