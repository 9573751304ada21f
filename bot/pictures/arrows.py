"""An attack on the map: a solid arrow for a battle over territory, a broken one for any other battle."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from math import atan2, copysign, degrees, dist
from operator import mul

from bot.pictures.domes import PITCH, ROW, spot
from bot.pictures.drawing import Figure, Outline, Point, Stamp, box, figure, fill, polar, rotated, stroke
from bot.pictures.emblems import Emblem, badge
from bot.pictures.palette import BONE, SOOT
from engine.model.hexes import Place, steps_between
from engine.model.sector import Sector

_HEAD = 36
_STEP = 10
_BADGE_HEIGHT = 30
_BOWS = (40, -40, 65, -65, 20, -20)


def attack_arrows(sector: Sector, marks: dict[int, Emblem]) -> Iterator[tuple[Stamp, Stamp]]:
    """Each arrow, from the Aggressor's nearest ground: the part to go under the nameplates, and the part over them."""
    used: set[frozenset[Place]] = set()
    for attack in sorted(sector.attacks, key=lambda attack: not attack.territory):
        targets = [site for site in sector.sites if site.id == attack.territory] or sector.held_by(attack.defender)
        origins = sector.held_by(attack.aggressor)
        routes = [(origin.place, target.place) for origin in origins for target in targets if origin is not target]
        if not routes:
            continue
        route = min(routes, key=lambda route: (frozenset(route) in used, steps_between(*route)))
        used.add(frozenset(route))
        mark, broken = marks[attack.aggressor], not attack.territory
        if steps_between(*route) == 1:
            yield Stamp(figure()), Stamp(arrow(_hop(*route), mark.colour, broken=broken))
            continue
        path = min((_flight(*route, bow) for bow in _BOWS), key=_clutter)
        flag = min(path[2:-8] or path[:1], key=lambda point: (_cover(point), dist(point, path[0])))
        whole = arrow(path, mark.colour, broken=broken)
        yield Stamp(Figure(whole.shapes)), Stamp(figure(*whole.over, Stamp(badge(mark), *flag, 0.54)))


def _badge_of(place: Place) -> Point:
    x, y = spot(place)
    return x, y - _BADGE_HEIGHT


def _hop(origin: Place, target: Place) -> Outline:
    """Between neighbours: over the top within a row, and otherwise through the gap between two nameplates."""
    upper, lower = sorted(map(_badge_of, (origin, target)), key=lambda point: point[1])
    way = copysign(1, lower[0] - upper[0])
    pulls = ((26, -22), (50, -62), (110, -62), (134, -22))
    if upper[1] != lower[1]:
        pulls = ((30, -14), (106, -24), (78, 60), (80, ROW - 34))
    path = []
    for t in (step / 16 for step in range(17)):
        weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
        x, y = (sum(map(mul, weights, axis)) for axis in zip(*pulls, strict=True))
        path.append((upper[0] + way * x, upper[1] + y))
    return path if upper == _badge_of(origin) else path[::-1]


def _flight(origin: Place, target: Place, bow: float) -> Outline:
    start, end = _badge_of(origin), _badge_of(target)
    length, bearing = dist(start, end), _bearing(start, end)
    steps = int(length / _STEP)
    shares = (step / steps for step in range(steps + 1))
    curve = (polar(4 * bow * t * (1 - t), bearing + 90, polar(length * t, bearing, start)) for t in shares)
    path = [point for point in curve if dist(point, start) > 30 and dist(point, end) > 34]
    # One that comes from below stops short of the target's name.
    return list(takewhile(lambda point: not (abs(point[0] - end[0]) < 62 and 30 < point[1] - end[1] < 94), path))


def _cover(point: Point) -> float:
    """How squarely a point lies on some dome's badge or name: 0 is well clear."""
    row = round(point[1] / ROW)
    across = abs((point[0] - row * PITCH / 2 + PITCH / 2) % PITCH - PITCH / 2)
    down = point[1] - row * ROW
    on_badge = 55 - dist((across, down), (0, -_BADGE_HEIGHT))
    return max(0, on_badge, min(88 - across, 50 - abs(down - 36)))


def _clutter(path: Outline) -> float:
    return sum(map(_cover, path)) / len(path) + sum(map(_cover, path[-7:-2])) / 3


def arrow(path: Outline, colour: str, *, broken: bool = False) -> Figure:
    shaft = [point for point in path if dist(point, path[-1]) >= _HEAD * 0.7] or path[:1]
    if broken:
        runs = [shaft[max(0, end - 3) : end] for end in range(len(shaft), 1, -4)]
    else:
        runs = [[*shaft[: -1 : 1 + len(shaft) // 12], shaft[-1]]]
    # Turned in steps, so that arrows share their heads.
    head = _head(colour, round(_bearing(shaft[-1], path[-1]) / 6) * 6)
    return figure(stroke(SOOT, 21, *runs), stroke(BONE, 15, *runs), stroke(colour, 11, *runs), Stamp(head, *path[-1]))


@lru_cache(maxsize=1024)
def _head(colour: str, bearing: int) -> Figure:
    def outline(margin: float) -> Outline:
        back, wing = -_HEAD - margin * 1.3, 18 + margin * 1.9
        return rotated([(margin * 2, 0), (back, wing), (back + 7, 0), (back, -wing)], bearing)

    neck = rotated(box(-_HEAD - 1, -5.5, -_HEAD / 2, 5.5), bearing)
    return figure(fill(SOOT, outline(5)), fill(BONE, outline(2)), fill(colour, outline(0), neck))


def _bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))
