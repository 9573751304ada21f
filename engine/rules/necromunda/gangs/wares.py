"""What the Trading Post lists in this campaign."""

import re
from functools import cache
from math import ceil

from msgspec.structs import replace

from engine.model.catalogues import Bionic, Wares, shipped_wares
from engine.model.fighter import Item
from engine.model.names import fold
from engine.model.tables import catalogue
from engine.model.trade import Ware
from engine.rules.kernel.scene import Scene

MASTER_CRAFTED = "Master-crafted"
_MASTER_CRAFTED_NAME = re.compile(r"master[ -]?crafted (?!master)(.+)", re.IGNORECASE)
_MASTER_CRAFTED_RARITY = 10


def ware_named(scene: Scene, name: str) -> Ware | None:
    """The campaign's own listing comes first, by whichever of its names the ware is asked for."""
    shipped, own = shipped_wares().get(fold(name)) or scene.tables.wares.get(fold(name)), scene.game.wares
    if not shipped and fold(name) not in own and (base := _variant_of(scene, name) or _master_crafted(scene, name)):
        return base
    repriced = own.get(fold(name)) or (shipped and own.get(fold(shipped.name)))
    return _with_its_kind(repriced) if repriced else shipped


def _variant_of(scene: Scene, name: str) -> Ware | None:
    """The ware behind "Xenoculum (Ghost Form)" or "Lasgun (Master-crafted)"."""
    plain, bracket, note = name.rpartition(" (")
    ware = ware_named(scene, plain) if bracket and note.endswith(")") else None
    return ware if ware and ("rolled type" in ware.tags or note == f"{MASTER_CRAFTED})") else None


def _master_crafted(scene: Scene, name: str) -> Ware | None:
    """Any weapon can be bought as one, for a quarter more, rounded up to 5."""
    asked = _MASTER_CRAFTED_NAME.fullmatch(name)
    if not asked or not (weapon := ware_named(scene, asked[1])) or "weapon" not in weapon.tags:
        return None
    cost, rarity = ceil(weapon.cost / 4) * 5, max(weapon.rarity, _MASTER_CRAFTED_RARITY)
    return replace(weapon, name=f"{MASTER_CRAFTED} {weapon.name}", cost=cost, rarity=rarity, aliases=())


def _with_its_kind(own: Ware) -> Ware:
    """A campaign sets a listed ware's price and availability. What kind of thing it is comes from the list."""
    shipped = shipped_wares().get(fold(own.name))
    return replace(own, tags=shipped.tags) if shipped else own


def all_wares(scene: Scene) -> list[Ware]:
    own = {name: _with_its_kind(ware) for name, ware in scene.game.wares.items()}
    return [ware for _, ware in sorted((_wares_by_name() | scene.tables.wares | own).items())]


@cache
def _wares_by_name() -> dict[str, Ware]:
    """In order, and without their aliases."""
    return dict(sorted({fold(ware.name): ware for ware in shipped_wares().values()}.items()))


def tags_of(scene: Scene, name: str) -> tuple[str, ...]:
    ware = ware_named(scene, name)
    return ware.tags if ware else ()


def bionic_named(name: str) -> Bionic | None:
    ware = shipped_wares().get(fold(name.partition("(")[0]))
    return catalogue(Wares).bionics.get(ware.name) if ware else None


def _named_with(item: Item, words: tuple[str, ...]) -> bool:
    return any(fold(word) in fold(item.name) for word in words)


def is_armour(scene: Scene, item: Item) -> bool:
    tags = tags_of(scene, item.name)
    return "armour" in tags if tags else _named_with(item, catalogue(Wares).armour_words)


def is_part_of_the_body(scene: Scene, item: Item) -> bool:
    if tags := tags_of(scene, item.name.partition("(")[0]):
        return "bionic" in tags
    wares = catalogue(Wares)
    return _named_with(item, wares.body_words) or fold(item.name.partition("(")[0]) in map(fold, wares.body_parts)
