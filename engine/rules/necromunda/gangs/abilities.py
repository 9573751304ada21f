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


def collect_battle_income(turn: Turn, gang: Gang, standing: list[Fighter]) -> None:
    """`standing` fought, and were neither Out of Action nor Seriously Injured at the end."""
    for name, dice in turn.tables.of(Skills).battle_income.items():
        if finder := next((fighter for fighter in standing if carried(fighter, name)), None):
            roll = turn.roll(gang, dice, "battle income")
            add_credits(turn, gang, roll.total, f"{finder.name}, {name}", roll)
    for fighter in standing:
        for terms in fighter.terms_in(turn.game.cycle):
            roll = turn.roll(gang, terms.survivor_xp, f"survivor {fighter.id}")
            add_xp(turn, gang, fighter, roll.total, f"learns from their {terms.why}.", roll)
