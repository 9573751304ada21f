"""What one gang pays for a ware this cycle, and whether it can get it. Every discount and shortage meets here."""

from typing import NamedTuple

from engine.model.bends import Bend
from engine.model.catalogues import Skills
from engine.model.gang import Alignment, Gang
from engine.model.names import fold
from engine.model.tables import Influence
from engine.model.trade import Ware
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.abilities import abilities_held
from engine.rules.necromunda.gangs.disguise import deals_as
from engine.rules.necromunda.gangs.influences import bend_total, bend_value, bender, event_in_force, own_influences
from engine.rules.necromunda.gangs.wares import MASTER_CRAFTED

ILLEGAL_PENALTY = 4  # off a Law-Abiding gang's Seek total
SMOOTH_TALK_CEILING = 10
HAGGLE_FINDS_COMMON = 4
HAGGLE_FINDS_RARE = 7
_SUPPLIED_TAGS = {Bend.COMMON_AMMO: "ammo", Bend.COMMON_CHEMS: "drug"}


class Bargain(NamedTuple):
    """A discount on one item."""

    name: str
    percent: int = 100  # of the price, rounded down
    off: int = 0
    haggled: int | None = None  # the haggling roll, which replaces the Seek roll in deciding what is available
    lowest: int = 0  # it takes no price below this
    master_crafts: bool = False


class Quote(NamedTuple):
    price: int
    availability: str
    barred: str  # why it cannot be bought; empty when it can


def bargains(scene: Scene, gang: Gang) -> list[Bargain]:
    """The gang's bargains that are still unused this cycle."""
    discounts = scene.tables.of(Skills).discount
    found = [Bargain(ability, off=discounts[ability]) for ability in abilities_held(gang, discounts)]
    if (haggled := gang.visit.haggle_total or 0) >= HAGGLE_FINDS_COMMON:
        found.append(Bargain("Haggled", bend_value(scene, gang, Bend.HAGGLE, 100), haggled=haggled))
    if gang.visit.discount and (source := bender(scene, gang, Bend.TRADE_DISCOUNT)):
        found.append(Bargain(source.name, off=gang.visit.discount, lowest=source.bends[Bend.TRADE_DISCOUNT]))
    unused = [bargain for bargain in found if bargain.name not in gang.visit.bargains_struck]
    if gang.visit.bargains_struck.count(MASTER_CRAFTED) < bend_total(scene, gang, Bend.MASTER_CRAFTING):
        unused.append(Bargain(MASTER_CRAFTED, master_crafts=True))
    return unused


def shapes_prices(source: Influence) -> bool:
    return bool(source.prices) or not source.bends.keys().isdisjoint((Bend.RARITY_CEILING, Bend.COMMON_PRICE_PERCENT))


class Market:
    """The Trading Post as one gang finds it."""

    def __init__(self, scene: Scene, gang: Gang) -> None:
        sources = [source for source in (event_in_force(scene), *own_influences(scene, gang)) if source]
        self._bends = {bend: value for source in sources for bend, value in source.bends.items()}
        self._fixed_prices = {fold(name): price for source in sources for name, price in source.prices.items()}
        self._supplied = {tag for bend, tag in _SUPPLIED_TAGS.items() if bend in self._bends}
        self._common_under = self._bends.get(Bend.COMMON_BELOW, 0) + self._bends.get(Bend.RARITY_RELIEF, 0)
        self._for_chems = self._bends.get(Bend.CHEM_PRICE_PERCENT)  # each a percentage, if it is in force
        self._for_common = self._bends.get(Bend.COMMON_PRICE_PERCENT)
        self._for_smooth_talk = self._bends.get(Bend.SMOOTH_TALK)
        self._visit, self._suppliers = gang.visit, gang.memory.suppliers
        self._relief = self._bends.get(Bend.RARITY_RELIEF, 0)
        self._relief += scene.tables.of(Skills).seal.relief if gang.visit.forging else 0
        self._penalty = 0 if deals_as(scene, gang, Alignment.OUTLAW) else ILLEGAL_PENALTY

    def reach(self, *, illegal: bool) -> int:
        """The highest rating that the Seek roll has found."""
        if self._visit.seek_total is None:
            return 0
        found = self._visit.seek_total + self._relief - (self._penalty if illegal else 0)
        return max(0, min(found, self._bends.get(Bend.RARITY_CEILING, found)))

    def quote(self, ware: Ware, bargain: Bargain | None = None) -> Quote:
        """Discounts multiply and are rounded up once. A bargain then comes off that price."""
        supplied = "chem" in ware.tags and self._for_chems is not None
        fixed = self._fixed_prices.get(fold(ware.name))
        stocked = ware.name in self._suppliers or not self._supplied.isdisjoint(ware.tags)
        eased = Bend.COMMON_BELOW in self._bends and ware.rarity < self._common_under
        rarity = 0 if supplied or stocked or eased or fixed is not None else ware.rarity
        exact, parts = ware.cost if fixed is None else fixed, 1
        for applies, percent in (
            (supplied, self._for_chems),
            (not rarity, self._for_common),
            (self._visit.smooth_talked and rarity <= SMOOTH_TALK_CEILING, self._for_smooth_talk),
        ):
            if applies and percent is not None:
                exact, parts = exact * percent, parts * 100
        price = -(-exact // parts)
        if bargain:
            price = max(min(price, bargain.lowest), price * bargain.percent // 100 - bargain.off)
            if bargain.master_crafts and ("weapon" not in ware.tags or "melee" in ware.tags):
                return Quote(price, ware.availability, f"{ware.name} is not a ranged weapon.")
        return Quote(price, ware.availability, self._shortage(ware, bargain)) if rarity else Quote(price, "Common", "")

    def _shortage(self, ware: Ware, bargain: Bargain | None) -> str:
        rated = f"{ware.name} is {ware.availability}"
        if ware.rarity > (ceiling := self._bends.get(Bend.RARITY_CEILING, ware.rarity)):
            return f"{rated}, and nothing above {ceiling} is on sale this cycle."
        if bargain and bargain.haggled is not None:
            found = not ware.illegal and bargain.haggled >= max(HAGGLE_FINDS_RARE, ware.rarity)
            return "" if found else f"{rated}, which a haggle of {bargain.haggled} does not find."
        if self._visit.seek_total is None:
            return f"{rated}. Make your Seek roll first."
        reach = self.reach(illegal=ware.illegal)
        return "" if ware.rarity <= reach else f"{rated}, and your Seek roll reaches only {reach}."
