"""The things that stand on the map, each drawn about its own centre."""

from functools import lru_cache
from math import atan2, degrees, hypot
from random import Random

from bot.pictures.drawing import (
    Figure,
    Outline,
    Point,
    Shape,
    Stamp,
    Text,
    band,
    box,
    disc,
    figure,
    fill,
    polar,
    polygon,
    rotated,
    stroke,
)
from bot.pictures.emblems import Emblem, badge
from bot.pictures.lettering import fitted
from bot.pictures.palette import ASH, BONE, FLOOR, GLOOM, HAZARD, IRON, RUST, SLUDGE, SOOT, STEEL, mix
from engine.model.hexes import Place
from engine.model.territory import TerritoryKind

PITCH = 160  # from one dome's centre to the next in its row
ROW = 172  # taller than true hexagons, to leave room for tunnels and arrows between nameplates
_SHADOW = "#00000090"
_PLATE_MIDDLE = 36


def spot(place: Place) -> Point:
    return (place[0] + place[1] / 2) * PITCH, place[1] * ROW


@lru_cache(maxsize=16)
def floor(colour: str) -> Figure:
    def slab(inset: float) -> Outline:
        across, shoulder, peak = PITCH / 2 - inset, ROW * 0.38 - inset / 2, ROW * 0.62 - inset
        return [
            (0, -peak),
            (across, -shoulder),
            (across, shoulder),
            (0, peak),
            (-across, shoulder),
            (-across, -shoulder),
        ]

    return figure(
        fill(SOOT, slab(-2)), fill(mix(FLOOR, colour, 0.4), slab(2.5)), fill(mix(GLOOM, colour, 0.19), slab(5))
    )


@lru_cache(maxsize=8)
def tunnels(ends: tuple[Point, ...]) -> Figure:
    """The tunnels that run from one dome to its neighbours."""

    def each(*boxes: tuple[float, float, float, float]) -> list[Outline]:
        return [
            rotated(box(start * hypot(x, y), top, end * hypot(x, y), bottom), degrees(atan2(y, x)))
            for x, y in ends
            for start, top, end, bottom in boxes
        ]

    ribs = ((share - 0.01, -13, share + 0.01, 13) for share in (0.3, 0.4, 0.5, 0.6, 0.7))
    return figure(
        fill(SOOT, *each((0.2, -14, 0.8, 14))),
        fill(IRON, *each((0.2, -10, 0.8, 10))),
        fill(STEEL, *each((0.2, -6, 0.8, -3), *ribs)),
    )


def _glass(colour: str, radius: float) -> list[Shape]:
    """A geodesic roof, lit from the upper left."""
    rim, crown = polygon(12, radius, 15), polygon(6, radius * 0.58, 0)
    panes = [[crown[n], rim[2 * n - 1], rim[2 * n]] for n in range(6)]
    return [
        fill(mix(colour, SOOT, 0.52), disc(radius)),
        fill(mix(colour, SOOT, 0.3), disc(radius * 0.88, (-radius * 0.07, -radius * 0.09))),
        fill(colour, panes[4], panes[3]),
        fill(mix(colour, SOOT, 0.1), [crown[3], crown[4], rim[7], rim[6]], [crown[4], crown[5], rim[9], rim[8]]),
        stroke(mix(colour, SOOT, 0.72), 1.6, [*crown, crown[0]], *([*pane, pane[0]] for pane in panes)),
    ]


@lru_cache(maxsize=64)
def dome(kind: TerritoryKind, colour: str) -> Figure:
    if kind is TerritoryKind.HQ:
        towers = polygon(6, 71)
        return figure(
            fill(SOOT, polygon(6, 80), *(disc(16, tower) for tower in towers)),
            fill(colour, polygon(6, 76), *(disc(13, tower) for tower in towers)),
            fill(SOOT, polygon(6, 64), *(disc(5, tower) for tower in towers)),
            *_glass(colour, 52),
        )
    radius = 46 if kind is TerritoryKind.MINOR else 66
    return figure(
        fill(_SHADOW, disc(radius + 3, (3, 6))),
        fill(SOOT, disc(radius + 2)),
        fill(IRON, disc(radius)),
        fill(STEEL, band(radius - 3, radius, 170, 300)),
        fill(RUST, band(radius - 7, radius, 305, 335), band(radius - 7, radius, 70, 115)),
        fill(ASH, *(polygon(4, 2, 0, bolt) for bolt in polygon(16, radius - 4))),
        *_glass(colour, radius - 8),
    )


@lru_cache(maxsize=1024)
def marker(emblem: Emblem | None) -> Figure:
    """Who holds a dome: a gang's badge, or a tag to say that it is free."""
    if emblem:
        return figure(Stamp(badge(emblem), 0, -29, 0.95))
    return figure(
        fill(SOOT, box(-37, -42, 37, -8)), fill(HAZARD, box(-34, -39, 34, -11)), Text("FREE", 0, -25, 24, SOOT)
    )


@lru_cache(maxsize=64)
def _plate(lines: int, colour: str, edge: str) -> Figure:
    def panel(across: float, down: float) -> Outline:
        corner = [(across - 6, down), (across, down - 6)]
        half = [*corner, *((x, -y) for x, y in reversed(corner))]
        return [*half, *((-x, -y) for x, y in half)]

    down = 6 + 13 * lines
    return figure(fill(edge, panel(76, down)), fill(colour, panel(74.5, down - 1.5)))


@lru_cache(maxsize=2048)
def nameplate(name: str, paint: str = "") -> Figure:
    """An HQ's nameplate is painted in its gang's colour."""
    colour, edge, ink = (paint, SOOT, SOOT) if paint else (SOOT, IRON, BONE)
    lines, size = fitted(name, 142, 28, 22)
    top = _PLATE_MIDDLE - 13 * (len(lines) - 1)
    return figure(
        Stamp(_plate(len(lines), colour, edge), 0, _PLATE_MIDDLE),
        *(Text(line, 0, top + 26 * row - 1, size, ink) for row, line in enumerate(lines)),
    )


CONTESTED = figure(
    fill(SOOT, band(64, 84, 0, 180), band(64, 84, 180, 360)),
    fill(HAZARD, *(band(68, 81, start, start + 17) for start in range(0, 360, 30))),
)


def _sump(chance: Random) -> Figure:
    swell = [chance.uniform(0.82, 1.1) for _ in range(9)]
    shore = [polar(swell[n // 4] + (swell[(n // 4 + 1) % 9] - swell[n // 4]) * (n % 4) / 4, n * 10) for n in range(36)]
    depths = ((68, SOOT), (62, mix(SLUDGE, SOOT, 0.8)), (52, mix(SLUDGE, SOOT, 0.62)), (34, mix(SLUDGE, SOOT, 0.45)))
    bubbles = (disc(chance.uniform(2, 5), polar(chance.uniform(8, 42), n * 55)) for n in range(7))
    return figure(
        *(fill(colour, [(x * reach, y * reach) for x, y in shore]) for reach, colour in depths), fill(SLUDGE, *bubbles)
    )


SUMPS = tuple(_sump(Random(seed)) for seed in range(3))

_DIM, _DIMMER = mix(IRON, GLOOM, 0.3), mix(FLOOR, GLOOM, 0.3)
_FAN = figure(
    fill(_DIMMER, box(-44, -44, 44, 44)),
    fill(_DIM, disc(40), *(disc(3, bolt) for bolt in polygon(4, 52, 45))),
    fill(SOOT, disc(35)),
    fill(_DIM, disc(8), *(band(6, 32, start, start + 34) for start in range(0, 360, 72))),
)
_TANKS = figure(
    fill(SOOT, *(disc(26, tank) for tank in polygon(3, 29))),
    fill(mix(RUST, GLOOM, 0.45), *(disc(23, tank) for tank in polygon(3, 29))),
    fill(mix(RUST, GLOOM, 0.7), *(disc(17, tank) for tank in polygon(3, 29))),
    fill(_DIM, *(disc(5, tank) for tank in polygon(3, 29))),
)
_GRATE = figure(
    fill(_DIM, box(-46, -30, 46, 30)),
    fill(SOOT, *(box(x, -24, x + 7, 24) for x in range(-39, 36, 12))),
)
MACHINERY = (_FAN, _TANKS, _GRATE)
