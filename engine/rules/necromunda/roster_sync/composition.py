"""The rules on what a gang may hold. Gang lists override them, so they only ever warn."""

from collections import Counter

from engine.model.fighter import Rank
from engine.model.gang import Gang

_MOST_FOUNDING_CHAMPIONS = 2
_RANK_AND_FILE = (Rank.GANGER, Rank.SPECIALIST, Rank.JUVE, Rank.PROSPECT, Rank.CREW)


def composition_warnings(gang: Gang) -> list[str]:
    """Warnings about the composition rules that apply throughout a campaign."""
    ranks = Counter(fighter.rank for fighter in gang.fighters.values())
    if sum(ranks[rank] for rank in _RANK_AND_FILE) < ranks[Rank.LEADER] + ranks[Rank.CHAMPION]:
        return ["The Leader and Champions outnumber the rank and file, which most gang lists forbid."]
    return []


def founding_warnings(gang: Gang) -> list[str]:
    champions = sum(fighter.rank is Rank.CHAMPION for fighter in gang.fighters.values())
    too_many = f"Most gangs start with {_MOST_FOUNDING_CHAMPIONS} Champions at most; this has {champions}."
    return [*([too_many] if champions > _MOST_FOUNDING_CHAMPIONS else []), *composition_warnings(gang)]
