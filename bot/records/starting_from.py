"""Finding what a new campaign starts from: an earlier campaign of the same Arbitrator, or a file."""

from collections import Counter
from operator import attrgetter
from typing import NamedTuple

import discord
from discord import app_commands

from bot.arbitrating import arbitrates
from bot.finding import Interaction, actor_of
from bot.options import choices_like
from bot.uploads import fetch
from engine.model.game import Phase
from engine.model.names import counted, find, fold
from engine.model.refusal import Refusal
from engine.rules.kernel.scene import Scene
from engine.transfer.reading import check_size
from engine.transfer.starting_from import Source, from_campaign, from_file


class _Earlier(NamedTuple):
    id: int
    name: str
    about: str


def _if_arbitrated(scene: Scene) -> _Earlier | None:
    game = scene.game
    about = f"{counted(len(game.gangs), 'gang')}, cycle {game.cycle}{', ended' if game.phase is Phase.ENDED else ''}"
    return _Earlier(scene.campaign.id, game.name, about) if arbitrates(scene) else None


async def _arbitrated(interaction: Interaction) -> dict[str, _Earlier]:
    """Their campaigns by name, newest first. Any that share a name are all numbered, so that none is picked by it."""
    referee, actor = interaction.client.referee, actor_of(interaction)
    ids = sorted(referee.campaigns_of(interaction.user.id), reverse=True)
    own = [each for id in ids if (each := await referee.read(id, actor, _if_arbitrated))]
    named = Counter(fold(each.name) for each in own)
    return {each.name if named[fold(each.name)] == 1 else f"{each.name} (no. {each.id})": each for each in own}


async def earlier_campaigns(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    return choices_like(text, tuple((name, each.about) for name, each in (await _arbitrated(interaction)).items()))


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
    id = (own.get(earlier) or find(earlier, own.values(), attrgetter("name"), "campaign of yours")).id
    return await from_campaign(interaction.client.referee, id, actor_of(interaction), guild, with_gangs=with_gangs)
