"""Fighters' cards in plain words, for a message or a printed sheet."""

from typing import NamedTuple

_STATS_TO_A_LINE = 4  # as many as a phone shows


class FighterCard(NamedTuple):
    name: str
    kind: str  # their rank, and the House's word for it
    cost: int
    profile: dict[str, str]  # such as "WS": "4+"; only what is known
    facts: dict[str, str]  # by heading, such as "Gear"


class CardSheet(NamedTuple):
    title: str
    summary: list[str]
    groups: dict[str, list[FighterCard]]  # by heading


def profile_lines(stats: list[str]) -> list[str]:
    return [" · ".join(stats[start : start + _STATS_TO_A_LINE]) for start in range(0, len(stats), _STATS_TO_A_LINE)]
