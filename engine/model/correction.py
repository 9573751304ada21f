"""A finished battle whose report an Arbitrator has reopened."""

from engine.model.battle import Battle
from engine.model.strict import Strict


class Income(Strict, frozen=True):
    """What one territory paid one gang in one Wrap-Up."""

    cycle: int
    gang: int
    territory: int
    credits: int
    # These two are for campaigns in which territories pay after every battle.
    after: int = 0  # the battle that this payment followed
    before: int = 0  # it was paid before any battle for the territory with this id, or a later one, was settled


class Correction(Strict, omit_defaults=True):
    original: Battle
    draft: Battle  # the corrected report; with no result, it makes the battle void
    income: list[Income] = []  # what its stake has paid since
    asked_by: int = 0  # the gang that drafted it, unless an Arbitrator did
    plea: str = ""  # why, once that gang has sent it
