"""What surrounds a picture: its heading, and the list of gangs."""

from collections.abc import Sequence
from math import ceil

from bot.pictures.drawing import Drawing, Stamp, Text, box, figure, fill
from bot.pictures.emblems import Emblem, badge
from bot.pictures.lettering import drawable, fitted, width_of
from bot.pictures.palette import ASH, BONE, HAZARD, SOOT

WIDTH = 1200
MARGIN = 32

Sizes = tuple[int, int]  # of letters: the largest and the smallest

_STRIPE = figure(fill(HAZARD, [(14, 0), (38, 0), (24, 14), (0, 14)]))


def hazard_tape() -> Drawing:
    return Drawing(
        WIDTH, 14, figure(fill(SOOT, box(0, 0, WIDTH, 14)), *(Stamp(_STRIPE, x) for x in range(-24, WIDTH, 48)))
    )


def name_in_room(
    name: str, left: float, middle: float, room: float, whole: Sizes, split: Sizes, spacing: float = 1.08
) -> list[Text]:
    """On one line at one of the `whole` sizes if it fits, and otherwise on two at one of the `split` sizes."""
    lines, size = fitted(name, room, *whole, most_lines=1)
    if lines != [name]:
        lines, size = fitted(name, room, *split)
    top = middle - (len(lines) - 1) * size * spacing / 2
    return [Text(line, left, top + row * size * spacing, size, BONE, "start") for row, line in enumerate(lines)]


def heading(campaign: str, caption: str) -> Drawing:
    caption = caption.upper()
    room = WIDTH - 3 * MARGIN - width_of(caption, 40)
    title = name_in_room(drawable(campaign, "Underhive").upper(), MARGIN, 56, room, (60, 44), (42, 30))
    return Drawing(WIDTH, 104, figure(*title, Text(caption, WIDTH - MARGIN, 56, 40, HAZARD, "end")))


def roll_call(gangs: Sequence[tuple[Emblem, str]], counting: str = "") -> Drawing:
    """Each gang's badge and name, with a figure beside it. `counting` heads each column of figures."""
    columns, row_height, size = (2, 70, 36) if len(gangs) <= 14 else (3, 46, 25)
    rows = ceil(len(gangs) / columns)
    column_width = (WIDTH - MARGIN) / columns
    parts: list[Stamp | Text] = []
    headed = bool(counting) and any(tally for _, tally in gangs)
    head = 44 if headed else 16
    for number, (emblem, tally) in enumerate(gangs):
        left, middle = MARGIN + number // rows * column_width, head + (number % rows + 0.5) * row_height
        start, end = left + row_height + 4, left + column_width - MARGIN
        room = end - start - width_of(f" {tally}", size)
        name = name_in_room(emblem.name, start, middle, room, (size, size - 4), (size - 6, size - 8), spacing=1)
        parts.append(Stamp(badge(emblem), left + row_height / 2 - 4, middle, row_height / 80))
        parts += (line._replace(weight=500) for line in name)
        parts.append(Text(tally, end, middle, size, ASH, "end"))
        if headed and number % rows == 0:
            parts.append(Text(counting, end, 30, 28, ASH, "end", 500))
    return Drawing(WIDTH, head + rows * row_height + 16, figure(*parts))


def stacked(*drawings: Drawing) -> Drawing:
    """One below another, each scaled to the full width."""
    stamps, height = [], 0.0
    for drawing in drawings:
        stamps.append(Stamp(drawing.figure, 0, height, WIDTH / drawing.width))
        height += drawing.height * WIDTH / drawing.width
    return Drawing(WIDTH, height, figure(*stamps))
