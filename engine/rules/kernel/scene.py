"""A campaign as one person finds it at one moment: who is playing, and who may do what."""

from enum import Enum, auto

from engine.model.campaign import CLOCK, Actor, Campaign
from engine.model.gang import Gang
from engine.model.invented_tables import tables_with
from engine.model.inventions import Inventions
from engine.model.names import find
from engine.model.refusal import Refusal
from engine.model.tables import Influence


class Access(Enum):
    ANYONE = auto()
    PLAYER = auto()  # for their own gang, or an Arbitrator for any
    ARBITRATOR = auto()
    CLOCK = auto()


class Scene:
    def __init__(self, campaign: Campaign, actor: Actor, now: int) -> None:
        self.campaign = campaign
        self.game = campaign.game
        self.tables = tables_with(self.game.tables, self.game.inventions)
        self.actor = actor
        self.now = now  # Unix seconds
        self.past_influences: dict[int, list[Influence]] | None = None  # by gang, when a past moment is replayed

    def take_up(self, inventions: Inventions) -> None:
        """Play by these from now on."""
        self.game.inventions = inventions
        self.tables = tables_with(self.game.tables, inventions)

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
        """Whether the actor is this gang's own player. An Arbitrator who acts for it never sees its secrets."""
        return self.campaign.seats.get(gang.id) == self.actor.user

    def gang_named(self, name: str) -> Gang:
        return find(name, self.game.gangs.values(), lambda gang: gang.name, "gang")

    def playing(self) -> list[Gang]:
        """The gangs that take part in this cycle."""
        return [gang for gang in self.game.gangs.values() if gang.plays_from <= self.game.cycle]

    def present(self) -> list[Gang]:
        """The gangs that are playing this cycle and are not away."""
        return [gang for gang in self.playing() if not gang.away_until]

    def rivals(self, gang: Gang) -> list[Gang]:
        """The gangs that this one can attack, or do any other harm."""
        return [rival for rival in self.present() if rival is not gang]
