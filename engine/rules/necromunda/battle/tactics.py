"""A gang's deck of tactics cards, and its hand for a battle. Keeping them in the bot is optional."""

import re
from collections import Counter

from engine.model.battle import Battle
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.limits import MAX_NOTE, clean_name
from engine.model.names import fold, without_list_mark
from engine.model.questions import Field, Form, Option, Question
from engine.model.refusal import Refusal
from engine.model.scenarios import Scenarios
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.crews.briefing import extra_tactics

_FEWEST_CARDS = 12
_MOST_CARDS = 20
_HAND = 2


def read_deck(turn: Turn, text: str) -> list[str]:
    """One card to a line or, on a single line, between commas."""
    entries = text.splitlines() if "\n" in text else re.split("[,;\t]", text)
    deck = [clean_name(without_list_mark(entry), "A card's name") for entry in entries if entry.strip()]
    banned = {fold(card) for card in turn.tables.of(Scenarios).banned_tactics}
    copies = Counter(map(fold, deck))
    for card in deck:
        if fold(card) in banned:
            raise Refusal(f"{card} is banned in this campaign.")
        if copies[fold(card)] > 1:
            raise Refusal(f"{card} is listed twice. A deck holds one of each card.")
    if not _FEWEST_CARDS <= len(deck) <= _MOST_CARDS:
        raise Refusal(f"A deck has {_FEWEST_CARDS} to {_MOST_CARDS} cards; that list has {len(deck)}.")
    return deck


def deck_option(turn: Turn, gang: Gang) -> Option:
    deck = gang.secrets.tactics

    def save(values: list[str]) -> None:
        gang.secrets.tactics = read_deck(turn, values[0])
        turn.tell(gang, f"Your deck of {len(gang.secrets.tactics)} tactics cards is saved.", secret=True)

    def form() -> Question:
        example = ", ".join(f"Card {number}" for number in range(1, _FEWEST_CARDS + 1))
        asked = Field(
            f"{_FEWEST_CARDS} to {_MOST_CARDS} cards, one to a line", example, "\n".join(deck), longest=MAX_NOTE
        )
        return Question("Tactics deck", entry=Form("Tactics deck", [asked], save))

    if not turn.sees_secrets_of(gang):
        return Option("tactics", "Tactics deck", barred="Only its own player can see a gang's deck.")
    locked = bool(deck) and turn.game.phase in (Phase.DECLARATIONS, Phase.ACTIONS)
    return Option("tactics", "Tactics deck", more=form, barred="Cards are swapped in the Wrap-Up." if locked else "")


def _cards_due(turn: Turn, battle: Battle, gang: Gang) -> int:
    return min(_HAND + extra_tactics(turn, battle, gang), len(gang.secrets.tactics))


def hand_of(turn: Turn, battle: Battle, gang: Gang) -> list[str]:
    """Extra cards go back if the gap between the crews has closed since they were drawn."""
    return gang.secrets.hands.get(battle.id, [])[: _HAND + extra_tactics(turn, battle, gang)]


def tactics_options(turn: Turn, battle: Battle, gang: Gang) -> list[Option]:
    hand, due = gang.secrets.hands.get(battle.id, []), _cards_due(turn, battle, gang)
    if not turn.sees_secrets_of(gang) or len(hand) >= due:
        return []

    def draw() -> None:
        left = [card for card in gang.secrets.tactics if card not in hand]
        # The first two are the same whether they are drawn before the extra cards or with them.
        with turn.dice_of(battle.dice_scope("tactics")):
            order = turn.draw(gang, gang.secrets.tactics, due, "tactics", secret=True)
        gang.secrets.hands[battle.id] = [*hand, *(card for card in order if card in left)][:due]

    label = "Draw extra tactics" if hand else f"Draw {'two' if due == _HAND else due} tactics"
    return [Option("tactics", label, draw)]
