"""data/scenarios.toml: books and rewards."""

from typing import Literal

from engine.model.battle import Role
from engine.model.tables import Catalogue, Data

Payout = tuple[str, str, str]  # for a win, a loss and a draw
_NOTHING = ("0", "0", "0")


class Pay(Data, frozen=True):
    credits: str = "0"
    reputation: str = "0"


class ExtraOutcome(Pay, frozen=True):
    name: str = ""
    rival: Pay = Pay()  # what the other gang gets


class Extra(Pay, frozen=True):
    """A reward that depends on the table: its pay for each thing counted, or else that of one of its outcomes."""

    name: str = ""
    hint: str = ""
    role: Role | None = None  # of the side that is asked; both are, if none
    winner_only: bool = False
    for_hivers: bool = False  # asked only of a gang that took a hiver Out of Action
    counts_enemies: bool = False  # the count starts as the enemy's casualties
    from_rival: bool = False  # the credits come from the other gang, as far as it has them
    most: int = 12
    none: Pay = Pay()  # for a count of nought
    outcomes: tuple[ExtraOutcome, ...] = ()


class Award(Data, frozen=True):
    """XP. The report asks who did its `feat`; with none, it is paid without asking."""

    feat: str = ""  # words to follow a fighter's name
    xp: str = "1"
    to: Literal["crew", "leader"] = "crew"  # a Leader earns it whether or not they fought
    role: Role | None = None
    to_win: bool = False  # only the winner's fighters earn it
    repeats: bool = False


class Scenario(Data, frozen=True):
    name: str
    book: str = ""
    credits: Payout = _NOTHING
    attacker_credits: Payout | None = None
    defender_credits: Payout | None = None
    reputation: Payout = _NOTHING
    attacker_reputation: Payout | None = None
    defender_reputation: Payout | None = None
    also: str = ""  # what else it pays, in words
    extras: tuple[Extra, ...] = ()
    awards: tuple[Award, ...] = ()
    bottling_costs: bool = False
    first_meeting_pays: bool = False
    has_hivers: bool = False
    underdog: Role | None = None

    def payouts(self, role: Role) -> tuple[Payout, Payout]:
        """Credits and reputation."""
        if role is Role.ATTACKER:
            return self.attacker_credits or self.credits, self.attacker_reputation or self.reputation
        return self.defender_credits or self.credits, self.defender_reputation or self.reputation


class Scenarios(Catalogue, frozen=True):
    file = "scenarios.toml"

    free_choice: str
    rescue: str
    banned_tactics: tuple[str, ...]
    feats: tuple[Award, ...]  # in every scenario
    scenarios: tuple[Scenario, ...]

    def named(self, name: str) -> Scenario:
        """One that is not listed has a name and nothing more."""
        return next((scenario for scenario in self.scenarios if scenario.name == name), None) or Scenario(name)
