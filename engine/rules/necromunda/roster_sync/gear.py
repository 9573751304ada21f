"""Bringing a fighter's gear into line with a list of it."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.fighter import Fighter, Item
from engine.model.gang import Gang
from engine.model.names import fold
from engine.model.trade import Ware
from engine.readers.cells import item_counts
from engine.readers.spellings import gear_parts, itemised
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.books import item_named
from engine.rules.necromunda.gangs.fighters import improved
from engine.rules.necromunda.gangs.wares import bionic_named, ware_named
from engine.rules.necromunda.roster_sync.three_way import merged_counts


def worth(items: Iterable[Item]) -> int:
    return sum(item.value * item.count for item in items)


class Refit(NamedTuple):
    gained: list[Item]
    shed: list[Item]

    @property
    def value(self) -> int:
        return worth(self.gained) - worth(self.shed)

    def spells_out(self, earlier_list: Mapping[str, int] | None, rise: int) -> bool:
        """Whether this is the fighter's first gear list, which may only itemise what their cost already included."""
        return earlier_list is None and rise < self.value


def _ware_named(scene: Scene, name: str) -> Ware | None:
    """Also in the singular or plural, or with its adjective last: "Carapace armour (light)"."""
    spellings = (name, f"{name}s", name.removesuffix("s"), " ".join(reversed(gear_parts(name))))
    return next(filter(None, map(partial(ware_named, scene), spellings)), None)


def ware_key(scene: Scene, name: str) -> str:
    """The same for every spelling of one ware, with or without a note after it."""
    ware = _ware_named(scene, name) or _ware_named(scene, gear_parts(name)[0])
    return fold(ware.name if ware else name)


def _priced(scene: Scene, name: str) -> Item:
    if ware := _ware_named(scene, name):
        return Item(ware.name, ware.cost)  # what a roster adds was bought, so is never bound as loot is
    return replace(item_named(scene, ware_key(scene, name)), name=name)


def one_by_one(scene: Scene, gang: Gang, listed: Iterable[Item]) -> list[Item]:
    """With each accessory that the Trading Post lists, or that the gang owns, as an item of its own."""
    owned = {fold(item.name) for held in (gang.stash, *(one.gear for one in gang.fighters.values())) for item in held}
    return itemised(listed, lambda name: fold(name) in owned or _ware_named(scene, name) is not None)


def by_ware(scene: Scene, counts: Mapping[str, int]) -> Counter[str]:
    found = Counter[str]()
    for name, count in counts.items():
        found[ware_key(scene, name)] += count
    return found


def value_beyond(scene: Scene, held: list[Item], listed: Mapping[str, int]) -> int:
    """How much more the held gear is worth than a list of it."""
    items = [Item(name, count=count) for name, count in listed.items()]
    return -refit_for(scene, held, item_counts(held), items)[1].value


def refit_for(scene: Scene, held: list[Item], base: Mapping[str, int], listed: list[Item]) -> tuple[list[Item], Refit]:
    """The items that stay, which keep what the campaign knows of them, and those that come and go."""
    wanted = merged_counts(*(by_ware(scene, counts) for counts in (base, item_counts(held), item_counts(listed))))
    staying, refit = [], Refit([], [])
    for item in held:
        ware = ware_key(scene, item.name)
        count = min(item.count, wanted[ware])
        wanted[ware] -= count
        staying += [replace(item, count=count)] if count else []
        refit.shed.extend([replace(item, count=item.count - count)] if count < item.count else [])
    for item in listed:
        new = _priced(scene, item.name)
        if count := wanted.pop(ware_key(scene, item.name), 0):
            refit.gained.append(replace(new, count=count, value=item.value or new.value))
    return staying, refit


def equip(scene: Scene, fighter: Fighter, listed: list[Item], base: Mapping[str, int] | None = None) -> Refit:
    """With no baseline, the list is all that they carry."""
    unpriced = [Item(item.name, count=item.count) for item in listed]
    staying, refit = refit_for(scene, fighter.gear, item_counts(fighter.gear) if base is None else base, unpriced)
    fighter.gear = staying + refit.gained
    return refit


def fit_bionics(fighter: Fighter, gained: list[Item], stated: Container[str] = ()) -> None:
    """New bionics mend their injuries. A characteristic that the roster has `stated` is already as it should be."""
    for item in gained:
        if (bionic := bionic_named(item.name)) and bionic.mends in fighter.injuries:
            fighter.injuries.remove(bionic.mends)
            for stat in bionic.restored_by(item.name):
                if stat in fighter.profile and stat not in stated:
                    fighter.profile[stat] = improved(stat, fighter.profile[stat], 1)


def limit_worth(gained: list[Item], most: int) -> list[Item]:
    """Gear is worth no more than was paid for it, whatever the Trading Post asks. Returns what came for nothing."""
    priced = [item for item in gained if item.value]
    for item in priced:
        item.value = min(item.value, max(0, most) // item.count)
        most -= item.value * item.count
    return [item for item in priced if not item.value]
