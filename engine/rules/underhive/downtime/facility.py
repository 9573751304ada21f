"""The Abandoned Facility that explorers can find: a blind swap for one of the gang's territories."""

from functools import partial
from itertools import takewhile
from typing import ClassVar

from engine.model.bends import Bend
from engine.model.effects import Subject
from engine.model.gang import Gang
from engine.model.questions import Default, Option, PickOne, Question, Tone
from engine.model.story import Line
from engine.model.territory import Territory, TerritoryKind
from engine.model.territory_cards import TerritoryCards
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, GangStep, TableRule
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.rescue import has_yet_to
from engine.rules.necromunda.gangs.holdings import boon_for, held_by
from engine.rules.necromunda.gangs.influences import bender
from engine.rules.necromunda.gangs.territories import draw_card, is_staked, swap_card, territory_choices
from engine.rules.necromunda.tables.effects import apply_row
from engine.rules.underhive.wrap_up import WrapUp

_CONSOLATION = "Decent Loot"


def _swappable(scene: Scene, gang: Gang) -> list[Territory]:
    claimed = {action.declaration.territory for action in scene.game.actions}
    return [
        territory
        for territory in held_by(scene, gang)
        if territory.kind is not TerritoryKind.HQ and territory.id not in claimed and not is_staked(scene, territory)
    ]


class AbandonedFacility(TableRule, frozen=True):
    leads_to: ClassVar[str] = "explore"

    def run(self, turn: Turn, gang: Gang, subject: Subject) -> None:
        if _swappable(turn, gang):
            turn.then_for(gang, OfferTerritory())
        elif loot := turn.tables[self.leads_to].named(_CONSOLATION):
            turn.tell(gang, "With no territory to give up for it, they strip the place instead.")
            apply_row(turn, gang, loot, None, subject)


class OfferTerritory(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (territories := _swappable(turn, gang)):
            return None

        def stay() -> None:
            turn.tell(gang, "The gang leaves the place empty.")

        def give_up(territory: Territory) -> None:
            turn.tell(gang, f"Offers up {territory.name}. Gangs with better initiative draw first.")
            turn.then_for(gang, DrawTerritory(territory.id))

        return Question(
            "Swap a territory for the Abandoned Facility?",
            ["Pick the one to give up. Only then is the new one drawn, at random, and there is no going back."],
            [Option("stay", "Keep what I have", stay, tone=Tone.MAIN)],
            PickOne("territory", territory_choices(turn, gang, territories, give_up)),
            default=Default("It keeps its territories, and leaves the Abandoned Facility.", stay),
        )


class DrawTerritory(GangStep, frozen=True):
    """There is one deck, so a gang draws only once those ahead of it in initiative no longer can."""

    territory: int

    def ready(self, turn: Turn, gang: Gang) -> bool:
        game = turn.game
        if game.past_actions(gang.id):
            ahead = takewhile(lambda other: other != gang.id, game.order)
            return not any(has_yet_to(turn, other, WrapUp) for other in ahead)
        earlier = takewhile(lambda action: action.gang != gang.id or action.battle, game.actions)
        return not any(action.declaration.downtime == "explore" for action in earlier)

    def run(self, turn: Turn, gang: Gang) -> None:
        card = draw_card(turn, gang)
        if bender(turn, gang, Bend.TERRITORY_REDRAW):
            turn.then_for(gang, RedrawTerritory(self.territory, card))
        else:
            _move_in(turn, gang, self.territory, card)


class RedrawTerritory(Decision, frozen=True):
    territory: int
    card: str

    def ask(self, turn: Turn, gang: Gang) -> Question:
        name = turn.tables.of(TerritoryCards).card(self.card).name
        boon = boon_for(turn, Territory(0, name, self.card, TerritoryKind.SPECIAL), gang)
        keep = partial(_move_in, turn, gang, self.territory, self.card)

        def redraw() -> None:
            turn.tell(gang, f"{name} is passed over for a second draw.")
            second = draw_card(turn, gang)
            turn.game.deck.append(self.card)
            _move_in(turn, gang, self.territory, second)

        return Question(
            f"Keep {name}, or draw again?",
            [Line(boon.text, lead=f"{name}:"), "If you draw again, the second card stands."],
            [Option("keep", f"Keep {name}", keep, tone=Tone.MAIN), Option("redraw", "Draw again", redraw)],
            default=Default(f"It keeps {name}.", keep),
        )


def _move_in(turn: Turn, gang: Gang, given_up: int, card: str) -> None:
    territory = next((held for held in _swappable(turn, gang) if held.id == given_up), None)
    if territory is None:
        turn.game.deck.append(card)
        turn.tell(gang, "That territory is no longer the gang's to give up, so nothing changes.")
        return
    old_name = territory.name
    swap_card(turn, territory, card)
    turn.tell(gang, f"Gave up {old_name} for {territory.name}.", headline=True)
    for owner in turn.game.gangs.values():
        for fighter in owner.fighters.values():
            if fighter.captivity and fighter.captivity.mine == territory.id:
                fighter.captivity.mine = 0
