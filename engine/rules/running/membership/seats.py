"""Who plays which gang. A seat must never be a way to read a rival's secrets."""

from engine.model.campaign import Campaign
from engine.model.gang import Gang
from engine.model.limits import MAX_GANGS, clean_note
from engine.model.questions import Default, Option, Question, Tone
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Link
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command, Ruling
from engine.rules.kernel.turn import Turn
from engine.rules.running.pace.absence import come_back
from engine.rules.running.resuming import change_hands


def _has_a_gang(campaign: Campaign, user: int, name: str) -> str:
    own = campaign.gang_of(user)
    return f"One gang each: {name} already plays {campaign.game.gangs[own].name}." if own else ""


def _seat(turn: Turn, gang: Gang, user: int, name: str) -> None:
    campaign = turn.campaign
    if taken := _has_a_gang(campaign, user, name):
        raise Refusal(taken)
    old = campaign.seats.get(gang.id)
    campaign.seat(gang.id, user)
    turn.outlast_undo()
    campaign.pace.forget_player(gang.id)
    line = turn.tell(gang, f"now plays {gang.name}.", lead=name)
    turn.write_to(gang, Card(Kind.GANG, f"{gang.name} is yours", [line], [], turn.game.name, [Link("My move")]))
    if gang.away_until:
        come_back(turn, gang)
    change_hands(turn, gang, old, user, campaign.arbitrators)


def unseat(turn: Turn, gang: Gang) -> None:
    old = turn.campaign.seats.pop(gang.id, None)
    turn.campaign.pace.forget_player(gang.id)
    turn.outlast_undo()
    turn.tell(gang, "has no player. The Arbitrator plays it until someone types /gang claim.", lead=gang.name)
    change_hands(turn, gang, old, None, turn.campaign.arbitrators)
    turn.show("")


class HandOver(Command, frozen=True):
    access = Access.ARBITRATOR

    gang: str
    user: int
    name: str
    reason: str = ""

    def run(self, turn: Turn) -> None:
        gang = turn.gang_named(self.gang)
        with turn.override(f"{gang.name} has a new player", clean_note(self.reason, "The reason")):
            _seat(turn, gang, self.user, self.name)


class ClaimGang(Command, frozen=True):
    """Asks for a gang that has no player. Nothing of it is seen or sent until an Arbitrator agrees."""

    access = Access.ANYONE

    gang: str

    def run(self, turn: Turn) -> None:
        gang, actor = turn.gang_named(self.gang), turn.actor
        if taken := _has_a_gang(turn.campaign, actor.user, actor.name):
            raise Refusal(taken)
        if gang.id in turn.campaign.seats:
            raise Refusal(f"{gang.name} has a player. An Arbitrator can hand it over with /arbitrator seat.")
        claim = RuleOnClaim(gang.id, actor.user, actor.name)
        if turn.is_arbitrator:
            claim.approve(turn, gang)
            return
        turn.close(RuleOnClaim, user=actor.user)
        if len(turn.open_decisions(RuleOnClaim)) >= MAX_GANGS:
            raise Refusal(f"The Arbitrator has {MAX_GANGS} claims to answer already. Try again later.")
        turn.open(None, claim)
        turn.topic = Kind.GANG
        asked = turn.tell(None, f"asks to play {gang.name}. The Arbitrator decides.", lead=actor.name)
        turn.outcome.reply = Card(Kind.GANG, "Your claim is with the Arbitrator", [asked])


class RuleOnClaim(Ruling, frozen=True):
    gang: int
    user: int
    name: str

    def approve(self, turn: Turn, gang: Gang) -> None:
        with turn.override(f"{gang.name} has a new player", "The claim is approved."):
            _seat(turn, gang, self.user, self.name)

    def ask(self, turn: Turn) -> Question | None:
        gang = turn.game.gangs.get(self.gang)
        if gang is None or gang.id in turn.campaign.seats or turn.campaign.gang_of(self.user):
            return None

        def refuse() -> None:
            line = turn.tell(None, f"turns down {self.name}'s claim to {gang.name}.", lead=turn.actor.name)
            turn.announce(Card(Kind.OVERRIDE, "A claim is refused", [line]))

        return Question(
            f"{self.name} asks to play {gang.name}",
            ["They would act for it, and see any tactics deck that it has.", f"Their Discord id is {self.user}."],
            [
                Option("approve", "Approve", lambda: self.approve(turn, gang), tone=Tone.MAIN),
                Option("refuse", "Refuse", refuse),
            ],
            default=Default(f"The claim to {gang.name} is refused.", refuse),
        )
