"""What shared rules report that a gang has done. Its campaign decides what that costs, if anything."""

from typing import NamedTuple


class UsedIllegalGear(NamedTuple):
    items: int


class Sought(NamedTuple):
    """A Seek roll was made or raised. The gang's visit still holds the total that it had before."""

    total: int


class GaveCredits(NamedTuple):
    to: int  # a gang
    credits: int


GangDeed = UsedIllegalGear | Sought | GaveCredits
