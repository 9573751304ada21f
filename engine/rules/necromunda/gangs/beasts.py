"""An exotic beast is one thing, though a roster lists it twice: as a fighter, and in its owner's gear."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.model.fighter import Departed, Fighter, Item, Rank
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


def strike_entry(pet: Pet) -> None:
    """A beast's price is on its own card or on its owner's, never both."""
    pet.item.count -= 1
    pet.owner.gear = [item for item in pet.owner.gear if item.count]
    pet.owner.cost = max(0, pet.owner.cost - (0 if pet.beast.cost else pet.item.value))


def give_up_the_adopted(gang: Gang, gone: Departed, owner: Fighter) -> None:
    """Before an owner is revived: a beast that somebody else has taken stays with them."""
    for id, name in gone.pets.items():
        item = next((item for item in owner.gear if item.name == name), None)
        if item and id in gang.fighters and as_a_pet(gang, gang.fighters[id]):
            strike_entry(Pet(gang.fighters[id], owner, item))


def return_to_owner(gang: Gang, gone: Departed, beast: Fighter) -> None:
    """After a beast is revived. If its owner has gone, it waits for another."""
    if as_a_pet(gang, beast) or not (gone.entry or any(beast.id in each.pets for each in gang.memory.departed)):
        return
    if gone.entry and (owner := gang.fighters.get(gone.owner)):
        owner.gear.append(gone.entry)
        owner.cost += 0 if beast.cost else gone.entry.value
    else:
        beast.ownerless = True
