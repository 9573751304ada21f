"""A card's lines as markdown."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from bot.embeds.escaping import INVISIBLE, escape, escape_inline
from engine.model.story import Line

_COLON_AFTER_A_STOP = re.compile(r"(?<=[!?]):$")  # as after a name such as "Looted!"
_NO_BREAK = "\u00a0"
_PHONE_LINE = 12  # characters: a roll this short moves to the next line whole


@lru_cache(maxsize=4096)
def markdown(line: Line | str) -> str:
    if isinstance(line, str):
        return escape(line)
    parts = []
    if lead := line.lead and escape_inline(_COLON_AFTER_A_STOP.sub("", line.lead)):
        parts.append(f"**{lead}**")
    if line.user:
        parts.append(f"<@{line.user}>")  # inside an embed, this pings nobody
    if line.text:
        parts.append(escape(line.text))
    if line.roll:
        roll = line.roll.replace("`", "")
        parts.append(f"`{roll.replace(' ', _NO_BREAK) if len(roll) <= _PHONE_LINE else roll}`")
    if line.change and line.change.before != line.change.after:
        if line.text[-1:].isalnum() and not line.roll:
            parts.append("·")
        parts.append(f"*{escape_inline(line.change.in_words)}*")
    if line.time:
        parts.append(f"<t:{line.time}:f> (<t:{line.time}:R>)")
    return " ".join(parts)


def blocks(lines: Iterable[Line | str], limit: int) -> list[str]:
    """The lines in as few texts of at most `limit` characters as hold them all."""
    shown = list(filter(str.strip, map(markdown, lines)))
    if len(whole := "\n".join(shown)) <= limit:
        return [whole] if whole else []
    packed: list[str] = []
    for piece in (piece for text in shown for piece in _pieces(text, limit)):
        if packed and len(packed[-1]) + 1 + len(piece) <= limit:
            packed[-1] += f"\n{piece}"
        else:
            packed.append(piece)
    return packed


def _pieces(text: str, limit: int) -> Iterator[str]:
    while len(text) > limit:
        cut = max(text.rfind(" ", limit // 2, limit), text.rfind("\n", limit // 2, limit))
        if cut < 0:
            backslashes = limit - len(text[:limit].rstrip("\\"))
            cut = limit - backslashes % 2  # never between a backslash and what it escapes
        yield text[:cut]
        text = INVISIBLE + text[cut:].lstrip()  # what was mid-line must not open a heading or a list
    yield text
