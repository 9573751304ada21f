"""Lists of items as players type them: "Lasgun x2, 3 Flak Armour"."""

import re

from engine.model.limits import clean_name, read_number
from engine.model.names import fold

_COUNTED = re.compile(r"(?:(\d{1,7}) ?[x×]? )?(.+?)(?: ?[x×] ?(\d{1,7}))?", re.IGNORECASE)


def entries_in(text: str) -> list[str]:
    """The entries of a typed list, without any that only mean "none"."""
    entries = (" ".join(part.split()) for part in re.split(r"[,;\n]", text))
    return [entry for entry in entries if entry.strip("-–—. ") and fold(entry) not in ("none", "nothing", "no", "0")]


def count_and_name(entry: str) -> tuple[int, str]:
    numbered = _COUNTED.fullmatch(entry)
    if numbered is None:
        return 1, clean_name(entry)
    return read_number(numbered[1] or numbered[3] or "1", "How many", 1), clean_name(numbered[2])
