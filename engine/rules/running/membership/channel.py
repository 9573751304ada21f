"""Moving a campaign to another channel of its server."""

from engine.model.refusal import Refusal
from engine.model.story import Kind, Line, Link
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn
from engine.rules.running.membership.arbitrators import by_what_right, require_authority


class MoveCampaign(Command, frozen=True):
    access = Access.ANYONE  # `require_authority` checks

    guild: int
    channel: int

    def run(self, turn: Turn) -> None:
        require_authority(turn)
        campaign = turn.campaign
        if self.guild != campaign.guild:
            raise Refusal("A campaign moves within its server. For another, use /campaign export and import.")
        if self.channel == campaign.channel:
            raise Refusal("The campaign is in that channel already. Name the one that it should move to.")
        campaign.channel = self.channel
        turn.outlast_undo()
        with turn.story(Kind.OVERRIDE, f"{turn.game.name} has moved here") as card:
            moves = f"moves the campaign to another channel{by_what_right(turn)}. Play carries on."
            turn.tell(None, moves, lead=turn.actor.name)
            if not turn.is_arbitrator:
                card.lines.append(Line("If it needs a new Arbitrator, a server manager can use /arbitrator appoint."))
            card.links = [Link("My move")]
