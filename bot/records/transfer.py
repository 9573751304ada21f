"""Handing over a campaign's file, and taking one in."""

import discord

from bot.embeds.message import Attachment
from bot.exchange import Exchange
from bot.finding import Interaction, actor_of, home_for_a_campaign
from bot.prompts.drawing import card_messages
from bot.uploads import fetch
from engine.model.names import counted
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, as_lines
from engine.rules.kernel.scene import Scene
from engine.transfer.exporting import Export, export
from engine.transfer.importing import bring_up
from engine.transfer.reading import check_size
from engine.transfer.starting_from import house_rules_file


async def send_export(exchange: Exchange) -> None:
    made = await export(exchange.referee, exchange.campaign, exchange.actor)
    lines = [
        f"The game as it stands, and {counted(made.entries, 'log entry', 'log entries')}.",
        f"The oldest {made.left_out:,} did not fit in a Discord file, and are left out." if made.left_out else "",
        "It holds no dice key, no Discord id and no unrevealed secret, so it is safe to share.",
        "Give it to /campaign import to bring it up in another channel, or on another bot.",
    ]
    await _hand_over(exchange, "The campaign as a file", lines, made)


async def send_house_rules(exchange: Exchange) -> None:
    lines = [
        "The settings, house tables, prices and inventions. It holds no gang, no person and nothing secret.",
        "Any club can start from it, with the “file” option of /campaign create.",
    ]
    await _hand_over(exchange, "The house rules as a file", lines, await exchange.read(house_rules_file))


async def _hand_over(exchange: Exchange, title: str, lines: list[str], made: Export) -> None:
    [message] = card_messages(Card(Kind.CAMPAIGN, title, as_lines([*lines])), exchange.campaign)
    message.attachments = [Attachment(made.name, made.body)]
    await exchange.reply.send(message)


async def take_import(interaction: Interaction, file: discord.Attachment) -> None:
    (guild, channel), referee = home_for_a_campaign(interaction), interaction.client.referee
    if (here := referee.listing(referee.campaign_in(channel) or 0)) and not here.ended:
        raise Refusal(f"{here.name} is already being played here. Import into another channel.")
    check_size(file.size)
    campaign = await bring_up(referee, await fetch(file), guild, channel, actor_of(interaction), interaction.id)
    await Exchange(interaction, campaign).show_card(_imported)


def _imported(scene: Scene) -> Card:
    lines = [
        f"You are its Arbitrator. None of its {counted(len(scene.game.gangs), 'gang')} has a player yet.",
        "Each player uses /gang claim, and you approve. You need not answer for their gangs in the meantime.",
        "It has a new dice key and no deadlines. An undo cannot go back past the import.",
    ]
    return Card(Kind.CAMPAIGN, f"{scene.game.name} is imported", as_lines([*lines]))
