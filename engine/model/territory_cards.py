"""data/territories.toml: what holding each territory is worth."""

from functools import cache, lru_cache
from typing import Literal

from engine.model.bends import Bend
from engine.model.effects import Effect
from engine.model.gang import Alignment
from engine.model.gang_types import GangTypes
from engine.model.tables import Catalogue, Data, Influence, catalogue


class Boon(Influence, frozen=True, kw_only=True):
    """All that a territory gives one kind of holder."""

    name: str = ""
    reputation: int = 0  # while held
    income: str = ""  # dice
    income_with: dict[str, str] = {}  # better dice, while that other card is held too
    earning: Literal["plain", "ruins", "dig", "cards", "corpses", "mine"] = "plain"
    on_double: tuple[Effect, ...] = ()
    recruits: bool = False
    yields: tuple[Effect, ...] = ()  # whatever else it gives when it pays


class TerritoryCard(Data, frozen=True):
    name: str
    boon: Boon
    house: str = ""
    enhanced: Boon | None = None  # in full: it stands in place of `boon` for that House
    by_alignment: dict[Alignment, Boon] = {}
    featured: bool = False  # sure of a place in the draft


class TerritoryCards(Catalogue, frozen=True):
    file = "territories.toml"

    hq: str  # the key of the card that every HQ uses; it is not in the deck
    special: dict[str, TerritoryCard]
    minor: dict[str, TerritoryCard]  # keys differ from those in `special`
    withdrawn: dict[str, TerritoryCard] = {}  # never drawn again, but the history may name them

    def card(self, key: str) -> TerritoryCard:
        return self.special.get(key) or self.withdrawn.get(key) or self.minor[key]


@lru_cache(maxsize=4096)
def boon_of(key: str, gang_type: str, alignment: Alignment) -> Boon:
    card, kind = catalogue(TerritoryCards).card(key), catalogue(GangTypes).named(gang_type)
    if card.enhanced and (card.house == kind.house or key in kind.enhanced_territories):
        return card.enhanced
    return card.by_alignment.get(alignment, card.boon)


@cache
def territory_bends() -> frozenset[Bend]:
    """Those that some territory has, so that asking for any other need not look at a gang's holdings."""
    cards = catalogue(TerritoryCards)
    every = (*cards.special.values(), *cards.minor.values())
    boons = (boon for card in every for boon in (card.boon, card.enhanced, *card.by_alignment.values()) if boon)
    return frozenset(bend for boon in boons for bend in boon.bends)
