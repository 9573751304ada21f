"""What an injury's article adds to its row of the table. It is read from the effects, so a house table's is right."""

from collections.abc import Iterator

from engine.model import effects as do
from engine.model.story import Line
from engine.model.tables import Row, Tables
from engine.rules.kernel.ruleset import Ruleset, ruleset_of
from engine.rules.kernel.scene import Scene
from engine.views.rulebook.results import result_text


def _conditions(ruleset: Ruleset) -> dict[str, Line]:
    return {
        "convalescence": Line(f"They can still fight, and it ends with the {ruleset.wrap_up}.", lead="Convalescence:"),
        "recovery": Line(f"They are out at once, and miss {ruleset.recovery_misses}.", lead="Recovery:"),
        "captured": Line("They roll to slip away after the battle. If taken, they can be rescued.", lead="Capture:"),
    }


def effects_in_words(tables: Tables, effects: tuple[do.Effect, ...]) -> str:
    return result_text(tables, Row(roll=1, name="", effects=effects)).removeprefix("(").removesuffix(")")


def injury_notes(scene: Scene, row: Row) -> Iterator[Line]:
    tables, conditions = scene.tables, _conditions(ruleset_of(scene.game))
    for effect in row.effects:
        match effect:
            case do.Condition(state) if state in conditions:
                yield conditions[state]
            case do.Scar(again=again) if again is not None:
                repeat = effects_in_words(tables, again)
                yield Line(repeat or "No further effect.", lead="A second time:")
            case do.RollOn(reroll=reroll) if reroll:
                yield Line(", ".join(map(str, reroll)), lead="Re-roll:")
    if row.after_battle:
        yield Line(effects_in_words(tables, row.after_battle), lead="After each battle:")
