"""Who can be in a crew, and on what footing."""

from engine.model.catalogues import HangersOn
from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang
from engine.model.names import fold
from engine.model.tables import catalogue
from engine.rules.necromunda.gangs.beasts import as_a_pet

_PART_OF_THE_CREW = fold("Part of the Crew")


def _stays_at_home(fighter: Fighter) -> bool:
    if fighter.rank is not Rank.HANGER_ON:
        return False
    kind = catalogue(HangersOn).named(fighter.type or fighter.name)
    return not ((kind and kind.fights) or _PART_OF_THE_CREW in map(fold, fighter.skills))


def fit_to_fight(gang: Gang) -> list[Fighter]:
    """Those who can be chosen or dealt, and take a place in a crew."""
    on_top = (Rank.BEAST, Rank.HIRED_GUN, Rank.ALLY)
    return [fighter for fighter in gang.fit_fighters if fighter.rank not in on_top and not _stays_at_home(fighter)]


def at_home(gang: Gang) -> list[Fighter]:
    """The hangers-on who fight only when a battle comes to them."""
    return [fighter for fighter in gang.fit_fighters if _stays_at_home(fighter)]


def unattached(gang: Gang) -> list[Fighter]:
    """Those who come on top of any crew: hired guns, allies, and beasts whose owner the roster does not name."""
    return [
        fighter
        for fighter in gang.fit_fighters
        if fighter.rank in (Rank.HIRED_GUN, Rank.ALLY) or (fighter.rank is Rank.BEAST and not as_a_pet(gang, fighter))
    ]


def with_their_beasts(gang: Gang, owners: list[Fighter]) -> list[Fighter]:
    pets = (as_a_pet(gang, fighter) for fighter in gang.fit_fighters if fighter.rank is Rank.BEAST)
    return [*owners, *(pet.beast for pet in pets if pet and pet.owner in owners)]


def is_psyker(fighter: Fighter) -> bool:
    """As far as the roster shows."""
    return any(word in text.casefold() for text in (fighter.type, *fighter.skills) for word in ("psyker", "wyrd"))
