"""The Pit Boss's hand of blackjack.

A card is drawn only when it is turned up, so neither the deck nor the dealer's hidden card is ever stored.
"""

from functools import partial

from msgspec.structs import replace

from engine.model.effects import Subject
from engine.model.gang import Gang
from engine.model.questions import Default, Number, Option, PickOne, Question, Tone, nothing
from engine.model.story import Line
from engine.rules.kernel.steps import Decision, TableRule
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_credits, spend

Cards = tuple[str, ...]

_VALUES = {"A": 1, **{str(pips): pips for pips in range(2, 11)}, "J": 10, "Q": 10, "K": 10}
DECK = [f"{rank}{suit}" for suit in "♠♥♦♣" for rank in _VALUES]
_BEST = 21
_DEALER_STANDS_ON = 17
_HIGH_ACE = 10  # what counting an Ace as 11 adds


def _hard_total(cards: Cards) -> int:
    return sum(_VALUES[card[:-1]] for card in cards)


def _is_soft(cards: Cards) -> bool:
    return any(card.startswith("A") for card in cards) and _hard_total(cards) + _HIGH_ACE <= _BEST


def _total(cards: Cards) -> int:
    return _hard_total(cards) + _HIGH_ACE * _is_soft(cards)


def _strength(cards: Cards) -> int:
    """A bust is worth nothing, and 21 in two cards beats any other 21."""
    total = _total(cards)
    return 0 if total > _BEST else total + (total == _BEST and len(cards) == 2)


def _shown(cards: Cards) -> str:
    total = _total(cards)
    return f"{' '.join(cards)} ({'soft ' if _is_soft(cards) and total < _BEST else ''}{total})"


def _draw(turn: Turn, gang: Gang, dealt: Cards, count: int = 1) -> Cards:
    return tuple(turn.draw(gang, [card for card in DECK if card not in dealt], count, "blackjack"))


class PitBoss(TableRule, frozen=True):
    def run(self, turn: Turn, gang: Gang, subject: Subject) -> None:
        turn.then_for(gang, PlaceBet())


class PlaceBet(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not gang.credits:
            return None
        terms = (
            f"One hand of blackjack, for up to {gang.credits:,} credits. A win doubles your stake; a tie returns it."
        )

        def deal(dealer: str, stake: int) -> None:
            spend(turn, gang, stake, f"Staked at blackjack, with {dealer} dealing")
            *hand, upturned = _draw(turn, gang, (), 3)
            BlackjackHand(dealer, stake, tuple(hand), upturned).play_on(turn, gang)

        def ask_stake(dealer: str) -> Question:
            return Question("How much?", [terms], entry=Number("Stake", partial(deal, dealer), 1, gang.credits))

        dealers = [rival.name for rival in turn.rivals(gang)] or ["the Pit Boss"]
        options = [Option("pass", "Walk away", nothing, tone=Tone.MAIN)]
        question = Question(
            "The Pit Boss opens a table",
            [terms],
            options,
            default=Default("It walks away from the Pit Boss's table.", nothing),
        )
        if len(dealers) == 1:
            question.entry = ask_stake(dealers[0]).entry
        else:
            question.lines.append("To play, pick who deals. I play their hand, and they risk nothing.")
            question.entry = PickOne("dealer", [Option(name, name, more=partial(ask_stake, name)) for name in dealers])
        return question


class BlackjackHand(Decision, frozen=True):
    dealer: str
    stake: int
    hand: Cards
    upturned: str  # the dealer's one card on show

    def ask(self, turn: Turn, gang: Gang) -> Question:
        def hit() -> None:
            hand = self.hand + _draw(turn, gang, (*self.hand, self.upturned))
            replace(self, hand=hand).play_on(turn, gang)

        stand = partial(self._settle, turn, gang)
        return Question(
            f"Blackjack, for {self.stake:,} credits",
            [
                Line(_shown(self.hand), lead="Your hand:"),
                Line(f"{self.upturned} and one face down", lead=f"Dealer ({self.dealer}):"),
                "Get closer to 21 without going over. The dealer draws up to 16, and on a soft 17.",
            ],
            [Option("hit", "Hit", hit), Option("stand", "Stand", stand, tone=Tone.MAIN)],
            default=Default("It stands on its hand of blackjack.", stand),
        )

    def play_on(self, turn: Turn, gang: Gang) -> None:
        if _total(self.hand) < _BEST:
            turn.then_for(gang, self)
        else:
            self._settle(turn, gang)

    def _settle(self, turn: Turn, gang: Gang) -> None:
        own = _strength(self.hand)
        turn.tell(gang, f"{_shown(self.hand)}{'' if own else ', bust'}", lead="Blackjack:")
        dealers = self._dealer_plays(turn, gang) if own else _BEST
        if own > dealers:
            add_credits(turn, gang, 2 * self.stake, "The stake is doubled")
            result = "Won"
        elif own == dealers:
            add_credits(turn, gang, self.stake, "A tie: the stake is returned")
            result = "Kept"
        else:
            turn.tell(gang, "The stake is lost.")
            result = "Lost"
        turn.headline(gang, f"{result} {self.stake:,} credits at blackjack, with {self.dealer} dealing.")

    def _dealer_plays(self, turn: Turn, gang: Gang) -> int:
        cards: Cards = (self.upturned,)
        while _total(cards) < _DEALER_STANDS_ON + _is_soft(cards):
            cards += _draw(turn, gang, self.hand + cards)
        turn.tell(gang, f"{_shown(cards)}{'' if _strength(cards) else ', bust'}", lead=f"Dealer ({self.dealer}):")
        return _strength(cards)
