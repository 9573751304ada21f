"""Tend to Wounded: Recovery ends, and the ways to mend a fighter sooner."""

from collections.abc import Iterable
from functools import partial

from engine.model.bends import Bend
from engine.model.catalogues import Skills
from engine.model.effects import Subject
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.questions import Default, Option, PickOne, Question, nothing
from engine.rules.kernel.steps import Decision, GangStep, TableRule
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.abilities import has_ability
from engine.rules.necromunda.gangs.fighters import fighter_option
from engine.rules.necromunda.gangs.influences import bender
from engine.rules.necromunda.tables.effects import roll_on
from engine.rules.necromunda.tables.injury_reroll import INJURY_REMEDY, is_harmful
from engine.rules.necromunda.tables.mending import mend

_SLOP_HEALS_ON = 6


def end_recovery(turn: Turn, gang: Gang, fighters: Iterable[Fighter]) -> None:
    for fighter in fighters:
        if fighter.recovery_until:
            fighter.recovery_until = 0
            turn.tell(gang, "is out of Recovery.", lead=fighter.name)


class EndRecovery(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        end_recovery(turn, gang, (each for each in gang.fighters.values() if each.recovery_until <= turn.game.cycle))


class ReturnMissing(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        for fighter in list(gang.fighters.values()):
            if fighter.missing:
                fighter.missing = False
                roll_on(turn, gang, "disappearance_return", Subject(fighter=fighter.id))


class HealNaturally(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        for name, needed in turn.tables.of(Skills).heals_on.items():
            for fighter in gang.fighters.values():
                if fighter.injuries and has_ability(fighter, name):
                    roll = turn.roll(gang, "D6", "healing")
                    heals = roll.total >= needed
                    turn.tell(
                        gang, f"{name} {'mends an injury' if heals else 'does nothing'}.", roll, lead=fighter.name
                    )
                    if heals:
                        turn.then_for(gang, ChooseHealing(fighter.id))


class ChooseHealing(Decision, frozen=True):
    fighter: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (fighter := gang.fighters.get(self.fighter)) or not fighter.injuries:
            return None

        def heal(injury: str) -> None:
            turn.tell(gang, f"is healed of {injury}.", lead=fighter.name)
            mend(turn, gang, fighter, injury)

        choices = [Option(name, name, partial(heal, name)) for name in dict.fromkeys(fighter.injuries)]
        harmful = [name for name in fighter.injuries if is_harmful(turn, name)]
        default = Default(f"{fighter.name} keeps their scars.", nothing)
        if harmful:
            default = Default(f"{fighter.name} is healed of {harmful[-1]}.", partial(heal, harmful[-1]))
        options = [Option("none", "None", nothing)]
        return Question(f"Which injury does {fighter.name} heal?", [], options, PickOne("injury", choices), default)


class ServeSlop(TableRule, frozen=True):
    """A Slopper's cooking, before a battle."""

    def run(self, turn: Turn, gang: Gang, subject: Subject) -> None:
        for fighter in gang.fighters.values():
            if fighter.recovery_until and not (fighter.captivity or fighter.critical):
                roll = turn.roll(gang, "D6", "slopper")
                if roll.total >= _SLOP_HEALS_ON:
                    fighter.recovery_until = 0
                    turn.tell(gang, "is fit again after the Slopper's stew.", roll, lead=fighter.name)
                else:
                    turn.tell(gang, "stays in Recovery, despite the Slopper's stew.", roll, lead=fighter.name)


def cure_options(turn: Turn, gang: Gang) -> list[Option]:
    patients = [fighter for fighter in gang.fighters.values() if fighter.injuries and not fighter.captivity]
    if not patients or INJURY_REMEDY in gang.used or not (source := bender(turn, gang, Bend.INJURY_CURE)):
        return []

    def cure(fighter: Fighter, injury: str) -> None:
        gang.used.append(INJURY_REMEDY)
        turn.tell(gang, f"is cured of {injury} at the {source.name}.", lead=fighter.name, headline=True)
        mend(turn, gang, fighter, injury)

    def which_injury(fighter: Fighter) -> Question:
        choices = [Option(name, name, partial(cure, fighter, name)) for name in dict.fromkeys(fighter.injuries)]
        return Question(f"Cure {fighter.name} of what?", entry=PickOne("injury", choices))

    def which_fighter() -> Question:
        choices = [
            fighter_option(fighter, more=partial(which_injury, fighter), detail=", ".join(fighter.injuries))
            for fighter in patients
        ]
        lines = f"The {source.name} can remove one lasting injury this cycle."
        return Question("Cure an injury", [lines], entry=PickOne("fighter", choices))

    return [Option("cure", "Cure an injury", more=which_fighter)]
