"""A gang's badge. Its shape and its letters each tell gangs apart without the help of colour."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from bot.gang_colours import gang_colour
from bot.pictures.drawing import Figure, Inlay, Text, box, disc, figure, fill, polar, polygon
from bot.pictures.lettering import drawable, width_of
from bot.pictures.palette import SOOT, STEEL
from engine.model.sector import Holder

# Eight shapes against thirteen colours: no pairing comes round again until the 105th gang.
_SHAPES = (
    disc(27),
    box(-24, -24, 24, 24),
    polygon(4, 35),
    [(-26, -24), (26, -24), (26, 9), (0, 32), (-26, 9)],
    [polar(33 if point % 2 else 24, point * 22.5 + 22.5) for point in range(16)],
    [(0, -33), (27, -9), (27, 23), (-27, 23), (-27, -9)],
    [(-31, -23), (31, -23), (22, 0), (31, 23), (-31, 23), (-22, 0)],
    [(-35, 0), (-18, -22), (18, -22), (35, 0), (18, 22), (-18, 22)],
)
_SMALL_WORDS = {"the", "of", "and"}
_HATEFUL = {"SS", "HH"}  # letters that nobody should find on their badge


class Emblem(NamedTuple):
    name: str  # as far as the typeface can draw it
    letters: str
    colour: str
    shape: int
    upload: bytes = b""  # the gang's own picture, in place of its shape and letters


def emblems(gangs: Iterable[Holder], uploads: Mapping[str, bytes] | None = None) -> dict[int, Emblem]:
    """Older gangs choose their letters first, so that a newcomer changes nobody's badge. `uploads` are by digest."""
    found: dict[int, Emblem] = {}
    for gang in sorted(gangs, key=lambda gang: gang.id):
        taken = {emblem.letters for emblem in found.values()} | _HATEFUL
        free = (letters for letters in _monograms(drawable(gang.name, "")) if letters not in taken)
        name = drawable(gang.name, f"Gang {gang.id}")
        shape, upload = (gang.id - 1) % len(_SHAPES), (uploads or {}).get(gang.emblem, b"")
        found[gang.id] = Emblem(name, next(free, str(gang.id)), gang_colour(gang.id), shape, upload)
    return found


def _monograms(name: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+", re.sub("['’]", "", name))
    first, *rest = [word for word in words if word.casefold() not in _SMALL_WORDS] or words or [""]
    seconds = [word[0] for word in rest] + list(first[1:] + "".join(rest))
    return [(first[0] + second).upper() for second in seconds] or list(first.upper())


@lru_cache(maxsize=512)
def badge(emblem: Emblem) -> Figure:
    """About 70 units across."""
    if emblem.upload:
        frame = ((SOOT, 36), (emblem.colour, 33), (STEEL, 28))  # a mid grey shows both dark and light line art
        shapes = tuple(fill(colour, box(-half, -half, half, half)) for colour, half in frame)
        return Figure(shapes, inlay=Inlay(emblem.upload, 56))
    outline = _SHAPES[emblem.shape]
    return figure(
        fill(SOOT, [(x * 1.2, y * 1.2) for x, y in outline]),
        fill(emblem.colour, outline),
        Text(emblem.letters, 0, 0, min(32, int(40 / width_of(emblem.letters, 1))), SOOT),
    )
