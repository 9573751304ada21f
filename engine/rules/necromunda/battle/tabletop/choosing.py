"""Asking which battle /table means, when it could be more than one."""

from functools import partial
from typing import ClassVar

from engine.model.battle import Battle, Stage
from engine.model.questions import Option, PickOne, Question
from engine.model.refusal import Refusal
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.sides import BEFORE_THE_REPORT
from engine.rules.necromunda.battle.supplements.situation import round_in_words
from engine.rules.necromunda.battle.tabletop.horrors.adding import horror_question
from engine.rules.necromunda.battle.tabletop.tracker import tracker_question

FOR_THE_TRACKER, FOR_A_HORROR = "tracker", "horror"


def stages_for(purpose: str) -> tuple[Stage, ...]:
    return BEFORE_THE_REPORT if purpose == FOR_A_HORROR else (Stage.OPEN,)


def likely_battles(scene: Scene, purpose: str) -> list[Battle]:
    """The actor's own suitable battles or, if they have none, everyone's."""
    battles = [battle for battle in scene.game.battles.values() if battle.stage in stages_for(purpose)]
    if not battles:
        raise Refusal("No battle of the campaign is ready to play. For a game outside it, add one_off:True.")
    user = scene.actor.user
    return [each for each in battles if user in each.guests or scene.campaign.gang_of(user) in each.gangs] or battles


class WhichBattle(Menu, frozen=True):
    """Its subject is what the battle is wanted for."""

    access: ClassVar[Access] = Access.ANYONE

    def ask(self, turn: Turn) -> Question:
        then = horror_question if self.subject == FOR_A_HORROR else tracker_question
        choices = [
            Option(f"b{battle.id}", battle.title, more=partial(then, turn, battle), detail=_about(battle))
            for battle in likely_battles(turn, self.subject)
        ]
        return Question("Which battle?", entry=PickOne("battle", choices))


def _about(battle: Battle) -> str:
    state = round_in_words(battle) if battle.stage is Stage.OPEN else battle.stage.capitalize()
    return " · ".join(filter(None, (battle.kind, battle.stake, state, f"battle {battle.id}")))
