"""Skills and gear that count between battles."""

from collections.abc import Iterable

from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.names import fold


def with_ability(gang: Gang, ability: str) -> list[Fighter]:
    """The fit fighters who have this skill, or carry this item."""
    wanted = fold(ability)
    return [
        fighter
        for fighter in gang.fit_fighters
        if wanted in map(fold, (*fighter.skills, *(item.name for item in fighter.gear)))
    ]


def abilities_held(gang: Gang, among: Iterable[str]) -> list[str]:
    return [ability for ability in among if with_ability(gang, ability)]
