"""The ways out of a lasting injury, wherever it comes from: a re-roll, a dose, or passing it to another fighter."""

from collections.abc import Callable, Iterable
from functools import partial

from engine.model import effects as fx
from engine.model.bends import Bend
from engine.model.catalogues import Skills
from engine.model.dice import Roll
from engine.model.fighter import Fighter, Item
from engine.model.gang import Gang
from engine.model.questions import Act, Default, Option, PickOne, Question, Tone
from engine.model.story import Line
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.abilities import carried
from engine.rules.necromunda.gangs.fighters import fighter_option
from engine.rules.necromunda.gangs.influences import benders
from engine.rules.necromunda.tables.protective_gear import lose_gear

INJURIES = "injuries"
DOSE, PASS_ON = "dose", "pass"
INJURY_REMEDY = "injury remedy"  # one use a cycle, whether as a re-roll or as a cure


def _does_good(effects: Iterable[fx.Effect]) -> bool:
    return any(
        isinstance(effect, fx.Xp | fx.Skill)
        or (isinstance(effect, fx.Stat) and effect.better > 0)
        or (isinstance(effect, fx.Scar) and _does_good(effect.then))
        for effect in effects
    )


def is_harmful(scene: Scene, injury: str) -> bool:
    row = scene.tables[INJURIES].named(injury)
    return not (row and _does_good(row.effects))


def _does_harm(scene: Scene, roll: Roll) -> bool:
    effects = scene.tables[INJURIES].row(roll.total).effects
    return bool(effects) and not _does_good(effects)


def reroll_source(scene: Scene, gang: Gang, roll: Roll) -> str:
    """The name of what lets the gang re-roll this injury, if anything does and there is harm to avoid."""
    if INJURY_REMEDY in gang.used or not _does_harm(scene, roll):
        return ""
    sources = benders(scene, gang, Bend.INJURY_REROLL)
    return next((source.name for source in sources if roll.total <= source.bends[Bend.INJURY_REROLL]), "")


def _dose_for(scene: Scene, fighter: Fighter, roll: Roll) -> Item | None:
    remedy = scene.tables.of(Skills).remedy
    return carried(fighter, remedy.name) if _does_harm(scene, roll) and roll.total <= remedy.highest else None


def _stand_ins(scene: Scene, gang: Gang, fighter: Fighter, roll: Roll) -> list[Fighter]:
    """Those to whom the fighter can pass a harmful injury."""
    if not (_does_harm(scene, roll) and carried(fighter, scene.tables.of(Skills).injury_passer)):
        return []
    return [other for other in gang.fighters.values() if other is not fighter and other.member and not other.captivity]


def can_be_treated(scene: Scene, gang: Gang, fighter: Fighter, roll: Roll) -> bool:
    own_means = _dose_for(scene, fighter, roll) or _stand_ins(scene, gang, fighter, roll)
    return bool(own_means or reroll_source(scene, gang, roll))


def tell_of_passing(turn: Turn, gang: Gang, fighter: Fighter, other: Fighter) -> None:
    device = turn.tables.of(Skills).injury_passer
    turn.tell(gang, f"is only Out Cold, as their {device} passes the injury to {other.name}.", lead=fighter.name)


def take_dose(turn: Turn, gang: Gang, fighter: Fighter, roll: Roll) -> None:
    if dose := _dose_for(turn, fighter, roll):
        injury = turn.tables[INJURIES].row(roll.total).name
        turn.tell(gang, f"takes {dose.name}, so {injury} is only Out Cold.", roll, lead=fighter.name)
        lose_gear(turn, gang, fighter, dose)


def use_reroll(turn: Turn, gang: Gang, fighter: Fighter, roll: Roll) -> None:
    source, injury = reroll_source(turn, gang, roll), turn.tables[INJURIES].row(roll.total)
    gang.used.append(INJURY_REMEDY)
    turn.tell(gang, f"is treated with {source}, and {injury.name} is re-rolled.", roll, lead=fighter.name)


def keep_or_reroll(
    scene: Scene,
    gang: Gang,
    fighter: Fighter,
    roll: Roll,
    keep: Act,
    reroll: Act,
    dose: Act,
    pass_on: Callable[[Fighter], object],
) -> Question:
    row, source = scene.tables[INJURIES].row(roll.total), reroll_source(scene, gang, roll)
    fatal = any(isinstance(effect, fx.Lose) for effect in row.effects)
    stands = Default(f"{fighter.name}'s injury stands: {row.name}.", keep)
    question = Question(
        f"Re-roll {fighter.name}'s injury?",
        [Line(row.text, roll.text, lead=f"{row.name}."), "You may re-roll one injury a cycle. The second stands."],
        [
            Option("keep", f"Keep {row.name}", keep, tone=Tone.MAIN),
            Option("reroll", "Re-roll", reroll, barred="" if source else "You have no re-roll left."),
        ],
        default=Default(f"{fighter.name}'s fatal injury is re-rolled.", reroll) if fatal and source else stands,
    )
    item, stand_ins = _dose_for(scene, fighter, roll), _stand_ins(scene, gang, fighter, roll)
    if (item or stand_ins) and not source:
        question.title = f"Treat {fighter.name}'s injury?"
        del question.lines[-1], question.options[-1]
    if stand_ins:
        question.lines.append(f"Their {scene.tables.of(Skills).injury_passer} can pass it to another of the gang.")
        whom = PickOne("fighter", [fighter_option(other, partial(pass_on, other)) for other in stand_ins])
        question.options.append(Option(PASS_ON, "Pass it on", more=partial(Question, "Who suffers it?", entry=whom)))
    if item:
        question.lines.append(f"Their {item.name} would make it Out Cold, and is used up.")
        question.options.append(Option(DOSE, f"Take {item.name}", dose))
    return question
