"""Deals between gangs, at any time. An offer is private, and holds nobody up; only an accepted one is announced."""

from functools import partial

from engine.model.flow import OpenDecision
from engine.model.gang import Gang
from engine.model.limits import MAX_NOTE
from engine.model.questions import Default, Field, Form, Option, PickOne, Question, Tone
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.privacy import knows_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, Menu, rule_of
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.trade.goods import Goods, cannot_hand_over, hand_over, on_hand, read_goods

_MOST_OPEN_OFFERS = 5


class ConsiderOffer(Decision, frozen=True):
    private = True

    proposer: int
    gives: Goods
    wants: Goods

    def other_parties(self) -> tuple[int, ...]:
        return (self.proposer,)

    @property
    def terms(self) -> str:
        return f"{self.gives.text} for {self.wants.text}"

    def obstacle(self, scene: Scene, proposer: Gang, gang: Gang) -> str:
        giving = cannot_hand_over(scene, proposer, gang, self.gives, self.wants)
        return giving or cannot_hand_over(scene, gang, proposer, self.wants, self.gives)

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (proposer := turn.game.gangs.get(self.proposer)):
            return None

        def accept() -> None:
            with turn.story(Kind.TRADE, f"{proposer.name} and {gang.name} strike a deal"):
                turn.tell(proposer, f"gives {self.gives.text}.", lead=proposer.name)
                turn.tell(gang, f"gives {self.wants.text}.", lead=gang.name)
                hand_over(turn, proposer, gang, self.gives)
                hand_over(turn, gang, proposer, self.wants)

        def decline() -> None:
            answer = turn.tell(proposer, f"declines your offer of {self.terms}.", lead=gang.name, secret=True)
            turn.write_to(proposer, Card(Kind.TRADE, "Offer declined", [answer]))

        obstacle = self.obstacle(turn, proposer, gang)
        return Question(
            f"An offer from {proposer.name}",
            [Line(self.gives.text, lead="You get:"), Line(self.wants.text, lead="You give:"), obstacle],
            [
                Option("accept", "Accept", accept, barred=obstacle),
                Option("decline", "Decline", decline, tone=Tone.MAIN),
                Option("later", "Later", partial(turn.keep_open, release=True)),
            ],
            default=Default("The offer is declined.", decline),
        )


def _made_by(turn: Turn, gang: Gang) -> list[tuple[OpenDecision, ConsiderOffer, Gang]]:
    """A gang's open offers, each with its recipient. Someone acting for the gang sees only the offers they know of."""
    return [
        (decision, offer, turn.game.gangs[decision.pending.gang])
        for decision in turn.open_decisions(ConsiderOffer, proposer=gang.id)
        if isinstance(offer := rule_of(decision.pending), ConsiderOffer) and knows_of(turn, decision)
    ]


def _terms_question(turn: Turn, gang: Gang, rival: Gang) -> Question:
    def propose(values: list[str]) -> None:
        offer = ConsiderOffer(gang.id, read_goods(turn, gang, *values[:2]), read_goods(turn, rival, *values[2:]))
        if offer.gives == offer.wants == Goods():
            raise Refusal("An offer needs something on at least one side.")
        if obstacle := offer.obstacle(turn, gang, rival):
            raise Refusal(obstacle)
        if any(made == offer and to is rival for _, made, to in _made_by(turn, gang)):
            raise Refusal(f"{rival.name} already has that offer.")
        turn.open(rival, offer)
        turn.tell(gang, f"You offer {rival.name} {offer.terms}.", secret=True)

    fields = [
        Field("Credits you give", "5", required=False),
        Field("Items and captives you give, with commas", "none", required=False, longest=MAX_NOTE),
        Field("Credits you want", "0", required=False),
        Field("Items and captives you want, with commas", "none", required=False, longest=MAX_NOTE),
    ]
    return Question(
        f"An offer to {rival.name}",
        [
            Line(on_hand(turn, gang), lead="You have:"),
            Line(on_hand(turn, rival), lead="They have:"),
            "Fill in either side, or both. For several of an item, write it like Lasgun x2.",
            *(f"Resources go with the items, like 3 {name}." for name in turn.game.inventions.resources[:1]),
        ],
        entry=Form("Make the offer", fields, propose),
    )


class Offers(Menu, frozen=True):
    def ask(self, turn: Turn) -> Question:
        gang = turn.acting_gang()
        made = _made_by(turn, gang)

        def withdraw(decision: OpenDecision, rival: Gang) -> None:
            del turn.game.flow.decisions[decision.id]
            turn.tell(gang, f"You withdraw your offer to {rival.name}.", secret=True)

        full = (
            f"You can have {_MOST_OPEN_OFFERS} offers open. Withdraw one first."
            if len(made) >= _MOST_OPEN_OFFERS
            else ""
        )
        rivals = [
            Option(str(rival.id), rival.name, more=partial(_terms_question, turn, gang, rival), barred=full)
            for rival in turn.game.gangs.values()
            if rival is not gang
        ]
        return Question(
            "Offers",
            [
                "Pick a gang to offer credits, items or captives." if rivals else "There is no other gang yet.",
                *(Line(offer.terms, lead=f"{n}. To {to.name}:") for n, (_, offer, to) in enumerate(made, 1)),
            ],
            [
                Option(f"withdraw {decision.id}", f"Withdraw {n}", partial(withdraw, decision, to), tone=Tone.DANGER)
                for n, (decision, _, to) in enumerate(made, 1)
            ],
            PickOne("gang", rivals) if rivals else None,
        )
