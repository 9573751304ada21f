"""A battle as a player, an onlooker or an Arbitrator opens it from its card or with a command."""

from functools import partial
from typing import ClassVar

from engine.model.battle import Stage
from engine.model.gang import Gang
from engine.model.questions import Option, Question
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import battle_card
from engine.rules.necromunda.battle.fight import before_the_report
from engine.rules.necromunda.battle.report.agreement import confirmation
from engine.rules.necromunda.battle.report.amendments import additions
from engine.rules.necromunda.battle.result_card import has_result_card, result_card
from engine.rules.necromunda.battle.rulings import ruling_on
from engine.rules.necromunda.battle.sides import BEFORE_THE_REPORT, battle_named_by


class BattleMenu(Menu, frozen=True):
    role = MenuRole.BATTLE
    access: ClassVar[Access] = Access.ANYONE

    def gang(self, turn: Turn) -> Gang | None:
        gang = turn.gang_if_any()
        return gang if gang and gang.id in battle_named_by(turn, self.subject).gangs else None

    def ask(self, turn: Turn) -> Question:
        battle, gang = battle_named_by(turn, self.subject), self.gang(turn)
        question = None
        if gang and battle.stage in BEFORE_THE_REPORT:
            question = before_the_report(turn, battle, gang)
        elif gang and battle.stage in (Stage.REPORTED, Stage.DISPUTED):
            question = confirmation(turn, battle, gang)
        elif gang and battle.stage is Stage.FINISHED:
            question = additions(turn, battle, gang)
        elif turn.is_arbitrator and not battle.over:
            question = ruling_on(turn, battle)
        question = question or Question("Nothing for you to do here")
        question.card = whole = partial(battle_card, turn, battle)
        if has_result_card(battle):
            question.card = lambda: result_card(turn, battle, whole())
            question.options.append(
                Option("details", "Details", more=partial(Question, "Every die and sum", card=whole))
            )
        return question
