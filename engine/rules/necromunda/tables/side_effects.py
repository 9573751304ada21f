"""What a chem does to a fighter once the battle is over."""

from engine.model.catalogues import SideEffect, Skills
from engine.model.effects import Subject
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.tables.effects import apply

_USUAL = {"T": 3, "Wil": 7}  # for a roster that gives no profile


def suffer_side_effects(turn: Turn, gang: Gang, fighter: Fighter, chem: str) -> None:
    effect = turn.tables.of(Skills).side_effects.get(chem)
    if not effect or (effect.test and _shrugs_it_off(turn, gang, fighter, chem, effect)):
        return
    if effect.habit:
        _mark(turn, gang, fighter, effect.habit)
    apply(turn, gang, effect.then, Subject(chem, fighter=fighter.id, injured=True))


def _shrugs_it_off(turn: Turn, gang: Gang, fighter: Fighter, chem: str, effect: SideEffect) -> bool:
    stat, rolls_under = effect.test or "", effect.test == "T"
    needed = fighter.profile.get(stat, _USUAL[stat])
    roll = turn.roll(gang, "D6" if rolls_under else "2D6", f"side effect {fighter.id}", effect.modifier)
    passed = roll.total <= needed if rolls_under else roll.total >= needed
    assumed = "" if stat in fighter.profile else ", since the roster gives none"
    result = "passes" if passed else "fails"
    turn.tell(gang, f"{result} the test for {chem}, on {stat} {needed}{assumed}.", roll, lead=fighter.name)
    if effect.on_double_six and roll.faces == (6, 6):
        _mark(turn, gang, fighter, effect.on_double_six)
    return passed


def _mark(turn: Turn, gang: Gang, fighter: Fighter, affliction: str) -> None:
    if affliction not in fighter.injuries:
        fighter.injuries.append(affliction)
        turn.tell(gang, f"is now {affliction}.", lead=fighter.name)
