"""An exotic beast is one thing, though a roster lists it twice: as a fighter, and in its owner's gear."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.model.fighter import Fighter, Item, Rank
from engine.model.gang import Gang
from engine.model.names import fold

KEEPERS = (Rank.LEADER, Rank.CHAMPION)


class Pet(NamedTuple):
    beast: Fighter
    owner: Fighter
    item: Item  # the entry in the owner's gear that stands for it


def _stands_for(item: Item, beast: Fighter) -> bool:
    """Either may have more words in front: "Necromundan Giant Rat", "Escher Phyrr Cat". A name may have a number."""
    name = fold(item.name.partition("(")[0]).removesuffix("s")
    kind = fold((beast.type or beast.name).partition("(")[0]).rstrip("0123456789").removesuffix("s")
    return bool(name and kind) and (name.endswith(kind) or kind.endswith(name))


def _pets(gang: Gang) -> Iterator[Pet]:
    unclaimed = [one for one in gang.fighters.values() if one.rank is Rank.BEAST and not one.ownerless]
    for owner in gang.fighters.values() if unclaimed else ():
        for item in owner.gear if owner.rank is not Rank.BEAST else ():
            for beast in [beast for beast in unclaimed if _stands_for(item, beast)][: item.count]:
                unclaimed.remove(beast)
                yield Pet(beast, owner, item)


def pets_of(gang: Gang, owner: Fighter) -> list[Pet]:
    """Beasts of one kind are matched to their owners in the order of the roster."""
    return [pet for pet in _pets(gang) if pet.owner is owner]


def as_a_pet(gang: Gang, beast: Fighter) -> Pet | None:
    """None when nobody's gear names it."""
    return next((pet for pet in _pets(gang) if pet.beast is beast), None)


def set_pets_waiting(gang: Gang, owner: Fighter) -> None:
    for pet in pets_of(gang, owner):
        pet.beast.ownerless = True


def reunite(gang: Gang) -> None:
    """A waiting beast has an owner again once somebody's gear names it: after a revival, an edit or an import."""
    for beast in [one for one in gang.fighters.values() if one.ownerless]:
        owned = len(list(_pets(gang)))
        beast.ownerless = False
        beast.ownerless = len(list(_pets(gang))) == owned
