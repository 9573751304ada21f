"""A snapshot of all that the map shows."""

from engine.model.actions import Attack
from engine.model.hexes import Place
from engine.model.strict import Strict
from engine.model.territory import TerritoryKind


class Holder(Strict, frozen=True, omit_defaults=True):
    id: int
    name: str
    emblem: str = ""  # the digest of the picture that it uploaded


class Site(Strict, frozen=True):
    id: int
    name: str
    kind: TerritoryKind
    holder: int  # 0 while it is free
    place: Place


class Sector(Strict, frozen=True, cache_hash=True):
    """All that the map shows. Two are equal if their maps would look the same. It has no sites before the start."""

    campaign: str
    caption: str
    gangs: tuple[Holder, ...]
    sites: tuple[Site, ...]
    attacks: tuple[Attack, ...] = ()

    def held_by(self, gang: int) -> list[Site]:
        return [site for site in self.sites if site.holder == gang]
