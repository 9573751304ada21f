"""Keeping text as text. Only what Discord would act on is touched, so ordinary sentences pass through unchanged."""

import re
from functools import lru_cache

INVISIBLE = "\u200b"

_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT_WORD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"
_RIGHT_TO_LEFT_RUN = re.compile(f"{_RIGHT_TO_LEFT_WORD}(?: {_RIGHT_TO_LEFT_WORD})*")
_INLINE_MARKUP = re.compile(
    r"""[\\*`]
      | (?<![A-Za-z0-9])_ | _(?![A-Za-z0-9])
      | ~(?=~) | (?<=~)~ | \|(?=\|) | (?<=\|)\|
      | \](?=\()
      | :(?=[a-z+][\w+-]*:)""",
    re.VERBOSE,
)
# A backslash does not stop Discord from finding a mention or an address, but an invisible space does.
_BREAK_AFTER = re.compile(r"<(?=\S)|@(?=everyone|here)|:(?=//)|discord(?:app)?(?=\.(?:gg|com)/)|www(?=\.)", re.I)
_BLOCK_MARKUP = re.compile(r"^([ \t]*(?:\d+(?=[.)](?!\S)))?)([#>]|-(?![^#\s-])|\+(?!\S)|(?<=\d)[.)])", re.MULTILINE)


@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    """For anywhere that Discord reads markdown."""
    text = _INLINE_MARKUP.sub(r"\\\g<0>", _BREAK_AFTER.sub(rf"\g<0>{INVISIBLE}", _DIRECTION_CONTROLS.sub("", text)))
    return _RIGHT_TO_LEFT_RUN.sub("\u2068\\g<0>\u2069", _BLOCK_MARKUP.sub(r"\1\\\2", text))


def escape_inline(text: str) -> str:
    """For one line that follows other markup, where a heading or a list cannot begin."""
    return escape(" ".join(("…", *text.split())))[2:]


@lru_cache(maxsize=1024)
def heading(text: str, limit: int) -> str:
    """For a title or a field's name."""
    shown = escape_inline(text)
    return shown if len(shown) <= limit else shown[: limit - 1].rstrip("\\") + "…"


@lru_cache(maxsize=2048)
def label(text: str, limit: int) -> str:
    """For where Discord reads no markdown: buttons, menus, footers."""
    shown = " ".join((text if text.isascii() else _DIRECTION_CONTROLS.sub("", text)).split())
    return shown if len(shown) <= limit else shown[: limit - 1].rstrip() + "…"
