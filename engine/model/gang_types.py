"""data/gangs.toml: how the kinds of gang differ."""

from functools import cache

from msgspec.structs import replace

from engine.model.fighter import Rank
from engine.model.gang import Alignment
from engine.model.names import fold
from engine.model.tables import Catalogue, Data, catalogue


class GangType(Data, frozen=True):
    name: str
    aliases: tuple[str, ...] = ()
    house: str = ""  # whose Enhanced boons it gets
    enhanced_territories: tuple[str, ...] = ()  # further cards that are Enhanced for it
    favours: str = ""  # its own Favours table
    fixed_alignment: Alignment | None = None
    ignores_alignment: bool = False
    leader_cool: int = 0  # 0 when it depends on the profile
    juve_cost: int = 0  # 0 when it has no Juves
    ganger_cost: int = 50
    costs_known: bool = True  # otherwise those two are stand-ins
    doc_fee: str = "2D6x10"
    sells_captives: bool = True
    sells_at_full_value: bool = False
    fetches_full_value: bool = False  # as captives
    captive_bonus: str = "0"
    fewer_hangers_on: bool = False
    follows_its_leader: bool = False  # is refounded when they die
    house_list: frozenset[str] = frozenset()  # the Trading Post's wares that its own lists have too
    ranks: dict[Rank, tuple[str, ...]] = {}  # its own words for fighters

    def least_cost(self, rank: Rank) -> int:
        """Of a new fighter, as far as is known: no Leader, Champion or Specialist comes cheaper than a Ganger."""
        if not self.costs_known:
            return 0
        if rank in (Rank.LEADER, Rank.CHAMPION, Rank.SPECIALIST, Rank.GANGER):
            return self.ganger_cost
        return self.juve_cost if rank is Rank.JUVE else 0


class Offshoot(Data, frozen=True):
    """A kind of gang that each House has its own of. In a name, {} stands for the House."""

    names: tuple[str, ...]
    plays_as: str = ""  # by default, as the House itself
    favours: str = ""
    fixed_alignment: Alignment | None = None

    def of(self, house: GangType, types: "GangTypes") -> GangType:
        kind = next((kind for kind in types.types if kind.name == self.plays_as), house)
        name, *aliases = (name.format(house.name) for name in self.names)
        return replace(
            kind,
            name=name,
            aliases=tuple(aliases),
            house=house.house,
            favours=self.favours or kind.favours,
            fixed_alignment=self.fixed_alignment,
            ignores_alignment=False,
        )


class GangTypes(Catalogue, frozen=True):
    file = "gangs.toml"

    types: tuple[GangType, ...]
    ranks: dict[Rank, tuple[str, ...]] = {}  # words that mean the same in any gang
    offshoots: tuple[Offshoot, ...] = ()

    def every(self) -> list[GangType]:
        houses = [kind for kind in self.types if kind.name == kind.house]
        return [*self.types, *(offshoot.of(house, self) for offshoot in self.offshoots for house in houses)]

    def named(self, name: str) -> GangType:
        """A type that is not listed plays as an ordinary gang with no House."""
        return _by_name().get(fold(name)) or GangType(name, juve_cost=25, costs_known=False)


@cache
def _by_name() -> dict[str, GangType]:
    return {fold(word): kind for kind in catalogue(GangTypes).every() for word in (kind.name, *kind.aliases)}
