"""/roll: dice that belong to no campaign, and change nothing."""

import re
from collections.abc import Callable

from engine.model.dice import throw
from engine.model.limits import MAX_NAME
from engine.model.names import fold, listed, suggest
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line
from engine.model.tables import shipped_tables
from engine.rules.kernel.scene import Scene
from engine.views.rulebook.results import result_text

_MEANT_AS_DICE = re.compile(r"[\W\dx]*d[\W\d].*|[\W\ddx]*", re.IGNORECASE)
_COMMON_DICE = ("D6", "2D6", "D3", "D66", "D20", "D6x10", "2D6x10")
_HOW = "Write dice like D3, D66, 2D6x10 or D3+3, or name a table."


def free_roll(scene: Scene, typed: str, face: Callable[[int], int]) -> Card:
    """`face` gives a die's result from its number of sides."""
    if _MEANT_AS_DICE.fullmatch(typed):
        roll = throw(typed, face)
        if not roll.faces:
            raise Refusal(f"There is no die in that. {_HOW}")
        return Card(Kind.DIGEST, f"{roll.total:,}", [Line("", roll.text)])
    table = scene.tables[_table_meant(scene, typed)]
    roll = throw(table.die, face)
    row = table.row(roll.total)
    lines = [Line("", roll.text, lead=row.name), Line(result_text(scene.tables, row))]
    return Card(Kind.DIGEST, table.name, lines, footer="Only a roll: nothing has changed.")


def rolls_like(scene: Scene, typed: str) -> dict[str, str]:
    """What might be meant, each table with its die. Dice come first as typed, so that no suggestion replaces them."""
    if typed.strip() and not _MEANT_AS_DICE.fullmatch(typed):
        return {shipped_tables()[id].name: scene.tables[id].die for id in _tables_like(scene, typed)}
    dice = [dice for dice in _COMMON_DICE if dice.startswith(typed.strip().upper())]
    if typed.strip():
        return dict.fromkeys([typed.strip(), *dice], "")
    return dict.fromkeys(dice, "") | {table.name: scene.tables[id].die for id, table in shipped_tables().items()}


def _spellings(scene: Scene) -> dict[str, str]:
    shipped = shipped_tables()
    own = {fold(scene.tables[id].name): id for id in shipped}
    return own | {fold(name): id for id, table in shipped.items() for name in (id, table.name)}


def _tables_like(scene: Scene, typed: str) -> list[str]:
    spellings = _spellings(scene)
    return list(dict.fromkeys(spellings[found] for found in suggest(typed, spellings, str)))


def _table_meant(scene: Scene, typed: str) -> str:
    if exact := _spellings(scene).get(fold(typed)):
        return exact
    like = _tables_like(scene, typed)
    if len(like) == 1:
        return like[0]
    hint = f"Did you mean {listed((shipped_tables()[id].name for id in like[:3]), 'or')}?" if like else _HOW
    raise Refusal(f"I cannot roll “{typed.strip()[:MAX_NAME]}”. {hint}")
