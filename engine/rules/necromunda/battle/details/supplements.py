"""What the supplements add to a report. The tracker fills these in, and players can do so without it."""

from functools import partial

from engine.model.battle import Side
from engine.model.fighter import Fighter
from engine.model.names import listed
from engine.model.questions import Number, Option, PickOne, Question, Tone
from engine.model.tables import catalogue
from engine.model.tabletop.gateway import Variant
from engine.model.tabletop.horrors import Horrors
from engine.model.tabletop.underhells import UnderhellsRules
from engine.rules.necromunda.battle.details.shapes import Detail, FighterList, Save, YesOrNo
from engine.rules.necromunda.battle.supplements.gate import played_as
from engine.rules.necromunda.battle.supplements.horror_card import has_been_placed, known_horror
from engine.rules.necromunda.gangs.books import add_reputation, gain_item
from engine.rules.necromunda.gangs.fighters import add_xp, fighter_option, picked

_MOST_CRYSTALS = 500


def _may_have_met_a_horror(detail: Detail) -> bool:
    """Whether to ask about a Horror.

    Only the Arbitrator knows of a surprise one that was played without the tracker.
    """
    battle = detail.battle
    unrecorded = battle.surprise is not None or bool(battle.applied)
    return known_horror(battle) is not None or detail.answered or (unrecorded and detail.turn.is_arbitrator)


def _met_an_untracked_horror(detail: Detail) -> bool:
    return known_horror(detail.battle) is not None and not has_been_placed(detail.battle)


class WoundedHorror(FighterList):
    field, label, question = "wounded_horror", "Wounded the Horror", "who wounded the Horror?"
    deniable = worth_a_button = is_a_gain = True

    def at_issue(self) -> bool:
        return _met_an_untracked_horror(self) and self.applies()

    def candidates(self) -> list[Fighter]:
        return self.present()

    def applies(self) -> bool:
        return _may_have_met_a_horror(self) and super().applies()

    def settle(self) -> None:
        for fighter in picked(self.gang, self.report.wounded_horror or []):
            add_xp(self.turn, self.gang, fighter, catalogue(Horrors).wound_xp, "wounded the Horror.")


class KilledHorror(Detail):
    field, label = "killed_horror", "Killed the Horror"
    deniable = worth_a_button = is_a_gain = True

    def at_issue(self) -> bool:
        return _met_an_untracked_horror(self) and self.applies()

    def applies(self) -> bool:
        claimed = any(side.report.killed_horror for side in self.battle.sides if side is not self.side)
        return _may_have_met_a_horror(self) and not claimed

    def ask(self, save: Save) -> Question:
        choices = [fighter_option(fighter, partial(save, [fighter.id])) for fighter in self.present()]
        choices.append(Option("other", "Someone not on the roster", partial(save, [0])))
        nobody = Option("none", "None of them", partial(save, []))
        return Question(self.titled("who took the Horror Out of Action?"), [], [nobody], PickOne("fighter", choices))

    def describe(self) -> str:
        killers = picked(self.gang, self.report.killed_horror or [])
        return "one of its crew" if self.report.killed_horror and not killers else listed(f.name for f in killers)

    def settle(self) -> None:
        rules = catalogue(Horrors)
        for fighter in picked(self.gang, self.report.killed_horror or []):
            add_xp(self.turn, self.gang, fighter, rules.kill_xp, "killed the Horror.")
        if self.report.killed_horror:
            add_reputation(self.turn, self.gang, rules.kill_reputation, "Killed the Horror")


def crystals_question(side: Side, save: Save) -> Question:
    none = Option("nocrystals", "None", partial(save, 0), tone=Tone.MAIN)
    entry = Number("Data Crystals", save, most=_MOST_CRYSTALS)
    return Question(f"{side.name}: how many Data Crystals?", [], [none], entry)


class Crystals(Detail):
    field, label = "crystals", "Data Crystals"
    is_a_gain = True

    def applies(self) -> bool:
        return self.battle.underhells is not None

    def ask(self, save: Save) -> Question:
        return crystals_question(self.side, save)

    def describe(self) -> str:
        return str(self.report.crystals or "none")

    def settle(self) -> None:
        if self.report.crystals:
            gain_item(self.turn, self.gang, catalogue(UnderhellsRules).crystal, self.report.crystals)


def bottled_question(side: Side, save: Save) -> Question:
    options = [Option("bottled", "Yes", partial(save, True)), Option("held", "No", partial(save, False))]
    return Question(f"Did {side.name} bottle out?", ["If so, each attacker earns more reputation."], options)


class DefenderBottled(YesOrNo):
    """Whether the defender bottled out. It is settled together with the attackers' reputation."""

    field, label = "defender_bottled", "Bottled out"
    can_follow = False

    def applies(self) -> bool:
        return played_as(self.battle, Variant.STANDARD) and self.side is self.battle.sides[-1]

    def ask(self, save: Save) -> Question:
        return bottled_question(self.side, save)
