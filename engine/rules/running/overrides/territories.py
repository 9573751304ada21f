"""Giving, taking, adding and renaming territory."""

from functools import partial

from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.limits import MAX_GANGS, clean_name
from engine.model.names import fold
from engine.model.questions import Field, Option, PickOne, Question, Tone
from engine.model.refusal import Refusal
from engine.model.story import Lines
from engine.model.territory import Territory, TerritoryKind
from engine.model.territory_cards import TerritoryCards
from engine.rules.kernel.reasons import override_option
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.sector_map import lay_out
from engine.rules.necromunda.gangs.territories import (
    add_territory,
    draw_card,
    give_territory,
    is_staked,
    remove_territory,
    take_from,
)

_MOST_TERRITORIES = 10 * MAX_GANGS


class TerritoryOverride(Menu, frozen=True):
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        game = turn.game
        if game.phase is Phase.SETUP:
            raise Refusal("There is no territory until the campaign starts.")
        choices = [
            Option(str(each.id), each.name, more=partial(_changes, turn, each), detail=_holder(turn, each))
            for each in game.territories.values()
        ]
        full = f"A sector holds {_MOST_TERRITORIES} territories at most." if len(choices) >= _MOST_TERRITORIES else ""
        add = Option("add", "Add a territory", more=partial(_for_whom, turn), barred=full)
        return Question("Change which territory?", options=[add], entry=PickOne("territory", choices))


def _holder(turn: Turn, territory: Territory) -> str:
    holder = turn.game.gangs.get(territory.holder)
    return holder.name if holder else "Unclaimed"


def _changes(turn: Turn, territory: Territory) -> Question:
    def rename(typed: str) -> None:
        name = clean_name(typed)
        if any(fold(other.name) == fold(name) for other in turn.game.territories.values() if other is not territory):
            raise Refusal(f"There is already a territory called {name}.")
        turn.tell(turn.game.gangs.get(territory.holder), f"is now called {name}.", lead=territory.name)
        territory.name = name
        for battle in turn.game.battles.values():
            if battle.territory == territory.id:
                battle.stake = name

    name = territory.name
    options = [override_option(turn, "rename", "Rename", f"{name} is renamed", rename, Field("New name", name, name))]
    staked = is_staked(turn, territory)
    lines: Lines = [f"Held by {_holder(turn, territory)}."]
    if staked:
        lines.append("It is at stake in a battle, whose attacker still takes it by winning.")
    if territory.kind is TerritoryKind.HQ:
        return Question(name, [*lines, f"A gang's {ruleset_of(turn.game).home} never changes hands."], options)
    barred = "A battle is being fought for it. Void that first, with /arbitrator battle." if staked else ""
    remove = partial(remove_territory, turn, territory)
    options.append(
        override_option(
            turn, "remove", "Take it out of play", f"{name} is lost", remove, tone=Tone.DANGER, barred=barred
        )
    )
    if ruleset_of(turn.game).can_leave_unclaimed(turn) and (holder := turn.game.gangs.get(territory.holder)):
        free = partial(take_from, turn, territory, holder)
        options.append(override_option(turn, "free", "Make it unclaimed", f"{name} is unclaimed", free))
    gangs = [
        override_option(
            turn, str(gang.id), gang.name, f"{name} goes to {gang.name}", partial(give_territory, turn, territory, gang)
        )
        for gang in turn.game.gangs.values()
        if gang.id != territory.holder
    ]
    return Question(name, lines, options, PickOne("gang to give it to", gangs) if gangs else None)


def _for_whom(turn: Turn) -> Question:
    gangs = [Option(str(gang.id), gang.name, more=partial(_cards, turn, gang)) for gang in turn.game.gangs.values()]
    unclaimed = Option("free", "Leave it unclaimed", more=partial(_cards, turn, None))
    options = [unclaimed] if ruleset_of(turn.game).can_leave_unclaimed(turn) else []
    return Question("A new territory for which gang?", options=options, entry=PickOne("gang", gangs))


def _cards(turn: Turn, gang: Gang | None) -> Question:
    cards = turn.tables.of(TerritoryCards)

    def add(card: str, name: str) -> None:
        if not card:
            card = draw_card(turn, gang)
        elif card in turn.game.deck:
            turn.game.deck.remove(card)
        territory = add_territory(turn, card, clean_name(name) if name else "")
        if gang:
            give_territory(turn, territory, gang)
        else:
            turn.tell(None, "is on the map, and unclaimed.", lead=territory.name)
        lay_out(turn)

    def option(card: str, label: str, detail: str = "") -> Option:
        named = Field("A name of its own, if you like", "", required=False)
        what = f"New territory for {gang.name}" if gang else "New territory"
        return override_option(turn, card or "draw", label, what, partial(add, card), named, detail=detail)

    deck = cards.special | cards.minor if ruleset_of(turn.game).minor_territories else cards.special
    choices = [option(key, card.name, card.boon.text) for key, card in deck.items()]
    return Question("Which territory?", options=[option("", "Draw one at random")], entry=PickOne("territory", choices))
