"""A battle report, one question at a time: which comes next, and the summary from which it is sent."""

import zlib
from dataclasses import dataclass
from functools import partial

import msgspec

from engine.model.battle import Battle, Side
from engine.model.gang import Gang
from engine.model.questions import Act, Option, PickOne, Question, Tone
from engine.model.story import Lines
from engine.model.tabletop.gateway import Variant
from engine.rules.necromunda.battle.card import report_card
from engine.rules.necromunda.battle.details.common import (
    Crew,
    details_of,
)
from engine.rules.necromunda.battle.details.supplements import bottled_question, crystals_question
from engine.rules.necromunda.battle.report.casualties import (
    casualties_question,
    could_fall,
    injury_dice_options,
)
from engine.rules.necromunda.battle.report.draft import REPORT as REPORT
from engine.rules.necromunda.battle.report.draft import ReportDraft, naming
from engine.rules.necromunda.battle.report.fighting import fighting_options, fighting_question, ticked_question
from engine.rules.necromunda.battle.report.illegal_gear import illegal_gear_options
from engine.rules.necromunda.battle.report.result import result_question, scenario_question
from engine.rules.necromunda.battle.report.rewards import rewards_question
from engine.rules.necromunda.battle.report.spoils import spoils_question
from engine.rules.necromunda.battle.sides import gang_sides
from engine.rules.necromunda.battle.supplements.gate import played_as


def fingerprint(battle: Battle) -> str:
    """Goes in the key of a button that agrees to a report, so that nobody agrees to one they have not seen."""
    return f"{zlib.crc32(msgspec.msgpack.encode([battle.result, [side.report for side in battle.sides]])):x}"


@dataclass
class Report(ReportDraft):
    send: Act
    send_label: str = "Confirm and send"

    def next_question(self) -> Question:
        return naming(self.battle, self._next_question)

    def _next_question(self) -> Question:
        battle = self.battle
        if battle.result is None:
            return result_question(self)
        if battle.result.forfeit:
            return self._summary()
        if first := scenario_question(self) or fighting_question(self) or ticked_question(self):
            return first
        for side, gang in gang_sides(self.turn, battle):
            if (crew := Crew(self.turn, battle, side, gang)).overfull and not battle.over:
                return crew.ask(self.act(setattr, side.report, crew.field))
        attacker, defender = battle.sides[0], battle.sides[-1]
        if played_as(battle, Variant.STANDARD) and defender.report.defender_bottled is None:
            return bottled_question(defender, self.act(setattr, defender.report, "defender_bottled"))
        if battle.underhells and attacker.report.crystals is None:
            return crystals_question(attacker, self.act(setattr, attacker.report, "crystals"))
        return spoils_question(self) or rewards_question(self) or self._summary()

    def _summary(self) -> Question:
        battle = self.battle
        card = partial(report_card, self.turn, battle)
        options = [Option(f"send{fingerprint(battle)}", self.send_label, self.send, tone=Tone.MAIN)]
        lines: Lines = []
        if battle.gangs and battle.result and not battle.result.forfeit:
            sides = list(gang_sides(self.turn, battle))
            lines.append("I roll the injuries once it is agreed.")
            lines += (
                f"{g.name} has no roster here, so rolls its own injuries and XP." for _, g in sides if not g.fighters
            )
            options += [*fighting_options(self), *injury_dice_options(self)]
            options += (
                Option(f"side{gang.id}", f"More for {gang.name}", more=partial(self._side, side, gang))
                for side, gang in sides
            )
            options += illegal_gear_options(self)
        options.append(Option("result", "Change result", more=partial(result_question, self)))
        if len(options) > 10:
            return Question("Is this right?", lines, options[:1], PickOne("change", options[1:]), card=card)
        return Question("Is this right?", lines, options, card=card)

    def _side(self, side: Side, gang: Gang) -> Question:
        details = details_of(self.turn, self.battle, gang)
        choices = [self.option_for(detail, detail.field, detail.label) for detail in details if detail.applies()]
        if could_fall(self, side, gang):
            choices.insert(
                0, Option("casualties", "Out of Action", more=partial(casualties_question, self, side, gang))
            )
        return Question(f"{gang.name}: add or change", entry=PickOne("part of the report", choices))
