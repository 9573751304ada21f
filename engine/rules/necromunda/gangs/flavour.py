"""Lines of colour that name the fighters and places involved. They are chosen without dice, so no luck moves."""

import zlib
from collections.abc import Sequence
from typing import ClassVar, TypeVar

from engine.model.gang import Gang
from engine.model.story import Line
from engine.model.tables import Catalogue
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.holdings import held_by

T = TypeVar("T")


class Flavour(Catalogue, frozen=True):
    file: ClassVar[str] = "flavour.toml"

    lines: dict[str, tuple[str, ...]]


def flavour(scene: Scene, occasion: str, number: int, **names: str) -> Line:
    """Occasions that are numbered one after another never get the same line."""
    return Line(_in_turn(scene, scene.tables.of(Flavour).lines[occasion], number).format(**names))


def gang_flavour(scene: Scene, occasion: str, gang: Gang, **names: str) -> Line:
    """With one of the gang's fighters, at one of its territories."""
    number = scene.game.cycle + gang.id
    fighter = _in_turn(scene, [fighter.name for fighter in gang.fit_fighters] or ["Somebody"], number)
    place = _in_turn(scene, [territory.name for territory in held_by(scene, gang)] or ["the hideout"], number)
    return flavour(scene, occasion, number, gang=gang.name, fighter=fighter, place=place, **names)


def _in_turn(scene: Scene, things: Sequence[T], number: int) -> T:
    return things[(zlib.crc32(scene.game.name.encode()) + number) % len(things)]
