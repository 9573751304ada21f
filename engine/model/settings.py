"""The rulings that a campaign may change."""

from enum import StrEnum

from engine.model.strict import Strict

STANDARD_CREDITS = 1_000
FEWEST_STARTING_CREDITS = 250
MOST_STARTING_CREDITS = 10_000


class TitleTies(StrEnum):
    VACANT = "vacant"
    SHARED = "shared"
    HOLDER_KEEPS = "holder keeps"


class UnderdogRule(StrEnum):
    ANYONE_BEHIND_RICHEST = "anyone behind the richest"
    POOREST_BEHIND_RICHEST = "the poorest, behind the richest"
    POOREST_BEHIND_NEXT = "the poorest, behind the next poorest"


class PickUps(StrEnum):
    ALLOWED = "allowed"
    APPROVED = "the Arbitrator approves"
    NEVER = "never"


class Settings(Strict, omit_defaults=True):
    """These defaults are how stored campaigns and battles are read. `new_game` has what a new campaign begins with."""

    minor_territories: int = 1  # for each player, 0 to 3
    adjacent_takeovers: bool = False
    club_night_order: bool = False
    participation_xp: str = "D3"
    anyone_sells_captives: bool = False
    title_ties: TitleTies = TitleTies.VACANT
    underdog: UnderdogRule = UnderdogRule.ANYONE_BEHIND_RICHEST
    people_skip_first_check: bool = False
    occupation_cycles: int = 3
    downtime_cycles: int = 1
    takeover_cycles: int = 3
    pick_ups: PickUps = PickUps.ALLOWED
    starting_credits: int = STANDARD_CREDITS
