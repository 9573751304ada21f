"""A place that a gang can hold."""

from enum import StrEnum

from engine.model.strict import Strict


class TerritoryKind(StrEnum):
    HQ = "hq"
    SPECIAL = "special"
    MINOR = "minor"


class Territory(Strict, omit_defaults=True):
    id: int
    name: str  # unique in the campaign
    card: str  # its entry in data/territories.toml
    kind: TerritoryKind
    holder: int = 0  # 0 only during the draft


class SectorMap(Strict, omit_defaults=True):
    """Where each territory lies."""

    places: dict[int, tuple[int, int]] = {}
