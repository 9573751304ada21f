"""The serial by which an announcement is found in a channel's history, written in characters that take no space."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from string import ascii_letters, digits
from typing import Any

from bot.embeds.cards import Embed

# Discord keeps these three, since emoji and several scripts need them.
_ZERO_WIDTH = "\u200b\u200c\u200d"
_WIDTH = 4
_CODES = dict(zip(f"#-._{digits}{ascii_letters}", map("".join, product(_ZERO_WIDTH, repeat=_WIDTH)), strict=False))
_LETTERS = {code: letter for letter, code in _CODES.items()}
_MARK = re.compile(r"#\d+-[\w.]+$")


def hidden(mark: str) -> str:
    return "".join(_CODES[letter] for letter in mark)


def marked(embed: Embed, mark: str) -> Embed:
    return {**embed, "footer": {"text": embed.get("footer", {}).get("text", "") + hidden(mark)}}


def marks_in(message: Mapping[str, Any]) -> Iterator[str]:
    footers = (embed.get("footer", {}).get("text", "") for embed in message.get("embeds") or ())
    for text in (message.get("content") or "", *footers):
        # Up to 0.2.0 it was in plain sight, and such a post can be in doubt across an upgrade.
        if found := _MARK.search(_revealed(text) or text):
            yield found[0]


def _revealed(text: str) -> str:
    """Read from the end, since a name in the footer may itself end in one of these characters."""
    starts = range(len(text) - _WIDTH, len(text.rstrip(_ZERO_WIDTH)) - 1, -_WIDTH)
    return "".join(_LETTERS.get(text[start : start + _WIDTH], " ") for start in reversed(starts))
