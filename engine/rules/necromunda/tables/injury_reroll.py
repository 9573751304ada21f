"""The once-a-cycle re-roll of a lasting injury, wherever the injury comes from."""

from collections.abc import Iterable

from engine.model import effects as fx
from engine.model.bends import Bend
from engine.model.dice import Roll
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.questions import Act, Default, Option, Question, Tone
from engine.model.story import Line
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.influences import benders

INJURIES = "injuries"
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


def reroll_source(scene: Scene, gang: Gang, roll: Roll) -> str:
    """The name of what lets the gang re-roll this injury, if anything does and there is harm to avoid."""
    effects = scene.tables[INJURIES].row(roll.total).effects
    if INJURY_REMEDY in gang.used or not effects or _does_good(effects):
        return ""
    sources = benders(scene, gang, Bend.INJURY_REROLL)
    return next((source.name for source in sources if roll.total <= source.bends[Bend.INJURY_REROLL]), "")


def use_reroll(turn: Turn, gang: Gang, fighter: Fighter, roll: Roll) -> None:
    source, injury = reroll_source(turn, gang, roll), turn.tables[INJURIES].row(roll.total)
    gang.used.append(INJURY_REMEDY)
    turn.tell(gang, f"is treated with {source}, and {injury.name} is re-rolled.", roll, lead=fighter.name)


def keep_or_reroll(scene: Scene, gang: Gang, fighter: Fighter, roll: Roll, keep: Act, reroll: Act) -> Question:
    row, source = scene.tables[INJURIES].row(roll.total), reroll_source(scene, gang, roll)
    fatal = any(isinstance(effect, fx.Lose) for effect in row.effects)
    stands = Default(f"{fighter.name}'s injury stands: {row.name}.", keep)
    return Question(
        f"Re-roll {fighter.name}'s injury?",
        [Line(row.text, roll.text, lead=f"{row.name}."), "You may re-roll one injury a cycle. The second stands."],
        [
            Option("keep", f"Keep {row.name}", keep, tone=Tone.MAIN),
            Option("reroll", "Re-roll", reroll, barred="" if source else "You have no re-roll left."),
        ],
        default=Default(f"{fighter.name}'s fatal injury is re-rolled.", reroll) if fatal and source else stands,
    )
