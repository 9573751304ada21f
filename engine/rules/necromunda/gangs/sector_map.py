"""Where territories lie, and which of them a gang can reach."""

from collections.abc import Collection
from functools import cache
from math import dist, sqrt
from operator import add, sub
from random import Random

from engine.model.gang import Gang
from engine.model.hexes import Place, centre, neighbours, steps_between
from engine.model.territory import Territory, TerritoryKind
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.holdings import held_by

_PLACES_PER_SUMP = 14
_ROOMY = 4  # an HQ with this many neighbours is not stuck in a corner
_SPREADING_PASSES = 4


def lay_out(turn: Turn) -> None:
    """Give a place to every territory that lacks one, and forget those that are gone. Nothing placed ever moves."""
    game = turn.game
    places = game.map.places = {key: place for key, place in game.map.places.items() if key in game.territories}
    waiting = [territory for territory in game.territories.values() if territory.id not in places]
    if waiting and not places:
        # One roll seeds the whole map, so that the log is not flooded with a die for every place.
        places.update(_new_map(waiting, Random(turn.roll(None, "D1000000", "sector map").total)))
        return
    hqs = [territory for territory in game.territories.values() if territory.kind is TerritoryKind.HQ]
    # A gang at a time, HQ first, so that each newcomer's ground lies together.
    for territory in sorted(waiting, key=lambda new: (new.holder, new.kind is not TerritoryKind.HQ)):
        homes = {hq.holder: places[hq.id] for hq in hqs if hq.id in places}
        taken = set(places.values())
        if territory.kind is TerritoryKind.HQ:
            places[territory.id] = _new_home(taken, homes.values())
        else:
            places[territory.id] = _nearest_opening(taken, homes.get(territory.holder, (0, 0)))


def within_reach(scene: Scene, gang: Gang) -> set[int]:
    """The rival territories, HQs apart, that touch one the gang holds or, when none does, lie nearest to one."""
    places = scene.game.map.places
    rivals = {rival.id for rival in scene.rivals(gang)}
    targets = {
        territory.id
        for territory in scene.game.territories.values()
        if territory.holder in rivals and territory.kind is not TerritoryKind.HQ
    }
    held = [places[territory.id] for territory in held_by(scene, gang) if territory.id in places]
    if not held or not targets <= places.keys():
        return targets
    border = {beside for place in held for beside in neighbours(place)}
    if adjacent := {target for target in targets if places[target] in border}:
        return adjacent
    steps = {target: min(steps_between(places[target], place) for place in held) for target in targets}
    fewest = min(steps.values(), default=0)
    return {target for target in targets if steps[target] == fewest}


def _new_map(territories: list[Territory], chance: Random) -> dict[int, Place]:
    ground = _ground(len(territories), chance)
    hqs = [territory.id for territory in territories if territory.kind is TerritoryKind.HQ]
    homes = _spread(len(hqs), ground)
    chance.shuffle(homes)
    places = dict(zip(hqs, homes, strict=True))
    others = (territory.id for territory in territories if territory.id not in places)
    return places | dict(zip(others, (place for place in ground if place not in homes), strict=True))


def _ground(count: int, chance: Random) -> list[Place]:
    """Connected places in random order: roughly a square, to suit a phone, with a ragged rim and a few sumps."""
    sumps = count // _PLACES_PER_SUMP
    rows = round(sqrt(count + sumps))
    remoteness = {}
    for down in range(-(rows // 2), rows - rows // 2):
        for along in range(-2 * rows, 2 * rows + 1):
            x, y = centre((along, down))
            remoteness[along, down] = abs(x - 0.25) + 8 * (y / rows) ** 4 + chance.random() * 0.45
    ground: set[Place] = set()
    rim = {(0, 0)}

    def grow() -> None:
        place = min(rim, key=remoteness.__getitem__)
        ground.add(place)
        rim.remove(place)
        rim.update(beside for beside in neighbours(place) if beside in remoteness and beside not in ground)

    for _ in range(count + sumps):
        grow()
    for _ in range(sumps):
        # A place with ground all round it can go without cutting the map in two.
        inland = sorted(place for place in ground if ground.issuperset(neighbours(place)))
        ground.remove(chance.choice(inland))
    return chance.sample(sorted(ground), count)


def _remoteness(place: Place) -> float:
    x, y = centre(place)
    return x**4 + y**4


def _crowding(one: Place, other: Place) -> float:
    return 1 / max(steps_between(one, other), 0.01) ** 5


def _spread(count: int, ground: list[Place]) -> list[Place]:
    """Places for HQs: each in turn moves to where the others crowd it least, and corners count as crowded."""
    land = set(ground)
    crowding = [0.1 * max(0, _ROOMY - len(land.intersection(neighbours(place)))) for place in ground]
    homes: list[Place] = []

    @cache
    def pressure(home: Place) -> list[float]:
        return [_crowding(home, place) for place in ground]

    for _ in range(count * _SPREADING_PASSES):
        if len(homes) == count:
            crowding = list(map(sub, crowding, pressure(homes.pop(0))))
        homes.append(ground[crowding.index(min(crowding))])
        crowding = list(map(add, crowding, pressure(homes[-1])))
    return homes


def _openings(taken: set[Place]) -> list[Place]:
    return sorted({beside for place in taken for beside in neighbours(place)} - taken)


def _nearest_opening(taken: set[Place], home: Place) -> Place:
    return min(_openings(taken), key=lambda place: (round(dist(centre(place), centre(home)), 3), _remoteness(place)))


def _new_home(taken: set[Place], homes: Collection[Place]) -> Place:
    """An opening with room round it for the gang's own ground, clear of other HQs and close to the middle."""

    def drawbacks(place: Place) -> tuple[bool, bool, float]:
        hemmed_in = len(taken.intersection(neighbours(place))) > _ROOMY
        return hemmed_in, any(beside in homes for beside in neighbours(place)), _remoteness(place)

    return min(_openings(taken), key=drawbacks)
