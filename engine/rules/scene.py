"""A campaign as one person finds it at one moment: the figures that are derived, and who may do what."""

from enum import Enum, auto
from functools import cache

from msgspec.structs import replace

from engine.model.bends import Bend
from engine.model.campaign import CLOCK, Actor, Campaign
from engine.model.catalogues import HangersOn, Titles, shipped_wares
from engine.model.fighter import Rank
from engine.model.gang import Gang
from engine.model.gang_types import GangType, GangTypes
from engine.model.names import find, fold
from engine.model.refusal import Refusal
from engine.model.tables import Influence, Row, Tables
from engine.model.territory import Territory
from engine.model.territory_cards import Boon, boon_of, territory_bends
from engine.model.trade import Ware

_HANGER_ON = Rank.HANGER_ON  # looking up an enum's member is slow


class Access(Enum):
    ANYONE = auto()
    PLAYER = auto()  # for their own gang, or an Arbitrator for any
    ARBITRATOR = auto()
    CLOCK = auto()


class Scene:
    def __init__(self, campaign: Campaign, actor: Actor, now: int) -> None:
        self.campaign = campaign
        self.game = campaign.game
        self.tables = Tables(self.game.tables)
        self.actor = actor
        self.now = now  # Unix seconds

    @property
    def is_arbitrator(self) -> bool:
        return self.actor.user in self.campaign.arbitrators

    def require(self, access: Access) -> None:
        if access is Access.PLAYER:
            self.acting_gang()
        elif access is Access.ARBITRATOR and not self.is_arbitrator:
            raise Refusal("Only this campaign's Arbitrator can do that.")
        elif access is Access.CLOCK and self.actor != CLOCK:
            raise Refusal("Only the clock does that.")

    def acting_gang(self) -> Gang:
        """The actor's own gang, or the one that an Arbitrator acts for."""
        own = self.campaign.gang_of(self.actor.user)
        wanted = self.actor.for_gang or own
        if not wanted:
            raise Refusal("You have no gang in this campaign. Found one with /gang found.")
        if wanted not in self.game.gangs:
            raise Refusal("That gang is no longer in the campaign.")
        if wanted != own and not self.is_arbitrator:
            raise Refusal("That is not your gang. Use /todo to see your own move.")
        return self.game.gangs[wanted]

    def gang_if_any(self) -> Gang | None:
        return self.acting_gang() if self.actor.for_gang or self.campaign.gang_of(self.actor.user) else None

    def sees_secrets_of(self, gang: Gang) -> bool:
        """Only its own player does: never an Arbitrator who acts for it."""
        return self.campaign.seats.get(gang.id) == self.actor.user

    def gang_named(self, name: str) -> Gang:
        return find(name, self.game.gangs.values(), lambda gang: gang.name, "gang")

    def territory_named(self, name: str) -> Territory:
        return find(name, self.game.territories.values(), lambda territory: territory.name, "territory")

    def playing(self) -> list[Gang]:
        """The gangs that take part in this cycle."""
        return [gang for gang in self.game.gangs.values() if gang.plays_from <= self.game.cycle]

    def present(self) -> list[Gang]:
        """Those of them that are not away."""
        return [gang for gang in self.playing() if not gang.away_until]

    def rivals(self, gang: Gang) -> list[Gang]:
        """The gangs that this one can attack, or do any other harm."""
        return [rival for rival in self.present() if rival is not gang]

    def type_of(self, gang: Gang) -> GangType:
        return self.tables.of(GangTypes).named(gang.type)

    def held_by(self, gang: Gang) -> list[Territory]:
        return [territory for territory in self.game.territories.values() if territory.holder == gang.id]

    def boon(self, territory: Territory, gang: Gang) -> Boon:
        """What this territory gives this gang."""
        return boon_of(territory.card, gang.type, gang.alignment)

    def holdings(self) -> dict[int, list[Territory]]:
        """What every gang holds, in one pass."""
        held: dict[int, list[Territory]] = {gang: [] for gang in self.game.gangs}
        for territory in self.game.territories.values():
            held.setdefault(territory.holder, []).append(territory)
        return held

    def held_reputation(self, gang: Gang, held: list[Territory] | None = None) -> int:
        return sum([self.boon(each, gang).reputation for each in (self.held_by(gang) if held is None else held)])

    def reputation(self, gang: Gang, held: list[Territory] | None = None) -> int:
        return max(1, gang.earned_reputation + self.held_reputation(gang, held))

    def ware(self, name: str) -> Ware | None:
        """The campaign's own listing comes first, by whichever of its names the ware is asked for."""
        shipped = shipped_wares().get(fold(name))
        return self.game.wares.get(fold(name)) or (shipped and self.game.wares.get(fold(shipped.name), shipped))

    def wares(self) -> list[Ware]:
        return [ware for _, ware in sorted((_wares_by_name() | self.game.wares).items())]

    def event(self) -> Row | None:
        return self.tables["events"].named(self.game.event) if self.game.event else None

    def own_influences(self, gang: Gang, bend: Bend | None = None) -> list[Influence]:
        """The gang's titles, people, hangers-on and territories: all of them, or those with one bend."""
        titles, people = self.tables.of(Titles).titles, self.tables["people"]
        sources = [titles[title] for title in gang.titles]
        sources += [row for person in gang.people if (row := people.named(person.name))]
        for fighter in [fighter for fighter in gang.fighters.values() if fighter.rank is _HANGER_ON]:
            if not fighter.unfit and (kind := self.tables.of(HangersOn).named(fighter.type or fighter.name)):
                sources.append(kind)
        sources = [source for source in sources if bend is None or bend in source.bends]
        for territory in self.held_by(gang) if bend is None or bend in territory_bends() else ():
            boon = self.boon(territory, gang)
            if bend is None or bend in boon.bends:
                sources.append(replace(boon, name=territory.name))
        return sources

    def benders(self, gang: Gang, bend: Bend) -> list[Influence]:
        """Everything in force that bends a rule this way for this gang, the cycle's event included."""
        event, own = self.event(), self.own_influences(gang, bend)
        return [event, *own] if event and bend in event.bends else own

    def bender(self, gang: Gang, bend: Bend) -> Influence | None:
        return next(iter(self.benders(gang, bend)), None)

    def bend(self, gang: Gang, bend: Bend, otherwise: int = 0) -> int:
        source = self.bender(gang, bend)
        return source.bends[bend] if source else otherwise


@cache
def _wares_by_name() -> dict[str, Ware]:
    """In order, and without their aliases."""
    return dict(sorted({fold(ware.name): ware for ware in shipped_wares().values()}.items()))
