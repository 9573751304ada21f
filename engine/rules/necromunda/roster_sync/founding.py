"""Founding a gang at once, with or without its roster."""

from typing import ClassVar

from engine.model.gang import Alignment, Gang
from engine.model.gang_types import GangType, GangTypes
from engine.model.names import suggest
from engine.model.questions import Option, Question, Tone
from engine.model.refusal import Stale
from engine.model.story import Card, Kind, Line
from engine.readers.roster import Roster
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Command, Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.founding import alignment_clash, found_gang
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.gangs.territories import reputation_follows
from engine.rules.necromunda.roster_sync.importing import offer_roster
from engine.rules.necromunda.roster_sync.merging import is_founding
from engine.rules.necromunda.roster_sync.pasting import RosterMenu

_ORDINARY = "an ordinary gang with no House"


class FoundGang(Command, frozen=True):
    access: ClassVar[Access] = Access.ANYONE

    name: str
    type: str
    alignment: Alignment
    roster: Roster | None = None
    no_player: bool = False  # an Arbitrator founds it for someone who is not on Discord

    def run(self, turn: Turn) -> None:
        if self.no_player:
            turn.require(Access.ARBITRATOR)
        with turn.story(Kind.GANG, "A new gang") as story:
            gang = found_gang(turn, self.name, self.type, self.alignment, None if self.no_player else turn.actor.user)
            story.title = f"{gang.name} enters the underhive"
            turn.tell(gang, "The Arbitrator acts for it." if self.no_player else f"Played by {turn.actor.name}.")
            if self.roster:
                offer_roster(turn, gang, self.roster)
        gang.news = []  # the reply and the channel have said it all
        reply = turn.outcome.reply = turn.outcome.reply or Card(Kind.GANG, "")
        reply.title = f"{gang.name} is founded"
        if self.no_player:
            reply.lines.append(Line("Act for it with the “for” option of /todo, /gang import and the rest."))
        elif not self.roster:
            turn.show(RosterMenu().ref)
        query_unknown_type(turn, gang, reply)


def query_unknown_type(turn: Turn, gang: Gang, card: Card) -> None:
    """Ask about a type that looks mistyped, or say on the card what an unknown one means."""
    if _likely_type(turn, gang):
        turn.show(MistypedHouse(str(gang.id)).ref)
    elif not _is_listed(turn, gang):
        card.lines.append(Line(f"I have no rules for “{gang.type}”, so it plays as {_ORDINARY}."))


def _is_listed(scene: Scene, gang: Gang) -> bool:
    return type_of(scene, gang) in scene.tables.of(GangTypes).every()


def _likely_type(scene: Scene, gang: Gang) -> GangType | None:
    near = suggest(gang.type, scene.tables.of(GangTypes).every(), lambda kind: kind.name, limit=1)
    return near[0] if near and not _is_listed(scene, gang) else None


class MistypedHouse(Menu, frozen=True):
    """The subject is the gang's id, since an Arbitrator may have founded it for someone else."""

    access: ClassVar[Access] = Access.ANYONE

    def ask(self, turn: Turn) -> Question:
        gang = next((gang for gang in turn.game.gangs.values() if str(gang.id) == self.subject), None)
        own = gang is not None and turn.campaign.seats.get(gang.id) == turn.actor.user
        if not own:
            turn.require(Access.ARBITRATOR)
        if (
            gang is None
            or not (turn.is_arbitrator or is_founding(turn, gang))
            or not (meant := _likely_type(turn, gang))
        ):
            raise Stale("That gang's type is settled. An Arbitrator can change it with /arbitrator gang.")

        def carry_on() -> None:
            turn.show(RosterMenu().ref if own and not gang.fighters and not gang.sync.costed else "")

        def correct() -> None:
            with turn.story(Kind.GANG, f"{gang.name} corrects its type"):
                turn.tell(gang, f"is {meant.name}, not “{gang.type}”.", lead=gang.name)
                with reputation_follows(turn, gang, "A change of House"):
                    gang.type = meant.name
            carry_on()

        if barred := alignment_clash(meant, gang.alignment):
            barred += " Change its alignment first." if turn.is_arbitrator else " Use /gang leave and found it again."
        return Question(
            f"Did you mean {meant.name}?",
            [f"I have no rules for “{gang.type}”. If you keep it, {gang.name} plays as {_ORDINARY}."],
            [
                Option("correct", f"Make it {meant.name}", correct, tone=Tone.MAIN, barred=barred),
                Option("keep", "Keep it as typed", carry_on),
            ],
        )
