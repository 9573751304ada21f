"""Adding to a gang's credits, reputation or Heat."""

from enum import StrEnum
from typing import ClassVar

from engine.model.limits import check_number, clean_note
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_credits, add_reputation
from engine.rules.underhive.heat import set_heat


class Stat(StrEnum):
    CREDITS = "credits"
    REPUTATION = "reputation"
    HEAT = "heat"


class Adjust(Command, frozen=True):
    access: ClassVar[Access] = Access.ARBITRATOR

    gang: str  # its name
    stat: Stat
    amount: int
    reason: str = ""

    def run(self, turn: Turn) -> None:
        gang, amount = turn.gang_named(self.gang), check_number(self.amount, "The amount")
        if not amount:
            raise Refusal("An amount of 0 changes nothing.")
        if self.stat is Stat.CREDITS and -amount > gang.credits:
            raise Refusal(f"{gang.name} has only {gang.credits:,} credits.")
        why = f"{amount:+,} {self.stat}"
        with turn.override(f"The Arbitrator adjusts {gang.name}", clean_note(self.reason, "The reason")) as card:
            if self.stat is Stat.CREDITS:
                add_credits(turn, gang, amount, why)
            elif self.stat is Stat.REPUTATION:
                add_reputation(turn, gang, amount, why)
            else:
                set_heat(turn, gang, gang.heat + amount, why)
        turn.outcome.reply = Card(Kind.OVERRIDE, gang.name, card.lines[1:])
