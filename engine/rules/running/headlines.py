"""What a cycle's digest says under each gang's name.

A battle's part is read from the battle itself, so that it follows any correction.
"""

import re
from collections.abc import Iterable

from engine.model.battle import Battle, BattleKind, Side, Stage
from engine.model.names import listed
from engine.rules.necromunda.battle.sides import won

# Up to 0.2.0, each result was stored among its gang's own headlines.
_STORED_RESULT = re.compile(rf"(Beat|Lost to|Drew with) .+ \(({'|'.join(BattleKind)})\)\.")


def headlines(gang: int, own: Iterable[str], battles: Iterable[Battle]) -> list[str]:
    """`own` is what the gang did away from those battles."""
    fought = []
    for battle in battles:
        if battle.stage is Stage.FINISHED and gang in battle.gangs:
            fought.append(_result(battle, battle.side_of(gang)))
            fought += (line.in_words for line in battle.aftermath if line.headline and line.gang == gang)
    return fought + [text for text in own if text not in fought and not _STORED_RESULT.fullmatch(text)]


def _result(battle: Battle, side: Side) -> str:
    verb = "Beat" if won(battle, side) else "Lost to" if battle.result and battle.result.winners else "Drew with"
    # With several sides, those who shared its fate were allies, or lost alongside it.
    others = [other for other in battle.sides if other is not side]
    foes = [other for other in others if won(battle, other) != won(battle, side)] or others
    return f"{verb} {listed(other.name for other in foes)} ({battle.kind})."
