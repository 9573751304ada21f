"""A Horror of the Underhive, and data/horrors.toml."""

from enum import StrEnum

from engine.model.story import Line
from engine.model.strict import Strict
from engine.model.tables import Catalogue, Data

Profile = tuple[int, int, int, int, int, int, int, int, int, int, int, int]  # in the order of STATS


class Breed(StrEnum):
    HIVER = "Possessed Hiver"
    XENOS = "Xenos Abomination"


class Horror(Strict, omit_defaults=True):
    name: str
    breed: Breed
    peril: str
    profile: Profile
    weapons: list[str] = []
    wargear: list[str] = []
    skills: list[str] = []
    powers: list[Line] = []  # the rolled ones
    origin: list[Line] = []  # how its class and type came about
    unagreed: list[int] = []  # gangs that have yet to agree to it
    imposed: bool = False  # by an Arbitrator, so the players cannot change it


class Weapon(Data, frozen=True):
    """Each column as it is printed."""

    short: str
    long: str
    strength: str
    ap: str
    damage: str
    traits: tuple[str, ...]
    ammo: str = "-"


class Kit(Data, frozen=True):
    weapons: tuple[str, ...]
    wargear: tuple[str, ...]
    skills: tuple[str, ...] = ()


class Preset(Data, frozen=True):
    name: str
    peril: str
    profile: Profile
    kit: Kit


class Peril(Data, frozen=True):
    name: str
    from_rating: int
    hiver: Profile
    save: int
    powers: int
    xenos: tuple[Profile, ...]
    allowance: dict[str, int]  # the most weapons, wargear and skills of a Xenos Abomination
    hiver_rules: dict[str, str] = {}


class Horrors(Catalogue, frozen=True):
    file = "horrors.toml"

    first_round: int
    wound_xp: int
    kill_xp: int
    kill_reputation: int
    xenos_skill_sets: tuple[str, ...]
    hiver: Kit
    hiver_rules: dict[str, str]
    hiver_powers: dict[str, str]
    xenos: Kit  # all that one can choose from
    weapons: dict[str, Weapon]
    perils: tuple[Peril, ...]
    presets: tuple[Preset, ...]

    def peril(self, name: str) -> Peril:
        return next(peril for peril in self.perils if peril.name == name)

    def peril_for(self, rating: int) -> Peril:
        return [peril for peril in self.perils if peril.from_rating <= max(rating, 0)][-1]
