"""A card as embeds, split where it would pass one of Discord's limits.

Embeds are the plain dictionaries of Discord's API, since building objects only to serialise them costs every reply.
"""

from collections.abc import Iterable
from typing import Any

from bot.embeds.escaping import INVISIBLE, heading, label
from bot.embeds.lines import blocks
from bot.gang_colours import gang_colour
from engine.model.story import Card, Kind

Embed = dict[str, Any]

MESSAGE_CHARACTERS = 6_000
MESSAGE_EMBEDS = 10
_TITLE = 256
_DESCRIPTION = 4_096
_FIELD = 1_024
_FIELDS = 25
_FOOTER = 300
_FOOTER_ROOM = _FOOTER + 160  # delivery adds a log number and a serial

COLOURS = {
    Kind.CAMPAIGN: 0x8FA3AD,
    Kind.DRAFT: 0x4FA3A5,
    Kind.EVENT: 0x9B6BD3,
    Kind.REVEAL: 0xF07F2E,
    Kind.BATTLE: 0xD23B3B,
    Kind.DOWNTIME: 0x6C9A5B,
    Kind.EXPLORE: 0x9CCC3D,
    Kind.WRAP_UP: 0x7B8CB8,
    Kind.TRADE: 0xC08A4B,
    Kind.RAID: 0x2F6FE0,
    Kind.TITLES: 0xF4D03F,
    Kind.DIGEST: 0xC9C2B0,
    Kind.OVERRIDE: 0xE266AE,
    Kind.GANG: 0x3FB68B,
    Kind.BOARD: 0x56B4E9,
    Kind.PROMPT: 0xE8A317,
    Kind.STORY: 0x8C4A5E,
}
WARNING_COLOUR = 0xED4245


def embeds_of(card: Card, room: int = MESSAGE_CHARACTERS) -> list[Embed]:
    """One embed, or as many of at most `room` characters as the card needs. Nothing is cut."""
    room -= _FOOTER_ROOM
    colour = int(gang_colour(card.gang)[1:], 16) if card.gang else COLOURS[card.kind]
    embed: Embed = {"color": colour}
    embeds, used = [embed], 0
    if title := heading(card.title, _TITLE):
        embed["title"], used = title, len(title)
    for text in blocks(card.lines, min(_DESCRIPTION, room - _TITLE)):
        if "description" in embed:
            embeds.append(embed := {"color": colour})
            used = 0
        embed["description"] = text
        used += len(text)
    for section in card.sections:
        name = heading(section.heading, _TITLE) or INVISIBLE
        for value in blocks(section.lines, _FIELD):
            if used + len(name) + len(value) > room or len(embed.get("fields", ())) == _FIELDS:
                embeds.append(embed := {"color": colour})
                used = 0
            embed.setdefault("fields", []).append({"name": name, "value": value, "inline": section.inline})
            used += len(name) + len(value)
            name = INVISIBLE
    if footer := label(card.footer, _FOOTER):
        embed["footer"] = {"text": footer}
    if len(embed) == 1:
        embed["description"] = INVISIBLE
    return embeds


def warning(text: str) -> Embed:
    return {"color": WARNING_COLOUR, "description": blocks([text or "That cannot be done."], _FIELD)[0]}


def size(embed: Embed) -> int:
    """The characters that count towards a message's limit."""
    fields = sum(len(field["name"]) + len(field["value"]) for field in embed.get("fields", ()))
    margins = len(embed.get("footer", {}).get("text", "")) + len(embed.get("author", {}).get("name", ""))
    return len(embed.get("title", "")) + len(embed.get("description", "")) + fields + margins


def fit(embeds: list[Embed], room: int = MESSAGE_CHARACTERS, count: int = MESSAGE_EMBEDS) -> bool:
    return len(embeds) <= count and sum(map(size, embeds)) <= room


def pages(embeds: Iterable[Embed], room: int = MESSAGE_CHARACTERS, count: int = MESSAGE_EMBEDS) -> list[list[Embed]]:
    """The embeds in order, grouped into as few messages as hold them."""
    grouped: list[list[Embed]] = []
    for embed in embeds:
        if grouped and fit([*grouped[-1], embed], room, count):
            grouped[-1].append(embed)
        else:
            grouped.append([embed])
    return grouped
