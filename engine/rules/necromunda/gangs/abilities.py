"""Skills and gear that count between battles."""

from collections.abc import Iterable, Iterator

from engine.model.catalogues import HangersOn, Skills
from engine.model.fighter import Fighter, Item
from engine.model.gang import Gang
from engine.model.names import fold
from engine.model.tables import catalogue
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_credits
from engine.rules.necromunda.gangs.fighters import add_xp


def carried(fighter: Fighter, name: str) -> Item | None:
    return next((item for item in fighter.gear if fold(item.name) == fold(name)), None)


def _abilities(fighter: Fighter) -> Iterator[str]:
    yield from fighter.skills
    yield from (item.name for item in fighter.gear)
    yield from (skill for role in catalogue(HangersOn).roles_of(fighter) for skill in role.skills)


def has_ability(fighter: Fighter, ability: str) -> bool:
    return fold(ability) in map(fold, _abilities(fighter))


def with_ability(gang: Gang, ability: str) -> list[Fighter]:
    """The fit fighters who have this skill, or carry this item. A hanger-on has the skills of their kind."""
    return [fighter for fighter in gang.fit_fighters if has_ability(fighter, ability)]


def abilities_held(gang: Gang, among: Iterable[str]) -> list[str]:
    return [ability for ability in among if with_ability(gang, ability)]


def best_of(gang: Gang, bonuses: dict[str, int]) -> int:
    return max((bonuses[ability] for ability in abilities_held(gang, bonuses)), default=0)


def _collect(turn: Turn, gang: Gang, earners: dict[str, str], among: list[Fighter], purpose: str) -> None:
    for name, dice in earners.items():
        if finder := next((fighter for fighter in among if carried(fighter, name)), None):
            roll = turn.roll(gang, dice, purpose)
            add_credits(turn, gang, roll.total, f"{finder.name}, {name}", roll)


def collect_victory_income(turn: Turn, gang: Gang, crew: list[Fighter]) -> None:
    _collect(turn, gang, turn.tables.of(Skills).victory_income, crew, "victory income")


def collect_battle_income(turn: Turn, gang: Gang, standing: list[Fighter]) -> None:
    """`standing` fought, and were neither Out of Action nor Seriously Injured at the end."""
    _collect(turn, gang, turn.tables.of(Skills).battle_income, standing, "battle income")
    for fighter in standing:
        for terms in fighter.terms_in(turn.game.cycle):
            roll = turn.roll(gang, terms.survivor_xp, f"survivor {fighter.id}")
            add_xp(turn, gang, fighter, roll.total, f"learns from their {terms.why}.", roll)
