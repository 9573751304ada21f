"""A challenge in the Dominion Campaign."""

from engine.model.strict import Strict


class Challenge(Strict, frozen=True, omit_defaults=True):
    challenger: int
    opponent: int
    territory: int = 0  # the stake; 0 for a Rescue Mission
