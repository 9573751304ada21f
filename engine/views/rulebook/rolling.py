"""/roll: dice that belong to no campaign, and change nothing."""

import re
from collections.abc import Callable

from engine.model.dice import throw
from engine.model.limits import MAX_NAME
from engine.model.names import fold, suggest
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.ruleset import tables_of
from engine.rules.kernel.scene import Scene
from engine.views.rulebook.lookup import MOST_OFFERED, Reading
from engine.views.rulebook.results import result_text

_MEANT_AS_DICE = re.compile(r"[\W\dx]*d[\W\d].*|[\W\ddx]*", re.IGNORECASE)
_COMMON_DICE = ("D6", "2D6", "D3", "D66", "D20", "D6x10", "2D6x10")
_HOW = "Write dice like D3, D66, 2D6x10 or D3+3, or name a table."


def free_roll(scene: Scene, typed: str, face: Callable[[int], int]) -> Reading:
    """`face` gives a die's result from its number of sides. Where the table is unsure, nothing is rolled."""
    if _MEANT_AS_DICE.fullmatch(typed):
        roll = throw(typed, face)
        if not roll.faces:
            raise Refusal(f"There is no die in that. {_HOW}")
        return Reading(Card(Kind.DIGEST, f"{roll.total:,}", [Line("", roll.text)]), {})
    if not (meant := _table_meant(scene, typed)):
        return _which_table(scene, typed)
    table = scene.tables[meant]
    roll = throw(table.die, face)
    row = table.row(roll.total)
    lines = [Line("", roll.text, lead=row.name), Line(result_text(scene.tables, row))]
    return Reading(Card(Kind.DIGEST, table.name, lines, footer="Only a roll: nothing has changed."), {})


def rolls_like(scene: Scene, typed: str) -> dict[str, str]:
    """What might be meant, each table with its die. Dice come first as typed, so that no suggestion replaces them."""
    if typed.strip() and not _MEANT_AS_DICE.fullmatch(typed):
        return {tables_of(scene.game)[id].name: scene.tables[id].die for id in _tables_like(scene, typed)}
    dice = [dice for dice in _COMMON_DICE if dice.startswith(typed.strip().upper())]
    if typed.strip():
        return dict.fromkeys([typed.strip(), *dice], "")
    return dict.fromkeys(dice, "") | {table.name: scene.tables[id].die for id, table in tables_of(scene.game).items()}


def _spellings(scene: Scene) -> dict[str, str]:
    shipped = tables_of(scene.game)
    own = {fold(scene.tables[id].name): id for id in shipped}
    return own | {fold(name): id for id, table in shipped.items() for name in (id, table.name)}


def _tables_like(scene: Scene, typed: str) -> list[str]:
    spellings = _spellings(scene)
    return list(dict.fromkeys(spellings[found] for found in suggest(typed, spellings, str)))


def _table_meant(scene: Scene, typed: str) -> str:
    """A table's name, or most of one that no other table's begins with."""
    spellings, part = _spellings(scene), fold(typed)
    begun = {name: id for name, id in spellings.items() if name.startswith(part)}
    if len(set(begun.values())) == 1 and (name := min(begun, key=len)) and len(part) > len(name) / 2:
        return begun[name]
    return spellings.get(part, "")


def _which_table(scene: Scene, typed: str) -> Reading:
    unknown = f"No table is called “{typed.strip()[:MAX_NAME]}”, so I have rolled nothing."
    if not (like := _tables_like(scene, typed)[:MOST_OFFERED]):
        raise Refusal(f"{unknown} {_HOW}")
    card = Card(Kind.PROMPT, "Roll on one of these?", [Line(unknown), Line(_HOW)])
    return Reading(card, {id: tables_of(scene.game)[id].name for id in like}, sure=False)
