"""Discord's markdown as HTML. The library reads the spans; Discord, unlike CommonMark, decides blocks line by line."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

_FENCE = re.compile(r"```(?:[\w+-]*\n)?(.+?)```\n?", re.DOTALL)
_LEAD = re.compile(r"(?:(#{1,3}|-#|>|[-*]|\d+\.) )?(.*)")
_BLOCKS = {"#": "h1", "##": "h2", "###": "h3", "-#": "subtext", ">": "quote", "-": "bullet", "*": "bullet", "": "plain"}
_SPECIAL = re.compile(
    r"<t:(?P<time>-?\d{1,10})(?::(?P<style>[tTdDfFR]))?>"
    r"|<(?P<sign>[@#])[!&]?(?P<id>\d+)>"
    r"|<(?P<command>/[\w -]+):\d+>"
    r"|<a?(?P<emoji>:\w+:)\d+>"
)
_TIME_STYLES = {
    "t": "{0:%H:%M}",
    "T": "{0:%H:%M:%S}",
    "d": "{0:%d/%m/%Y}",
    "D": "{0.day} {0:%B %Y}",
    "f": "{0.day} {0:%B %Y %H:%M}",
    "F": "{0:%A}, {0.day} {0:%B %Y %H:%M}",
}
_UNITS = {"year": 365 * 86_400, "month": 30 * 86_400, "day": 86_400, "hour": 3_600, "minute": 60}


def _relative(seconds: float) -> str:
    for unit, length in _UNITS.items():
        if abs(seconds) >= 0.9 * length:
            count = round(abs(seconds) / length)
            words = f"{count} {unit}s" if count > 1 else f"{'an' if unit == 'hour' else 'a'} {unit}"
            return f"in {words}" if seconds > 0 else f"{words} ago"
    return "just now"


class Markdown:
    def __init__(self, name_of: Callable[[int], str], now: Callable[[], datetime]) -> None:
        self._name_of, self._now = name_of, now
        rules = ["escape", "emphasis", "strikethrough", "backticks", "link", "autolink"]
        self._reader = MarkdownIt("zero").enable(rules)
        self._reader.inline.ruler.before("autolink", "special", self._read_special)
        for name, rule in {"strong_open": _strong, "strong_close": _strong, "link_open": _link}.items():
            self._reader.add_render_rule(name, rule)

    def inline(self, text: str) -> Markup:
        return Markup(self._reader.renderInline(text))

    def blocks(self, text: str) -> Markup:
        parts = enumerate(_FENCE.split(text))
        return Markup().join(Markup("<pre>{}</pre>").format(part) if n % 2 else self._prose(part) for n, part in parts)

    def _prose(self, text: str) -> Markup:
        html = Markup()
        lines = (found.groups("") for line in text.split("\n") if (found := _LEAD.match(line)))
        for lead, run in groupby(lines, lambda line: line[0]):
            kind, texts = _BLOCKS.get(lead, "numbered"), [words for _, words in run]
            for words in ["\n".join(texts)] if kind in ("plain", "quote") else texts:
                html += Markup('<div class="{}" data-lead="{}">{}\n</div>').format(kind, lead, self.inline(words))
        return html if text else Markup()

    def _read_special(self, state: StateInline, silent: bool) -> bool:
        if not (found := _SPECIAL.match(state.src, state.pos, state.posMax)):
            return False
        if not silent:
            state.push("html_inline", "", 0).content = str(self._special(found))
        state.pos = found.end()
        return True

    def _special(self, found: re.Match[str]) -> Markup:
        if found["time"]:
            when, style = datetime.fromtimestamp(max(int(found["time"]), 0), UTC), found["style"] or "f"
            away = (when - self._now()).total_seconds()
            shown = _relative(away) if style == "R" else _TIME_STYLES[style].format(when)
            return Markup("<time>{}</time>").format(shown)
        if found["emoji"]:
            return Markup.escape(found["emoji"])
        name = found["command"] or found["sign"] + self._name_of(int(found["id"]))
        return Markup('<span class="mention">{}</span>').format(name)


def _strong(_: object, tokens: Sequence[Token], place: int, *__: Any) -> str:
    """In Discord, two underscores underline."""
    tag = "u" if tokens[place].markup == "__" else "strong"
    return f"<{tag}>" if tokens[place].nesting > 0 else f"</{tag}>"


def _link(_: object, tokens: Sequence[Token], place: int, *__: Any) -> str:
    address = str(tokens[place].attrs["href"])
    if not address.startswith(("https://", "http://")):
        return "<a>"
    return str(Markup('<a href="{}" target="_blank" rel="noreferrer">').format(address))
