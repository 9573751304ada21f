"""From a roster's word for a fighter, such as "Forge Tyrant", to a rank."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from engine.model.fighter import Rank
from engine.model.gang_types import GangTypes
from engine.model.names import fold
from engine.model.tables import catalogue
from engine.readers.roster import Roster, RosterFighter

_LONGEST_TYPE = 12  # words
_PLAIN = {fold(rank): rank for rank in Rank}


def _by_word(vocabularies: Iterable[dict[Rank, tuple[str, ...]]]) -> dict[str, Rank]:
    """Where two vocabularies share a word, the later wins."""
    return {fold(word): rank for ranks in vocabularies for rank, words in ranks.items() for word in words}


@lru_cache(maxsize=64)
def _vocabulary(gang_type: str | None) -> dict[str, Rank]:
    """Words for ranks: the gang type's own, all gangs' if it has none, or only the shared words if given None."""
    types = catalogue(GangTypes)
    if gang_type is None:
        return _by_word([types.ranks])
    if own := types.named(gang_type).ranks:
        return _by_word([types.ranks, own])
    return _by_word([*(kind.ranks for kind in types.types), types.ranks])


def _look_up(phrase: str, vocabulary: dict[str, Rank]) -> Rank | None:
    return vocabulary.get(phrase) or vocabulary.get(phrase.removesuffix("s"))


def exact_rank(text: str) -> Rank | None:
    """The rank that any gang type calls by exactly this word."""
    return _look_up(fold(text), _vocabulary(""))


def common_rank(text: str) -> Rank | None:
    """The rank that every gang type calls by exactly this word."""
    return _look_up(fold(text), _vocabulary(None))


@lru_cache(maxsize=1024)
def rank_of(type: str, gang_type: str = "") -> Rank | None:
    """Find the rank, even within a type such as "Palanite Captain". A type that suggests two ranks gets none."""
    vocabulary = _vocabulary(gang_type)
    words = [fold(word) for word in re.split(r"[\s/(),_-]+", type) if word][:_LONGEST_TYPE]
    found: dict[str, Rank] = {}
    start = 0
    while start < len(words):
        phrases = ((end, "".join(words[start:end])) for end in range(len(words), start, -1))
        end, phrase = next((pair for pair in phrases if _look_up(pair[1], vocabulary)), (start + 1, ""))
        if rank := _look_up(phrase, vocabulary):
            found[phrase] = rank
        start = end
    if "specialist" in found:
        return Rank.SPECIALIST
    ranks = {rank for phrase, rank in found.items() if phrase in _PLAIN} or set(found.values())
    if not ranks:
        return exact_rank(type)
    return ranks.pop() if len(ranks) == 1 else None


def _ranked(fighter: RosterFighter, gang_type: str) -> RosterFighter:
    # With no type, a name such as "Rogue Doc" or "Juve 2" is the type.
    implied = rank_of(fighter.type, gang_type) if fighter.type else common_rank(fighter.name.rstrip("0123456789 #"))
    rank = fighter.rank or implied
    return replace(fighter, rank=rank, type="" if rank and fold(fighter.type) == fold(rank) else fighter.type)


def with_ranks(roster: Roster, gang_type: str = "") -> Roster:
    """The roster with every rank that its types imply. The rest stay unknown, for the player to be asked."""
    return replace(roster, fighters=[_ranked(fighter, gang_type or roster.type) for fighter in roster.fighters])
