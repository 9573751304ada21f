"""The sector map: where everything goes, and the same thing in words."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from random import Random

from bot.pictures import domes
from bot.pictures.arrows import arrow, attack_arrows
from bot.pictures.domes import PITCH, ROW, spot
from bot.pictures.drawing import Drawing, Figure, Stamp, Text, figure
from bot.pictures.emblems import Emblem, emblems
from bot.pictures.frame import WIDTH, hazard_tape, heading, roll_call, stacked
from bot.pictures.lettering import drawable, width_of
from bot.pictures.palette import ASH, STEEL
from engine.model.hexes import Place, neighbours
from engine.model.names import counted
from engine.model.sector import Sector, Site
from engine.model.territory import TerritoryKind

_SMALLEST_FIELD = 5 * PITCH
_DOME_PIXELS = 132  # the least at which a name is sharp when the reader zooms in


def poster(sector: Sector, uploads: Mapping[str, bytes] | None = None) -> tuple[Drawing, int]:
    """The map with its heading and legend, and how many pixels wide to paint it."""
    marks = emblems(sector.gangs, uploads)
    tallies = [(marks[gang.id], str(len(sector.held_by(gang.id)) or "")) for gang in sector.gangs]
    ground = field(sector, marks)
    legend = roll_call(tallies, "Held")
    parts = heading(sector.campaign, sector.caption), hazard_tape(), ground, key(sector), hazard_tape(), legend
    return stacked(*parts), max(WIDTH, round(ground.width / PITCH * _DOME_PIXELS))


def field(sector: Sector, marks: dict[int, Emblem]) -> Drawing:
    """The domes and the attacks between them."""
    if not sector.sites:
        notice = Text("The sector is mapped when the campaign starts.", WIDTH / 2, 150, 44, ASH, weight=500)
        return Drawing(WIDTH, 300, figure(notice))
    sites = sector.sites
    across, down = zip(*(spot(site.place) for site in sites), strict=True)
    width, height = max(_SMALLEST_FIELD, max(across) - min(across) + PITCH + 40), max(down) - min(down) + ROW + 80
    left, top = (max(across) + min(across) - width) / 2, (max(down) + min(down) - height) / 2
    places = frozenset(site.place for site in sites)
    staked = {attack.territory for attack in sector.attacks}
    attacks = list(attack_arrows(sector, marks))
    held = [(site, marks.get(site.holder)) for site in sites]
    layers = figure(
        Stamp(_wastes(places, (left, top, left + width, top + height))),
        *(Stamp(domes.floor(mark.colour if mark else STEEL), *spot(site.place)) for site, mark in held),
        Stamp(_tunnels(places)),
        *(Stamp(_held_dome(site.kind, mark), *spot(site.place)) for site, mark in held),
        *(Stamp(domes.CONTESTED, *spot(site.place)) for site in sites if site.id in staked),
        *(tail for tail, _ in attacks),
        Stamp(_nameplates(tuple((site.place, _nameplate(site, mark)) for site, mark in held))),
        *(head for _, head in attacks),
    )
    return Drawing(width, height, figure(Stamp(layers, -left, -top)))


def key(sector: Sector) -> Drawing:
    return _key(has_minor_ground(sector))


def has_minor_ground(sector: Sector) -> bool:
    return any(site.kind is TerritoryKind.MINOR for site in sector.sites)


@lru_cache(maxsize=2)
def _key(minor: bool) -> Drawing:
    line = [(x, 0.0) for x in range(-80, 81, 10)]
    symbols = {
        "Home": domes.dome(TerritoryKind.HQ, ASH),
        "Territory": domes.dome(TerritoryKind.SPECIAL, ASH),
        "Minor": domes.dome(TerritoryKind.MINOR, ASH),
        "For territory": arrow(line, ASH),
        "Other battle": arrow(line, ASH, broken=True),
    }
    if not minor:
        del symbols["Minor"]
    parts: list[Stamp | Text] = []
    x = (WIDTH - sum(width_of(meaning, 30) + 104 for meaning in symbols)) / 2 + 50
    for meaning, symbol in symbols.items():
        parts += Stamp(symbol, x, 28, 0.34), Text(meaning, x + 40, 28, 30, ASH, "start", 500)
        x += width_of(meaning, 30) + 104
    return Drawing(WIDTH, 74, figure(*parts))


@lru_cache(maxsize=512)
def _held_dome(kind: TerritoryKind, mark: Emblem | None) -> Figure:
    return figure(Stamp(domes.dome(kind, mark.colour if mark else STEEL)), Stamp(domes.marker(mark)))


def _nameplate(site: Site, mark: Emblem | None) -> Figure:
    if site.kind is TerritoryKind.HQ and mark:
        return domes.nameplate(mark.name, mark.colour)
    return domes.nameplate(drawable(site.name, f"Territory {site.id}"))


@lru_cache(maxsize=16)
def _nameplates(plates: tuple[tuple[Place, Figure], ...]) -> Figure:
    return figure(*(Stamp(plate, *spot(place)) for place, plate in plates))


@lru_cache(maxsize=16)
def _tunnels(places: frozenset[Place]) -> Figure:
    """A tunnel for every pair of neighbours, so that what looks joined is what the rules call adjacent."""
    ways = [spot(step) for step in neighbours((0, 0))[:3]]  # the other three are drawn from their far ends
    stamps = []
    for place in sorted(places):
        if ends := tuple(end for end, beside in zip(ways, neighbours(place), strict=False) if beside in places):
            stamps.append(Stamp(domes.tunnels(ends), *spot(place)))
    return figure(*stamps)


@lru_cache(maxsize=16)
def _wastes(places: frozenset[Place], bounds: tuple[float, float, float, float]) -> Figure:
    """Sumps in the gaps, and machinery round the rim."""
    left, top, right, bottom = bounds
    stamps = []
    for place in sorted({beside for held in places for beside in neighbours(held)} - places):
        chance, (x, y) = Random(str(place)), spot(place)
        if len(places.intersection(neighbours(place))) >= 5:
            stamps.append(Stamp(chance.choice(domes.SUMPS), x, y))
        elif left + 48 < x < right - 48 and top + 50 < y < bottom - 50:
            stamps.append(Stamp(chance.choice(domes.MACHINERY), x, y))
    return figure(*stamps)


def descriptions(sector: Sector) -> Iterator[list[str]]:
    """The map in sentences: in full, and then more briefly."""
    names = {gang.id: gang.name for gang in sector.gangs}
    stakes = {site.id: site.name for site in sector.sites}
    opening = f"Map of {sector.campaign}: {sector.caption}."
    attacks = [
        f"{names[attack.aggressor]} attacks {names[attack.defender]}"
        + (f" for {stakes[attack.territory]}." if attack.territory in stakes else ".")
        for attack in sector.attacks
    ]
    free = [site.name for site in sector.held_by(0)]
    holdings = sorted(((gang.name, sector.held_by(gang.id)) for gang in sector.gangs), key=lambda pair: -len(pair[1]))
    listings = [
        f"{gang} holds {', '.join('its home' if site.kind is TerritoryKind.HQ else site.name for site in held)}."
        for gang, held in holdings
        if held
    ]
    yield [opening, *attacks, *([f"Free: {', '.join(free)}."] if free else []), *listings]
    tallies = [f"{gang} holds {len(held)}." for gang, held in holdings]
    size = f"{counted(len(sector.sites), 'territory', 'territories')}{f', {len(free)} free' if free else ''}."
    yield [opening, size, *attacks, *tallies]
    if attacks:
        yield [opening, size, *attacks]
    yield [opening, size, *([f"{counted(len(attacks), 'attack')}."] if attacks else []), *tallies]
