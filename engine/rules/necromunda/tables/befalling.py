"""What a table's result does to the one fighter whom it is about."""

from typing import assert_never

from engine.model import effects as fx
from engine.model.effects import Effect, Subject
from engine.model.fighter import Fighter, Rank, Terms
from engine.model.gang import Gang
from engine.model.names import fold
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books, fighters
from engine.rules.necromunda.gangs.hangers_on import sell_the_body
from engine.rules.necromunda.tables.conditions import put_in_condition
from engine.rules.necromunda.tables.fitting import ChooseUpgrade, change_item, fit
from engine.rules.necromunda.tables.learning import learn_from_a_table
from engine.rules.necromunda.tables.rolling import roll_amount


def befall(turn: Turn, gang: Gang, fighter: Fighter, effect: fx.FighterEffect, subject: Subject) -> tuple[Effect, ...]:
    """Returns the effects that follow from this one."""
    match effect:
        case fx.Xp():
            roll = roll_amount(turn, gang, effect.amount, subject)
            fighters.add_xp(turn, gang, fighter, roll.total, "gains experience.", roll)
        case fx.Stat():
            fighters.change_stat(turn, gang, fighter, effect.stat, effect.better)
        case fx.Skill():
            enemy = turn.game.gangs.get(subject.enemy)
            skill = effect.name.replace("{enemy}", enemy.name if enemy else "their attacker")
            if skill not in fighter.skills:
                fighter.skills.append(skill)
                turn.tell(gang, f"gains {skill}.", lead=fighter.name)
        case fx.Learn():
            learn_from_a_table(turn, gang, fighter, effect, subject)
        case fx.Profile():
            for stat, values in effect.stats.items():
                roll = turn.roll(gang, "D6", "profile")
                fighter.profile[stat] = values[roll.total - 1]
                turn.tell(gang, f"has {stat} {fighter.profile[stat]}.", roll, lead=fighter.name)
        case fx.Gear():
            fit(turn, gang, fighter, effect.name, effect.cost)
        case fx.Upgrade():
            turn.then_for(gang, ChooseUpgrade(effect, subject))
        case fx.Identify() | fx.UseUp():
            change_item(turn, gang, fighter, effect, subject.item)
        case fx.ForACycle():
            terms = Terms(subject.why, books.end_of_this_cycle(turn, gang), effect.survivor_xp, effect.stays)
            fighter.terms = [*(held for held in fighter.terms_in(turn.game.cycle) if held.why != terms.why), terms]
        case fx.Condition():
            put_in_condition(turn, gang, fighter, effect, subject)
        case fx.Lose():
            gear = "lost" if subject.gear_lost else effect.gear
            fighters.remove_fighter(turn, gang, fighter, effect.how, gear, dead=effect.dead)
            if effect.dead and subject.injured:
                sell_the_body(turn, gang, fighter)
        case fx.Scar() if fighter.rank is Rank.HANGER_ON:
            fighters.remove_fighter(turn, gang, fighter, "has had enough of gang life, and moves on", dead=False)
        case fx.Scar():
            again = effect.again if _has_already(fighter, effect, subject.why) else None
            if again == ():
                turn.tell(gang, "has that already, so is only Out Cold.", lead=fighter.name)
            else:
                fighter.injuries.append(subject.why)
                return again or effect.then
        case _:
            assert_never(effect)
    return ()


def _has_already(fighter: Fighter, scar: fx.Scar, name: str) -> bool:
    """Whether the fighter has this injury already, or has the skill that it gives from any source."""
    known = {fold(skill.partition("(")[0]) for skill in fighter.skills}
    given = {fold(effect.name.partition("(")[0]) for effect in scar.then if isinstance(effect, fx.Skill)}
    return name in fighter.injuries or bool(known & given)
