"""Appointing and dismissing Arbitrators. A server manager can too, in case they all vanish."""

from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line, Link
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn

MOST_ARBITRATORS = 10


def require_authority(scene: Scene) -> None:
    if not (scene.is_arbitrator or scene.actor.manages_server):
        raise Refusal("Only this campaign's Arbitrator can do that, or someone with the Manage Server permission.")


def by_what_right(turn: Turn) -> str:
    return "" if turn.is_arbitrator else ", as a server manager"


class _Appointment(Command, frozen=True):
    access = Access.ANYONE  # `require_authority` checks
    after_the_end = True

    user: int
    name: str


class Appoint(_Appointment, frozen=True):
    def run(self, turn: Turn) -> None:
        require_authority(turn)
        arbitrators = turn.campaign.arbitrators
        if self.user in arbitrators:
            raise Refusal(f"{self.name} is already an Arbitrator.")
        if len(arbitrators) >= MOST_ARBITRATORS:
            raise Refusal(f"A campaign can have {MOST_ARBITRATORS} Arbitrators at most. Dismiss one first.")
        turn.topic = Kind.OVERRIDE
        turn.outlast_undo()
        line = turn.tell(None, f"appoints {self.name}{by_what_right(turn)}.", lead=turn.actor.name)
        arbitrators.append(self.user)
        lines = [line, Line("/arbitrator lists what an Arbitrator can do. None of it shows a rival's secrets.")]
        card = Card(Kind.OVERRIDE, f"{self.name} is an Arbitrator", lines, links=[Link("My move")])
        turn.announce(card, pings=[self.user])


class Dismiss(_Appointment, frozen=True):
    def run(self, turn: Turn) -> None:
        require_authority(turn)
        arbitrators = turn.campaign.arbitrators
        if self.user not in arbitrators:
            raise Refusal(f"{self.name} is not an Arbitrator of this campaign.")
        if len(arbitrators) == 1:
            raise Refusal("A campaign needs an Arbitrator. Appoint another first, with /arbitrator appoint.")
        turn.outlast_undo()
        with turn.story(Kind.OVERRIDE, f"{self.name} is no longer an Arbitrator"):
            what = "steps down" if self.user == turn.actor.user else f"dismisses {self.name}{by_what_right(turn)}"
            turn.tell(None, f"{what}.", lead=turn.actor.name)
        arbitrators.remove(self.user)
