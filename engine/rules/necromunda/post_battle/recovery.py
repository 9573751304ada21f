"""Tend to Wounded: Recovery ends, and the ways to mend a fighter sooner."""

from functools import partial

from engine.model.bends import Bend
from engine.model.effects import Subject
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.questions import Act, Option, PickOne, Question
from engine.rules.kernel.steps import GangStep, TableRule
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import fighter_option
from engine.rules.necromunda.gangs.influences import bender
from engine.rules.necromunda.tables.effects import roll_on
from engine.rules.necromunda.tables.injury_reroll import INJURY_REMEDY
from engine.rules.necromunda.tables.mending import mend

_SLOP_HEALS_ON = 6


class EndRecovery(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        for fighter in gang.fighters.values():
            if 0 < fighter.recovery_until <= turn.game.cycle:
                fighter.recovery_until = 0
                turn.tell(gang, "is out of Recovery.", lead=fighter.name)


class ReturnMissing(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        for fighter in list(gang.fighters.values()):
            if fighter.missing:
                fighter.missing = False
                roll_on(turn, gang, "disappearance_return", Subject(fighter=fighter.id))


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


def cure_options(turn: Turn, gang: Gang, afterwards: Act) -> list[Option]:
    patients = [fighter for fighter in gang.fighters.values() if fighter.injuries and not fighter.captivity]
    if not patients or INJURY_REMEDY in gang.used or not (source := bender(turn, gang, Bend.INJURY_CURE)):
        return []

    def cure(fighter: Fighter, injury: str) -> None:
        gang.used.append(INJURY_REMEDY)
        turn.tell(gang, f"is cured of {injury} at the {source.name}.", lead=fighter.name, headline=True)
        mend(turn, gang, fighter, injury)
        afterwards()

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
