"""The catalogues that several rules share."""

from functools import cache
from typing import Literal

from engine.model.effects import Effect
from engine.model.fighter import Fighter, Rank
from engine.model.gang import Alignment
from engine.model.names import fold
from engine.model.tables import Catalogue, Data, Influence, catalogue
from engine.model.trade import Ware


class Titles(Catalogue, frozen=True):
    file = "titles.toml"

    titles: dict[str, Influence]  # Gang.titles holds the keys, which are the titles' names


class Speciality(Influence, frozen=True, kw_only=True):
    skills: tuple[str, ...] = ()


class HangerOn(Influence, frozen=True, kw_only=True):
    cost: int
    most: int = 1
    house_cost: dict[str, int] = {}
    alignment: Alignment | None = None
    any_gang: bool = False  # one of the eight that the campaign opens to everyone
    fights: bool = False  # chosen or dealt for a crew like any Ganger
    aliases: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    specialities: tuple[Speciality, ...] = ()
    on_hire: tuple[Effect, ...] = ()

    def cost_to(self, house: str) -> int:
        return self.house_cost.get(house, self.cost)


class HangersOn(Catalogue, frozen=True):
    file = "hangers_on.toml"

    hangers_on: tuple[HangerOn, ...]

    def named(self, name: str) -> HangerOn | None:
        return _hangers_on().get(fold(name))

    def kind_of(self, fighter: Fighter) -> HangerOn | None:
        return self.named(fighter.type or fighter.name) if fighter.rank is Rank.HANGER_ON else None

    def roles_of(self, fighter: Fighter) -> list[HangerOn | Speciality]:
        """Their kind, and then their speciality if they have one."""
        kind = self.kind_of(fighter)
        return [kind, *(each for each in kind.specialities if each.name == fighter.speciality)] if kind else []


@cache
def _hangers_on() -> dict[str, HangerOn]:
    return {fold(name): kind for kind in catalogue(HangersOn).hangers_on for name in (kind.name, *kind.aliases)}


class Bionic(Data, frozen=True):
    mends: str  # a lasting injury
    stats: tuple[str, ...]
    one_of: bool = False

    def restored_by(self, item: str) -> tuple[str, ...]:
        """A choice of one is kept in the item's name: "Lobo Chip (Cl)"."""
        chosen = tuple(stat for stat in self.stats if item.endswith(f"({stat})"))
        return chosen or self.stats[:1] if self.one_of else self.stats


class Wares(Catalogue, frozen=True):
    file = "items.toml"

    items: tuple[Ware, ...]
    shelves: dict[str, str]  # their names, by tag
    bionics: dict[str, Bionic]
    armour_words: tuple[str, ...]
    body_words: tuple[str, ...]
    body_parts: tuple[str, ...]


@cache
def shipped_wares() -> dict[str, Ware]:
    """By folded name and alias."""
    return {fold(name): ware for ware in catalogue(Wares).items for name in (ware.name, *ware.aliases)}


class Advance(Data, frozen=True):
    """One of `stats` improves or, when there are none, the fighter learns a skill."""

    cost: int
    stats: tuple[str, ...] = ()
    skill_set: Literal["Primary", "Secondary", "any"] = "Primary"
    chosen: bool = False  # the skill is picked, not rolled
    promotes: bool = False
    xp: int = 0  # when it is bought
    roll: tuple[int, ...] = ()  # when a Ganger rolls it


class Advances(Catalogue, frozen=True):
    file = "advances.toml"

    ganger_xp: int
    repeat_xp: int
    promotion_after: int
    most: dict[str, int]
    rolled: tuple[Advance, ...]
    bought: tuple[Advance, ...]


class Seal(Data, frozen=True):
    name: str
    relief: int
    off: str
    lowest: int


class Remedy(Data, frozen=True):
    name: str
    highest: int
    cures_on: int


class Grafter(Data, frozen=True):
    name: str
    most: int


class SideEffect(Data, frozen=True):
    test: Literal["T", "Wil"] | None = None
    modifier: int = 0
    habit: str = ""  # kept among the fighter's injuries
    cure: str = ""
    then: tuple[Effect, ...] = ()
    on_double_six: str = ""


class GangSet(Data, frozen=True):
    gangs: tuple[str, ...]
    skills: tuple[str, ...]


class Skills(Catalogue, frozen=True):
    file = "skills.toml"

    sets: dict[str, tuple[str, ...]]
    seek_bonus: dict[str, int]  # by skill or item
    discount: dict[str, int]
    income: dict[str, str]
    battle_income: dict[str, str]
    escape_bonus: dict[str, int]
    doc_fee_reroll: tuple[str, ...]
    seal: Seal
    remedy: Remedy
    fuel: str
    writ: str
    injury_passer: str
    grafter: Grafter
    victory_income: dict[str, str]
    scenario_shift: dict[str, int]
    side_effects: dict[str, SideEffect]
    gang_sets: dict[str, GangSet]
    powers: dict[str, tuple[str, ...]]
    free_doc_fee: tuple[str, ...]
    ignored_injury_roll: dict[str, Literal["higher", "lower"]]
    heals_on: dict[str, int]
    extra_advance: dict[str, str]
    xp_bonus: dict[str, int]
    on_equipping: dict[str, tuple[Effect, ...]]

    def set_named(self, name: str) -> tuple[str, ...]:
        """Empty if no such set is listed."""
        every = self.sets | self.powers | {own: kept.skills for own, kept in self.gang_sets.items()}
        return next((skills for listed, skills in every.items() if fold(listed) == fold(name)), ())
