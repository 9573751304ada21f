"""data/upgrades.toml: what a table can have built into a fighter."""

from engine.model.fighter import STATS, Rank
from engine.model.tables import Catalogue, Data


class Upgrade(Data, frozen=True):
    name: str
    cost: int
    text: str = ""
    stats: dict[str, int] = {}  # how much better each becomes
    picks: tuple[int, ...] = ()  # the same, for different characteristics of the player's choice
    among: tuple[str, ...] = STATS
    ranks: tuple[Rank, ...] = ()  # who can have it, when not everyone can


class UpgradeGroup(Data, frozen=True):
    name: str
    upgrades: tuple[Upgrade, ...]
    mends: tuple[str, ...] = ()  # lasting injuries


class UpgradeList(Data, frozen=True):
    ask: str  # which group; {fighter} is their name
    groups: tuple[UpgradeGroup, ...]
    levels: bool = False  # each of a group's upgrades replaces those before it


class Upgrades(Catalogue, frozen=True):
    file = "upgrades.toml"

    lists: dict[str, UpgradeList]
