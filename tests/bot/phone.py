"""How tall a message stands on a phone, reckoned from the sizes in the demo's style sheet."""

import re
from textwrap import wrap

import discord

from tests.bot.server import text_of

SCREEN = 720
_WIDTH = 322  # of 390, beside the avatar
_LETTERS = 42  # to a line of an embed
_MARKUP = re.compile(r"[*`\\\u200b-\u200d]")


def words_in(message):
    labels = [getattr(control, "label", "") for row in message.components for control in row.children]
    return sum(any(map(str.isalnum, word)) for word in " ".join([text_of(message), *labels]).split())


def height_of(message):
    return 34 + _text(message.content, 22) + sum(map(_embed, message.embeds)) + sum(map(_row, message.components))


def _text(text, line_height):
    plain = _MARKUP.sub("", re.sub(r"<@\d+>", "@somebody", text or ""))
    return 8 + line_height * sum(len(wrap(line, _LETTERS)) or 1 for line in plain.split("\n")) if plain else 0


def _embed(embed):
    fields = sum(_text(f"{field.name}\n{field.value}", 18) for field in embed.fields)
    picture = 410 if embed.image.url else 0
    return 20 + _text(embed.title, 22) + _text(embed.description, 18) + fields + _text(embed.footer.text, 18) + picture


def _row(row):
    lines, room = 0, 0
    for control in row.children:
        width = max(60, 32 + 7 * len(control.label)) if isinstance(control, discord.Button) else _WIDTH
        lines, room = (lines, room - width - 8) if width <= room else (lines + 1, _WIDTH - width - 8)
    return 8 + 40 * lines
