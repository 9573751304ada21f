"""The first command of a campaign that starts from another."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.model.copying import copied
from engine.model.gang import Gang
from engine.model.limits import check_number
from engine.model.names import counted, listed
from engine.model.pictures import PICTURE, Picture, emblem_key
from engine.model.settings import FEWEST_STARTING_CREDITS
from engine.model.story import Change, Kind, Link
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.gangs.books import CREDITS
from engine.rules.necromunda.gangs.fighters import Succession
from engine.rules.necromunda.gangs.founding import enrol
from engine.rules.necromunda.roster_sync.paying import PayForRise
from engine.rules.running.carrying_over.budget import CutToBudget
from engine.rules.running.carrying_over.house_rules import in_brief
from engine.rules.running.carrying_over.veterans import veteran
from engine.rules.running.creation import Welcome


class Arrival(NamedTuple):
    gang: Gang
    player: int | None
    emblem: Picture


def arrivals(earlier: Scene, guild: int, pictures: Mapping[str, Picture]) -> tuple[Arrival, ...]:
    """Players are seated only in the server where they played, since they may not belong to another."""
    seats = earlier.campaign.seats if earlier.campaign.guild == guild else {}
    return tuple(
        Arrival(veteran(earlier, gang), seats.get(gang.id), pictures.get(emblem_key(gang.id), Picture()))
        for gang in earlier.game.gangs.values()
    )


class CarryOver(Command, frozen=True):
    """Announce the house rules, which the new campaign has already, and admit any gangs that came with them."""

    access = Access.ARBITRATOR

    source: str  # the earlier campaign's name
    left_behind: tuple[str, ...] = ()
    gangs: tuple[Arrival, ...] = ()
    budget: int | None = None

    def run(self, turn: Turn) -> None:
        if self.budget is not None:
            check_number(self.budget, "The budget", FEWEST_STARTING_CREDITS)
        Welcome().run(turn)
        with turn.story(Kind.CAMPAIGN, f"Carried over from {self.source}") as card:
            turn.tell(None, f"{listed(in_brief(turn.game))}.", lead="House rules:")
            if self.left_behind:
                turn.tell(None, f"{listed(self.left_behind)}.", lead="Not for this kind of campaign:")
            for gang, player, emblem in self.gangs:
                self._admit(turn, copied(gang), player, emblem)
            if self.gangs and self.budget:
                turn.tell(None, f"Each gang that is worth more than {self.budget:,} credits chooses what stays behind.")
                card.links = [Link("My move")]

    def _admit(self, turn: Turn, gang: Gang, player: int | None, emblem: Picture) -> None:
        enrol(turn, gang, player)
        if emblem.image:
            gang.emblem = emblem.digest
            turn.record(PICTURE, emblem_key(gang.id), emblem)
        if not gang.sync.veteran:  # it has bought nothing yet, so it is founded afresh
            gang.credits = gang.sync.granted = turn.game.settings.starting_credits
        text = f"is back, with {counted(len(gang.fighters), 'fighter')} and a wealth of {gang.wealth:,}."
        turn.tell(gang, text, change=Change(CREDITS, 0, gang.credits), lead=gang.name)
        if gang.sync.owed:
            turn.open(gang, PayForRise())
        with turn.in_lane(gang_lane(gang.id)):
            turn.then_for(gang, Succession())
            if self.budget and gang.sync.veteran:
                turn.then_for(gang, CutToBudget(self.budget))
