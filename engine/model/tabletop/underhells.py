"""A battle in the Underhells, and data/underhells.toml."""

from typing import NamedTuple

from engine.model.strict import Strict
from engine.model.tables import Catalogue

SCUM = "Brood Scum"
TYRAMITE = "Tyramite"
GENESTEALER = "Genestealer"


class Brood(NamedTuple):
    scum: int = 0
    tyramites: int = 0  # each attached to one of the Brood Scum
    genestealers: int = 0


class Underhells(Strict, omit_defaults=True):
    phase: str
    points: int = 0
    force: Brood = Brood()
    deployed: Brood = Brood()
    reinforcements: str = "0"  # a round, as dice or a number


class UnderhellsRules(Catalogue, frozen=True):
    file = "underhells.toml"

    crystal: str
    points: str
    reinforcements: str
    visibility: int
    phases: dict[str, str]  # how the two mats lie in each
    costs: dict[str, int]  # in Malstrain Points
    most_genestealers: dict[str, int]  # by level
    ground: dict[str, str]
    hunters: dict[str, str]
    malstrain: dict[str, str]

    def cost(self, brood: Brood) -> int:
        return sum(self.costs[kind] * count for kind, count in zip((SCUM, TYRAMITE, GENESTEALER), brood, strict=True))
