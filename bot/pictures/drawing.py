"""A drawing as data, so that a picture and a page are made from one description."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import cos, radians, sin
from typing import Literal, NamedTuple

Point = tuple[float, float]
Outline = Sequence[Point]


class Shape(NamedTuple):
    outlines: list[Outline]
    colour: str
    width: float = 0  # of a line along the points; 0 fills them instead


class Text(NamedTuple):
    words: str
    x: float
    y: float  # the middle of a capital letter
    size: float
    colour: str
    anchor: Literal["start", "middle", "end"] = "middle"
    weight: int = 700

    @property
    def baseline(self) -> float:
        return self.y + self.size * 0.355


class Stamp(NamedTuple):
    figure: "Figure"
    x: float = 0
    y: float = 0
    scale: float = 1


class Inlay(NamedTuple):
    """An uploaded picture, fitted into a square. Only a painting shows it."""

    image: bytes
    side: float


@dataclass(frozen=True, eq=False)
class Figure:
    """Shapes, with stamps and text over them. However often it is stamped, it is painted or written out once."""

    shapes: tuple[Shape, ...] = ()
    over: tuple[Stamp | Text, ...] = ()
    inlay: Inlay | None = None


class Drawing(NamedTuple):
    width: float
    height: float
    figure: Figure


def figure(*parts: Shape | Stamp | Text) -> Figure:
    shapes = tuple(part for part in parts if isinstance(part, Shape))
    return Figure(shapes, tuple(part for part in parts if not isinstance(part, Shape)))


def fill(colour: str, *outlines: Outline) -> Shape:
    return Shape(list(outlines), colour)


def stroke(colour: str, width: float, *lines: Outline) -> Shape:
    return Shape(list(lines), colour, width)


def polar(radius: float, degrees: float, about: Point = (0, 0)) -> Point:
    """Degrees run clockwise from three o'clock."""
    return about[0] + radius * cos(radians(degrees)), about[1] + radius * sin(radians(degrees))


def polygon(sides: int, radius: float, turned: float = -90, about: Point = (0, 0)) -> Outline:
    return [polar(radius, turned + 360 * corner / sides, about) for corner in range(sides)]


def disc(radius: float, about: Point = (0, 0)) -> Outline:
    return polygon(min(48, 8 + int(radius)), radius, 0, about)


def arc(radius: float, start: float, end: float) -> Outline:
    steps = int(abs(end - start) / 8) + 1
    return [polar(radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def band(inner: float, outer: float, start: float, end: float) -> Outline:
    return [*arc(outer, start, end), *arc(inner, end, start)]


def box(left: float, top: float, right: float, bottom: float) -> Outline:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def rotated(outline: Iterable[Point], degrees: float) -> Outline:
    across, down = polar(1, degrees)
    return [(x * across - y * down, x * down + y * across) for x, y in outline]
