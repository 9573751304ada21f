"""The dice of a table: which row comes up, and how much of what it gives."""

from collections.abc import Iterable

from engine.model import effects as fx
from engine.model.catalogues import Skills
from engine.model.dice import Roll, outcomes
from engine.model.effects import Subject
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.names import counted
from engine.model.tables import Row, span
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.abilities import has_ability
from engine.rules.necromunda.tables.injury_reroll import INJURIES


def roll_row(
    turn: Turn, gang: Gang | None, table: str, modifier: int = 0, reroll: Iterable[str] = (), *, secret: bool = False
) -> tuple[Roll, Row]:
    """Roll on a table until the result is outside the ranges to re-roll. The dice's purpose is the table's id."""
    rolled_on = turn.tables[table]
    barred = [span(excluded) for excluded in reroll]

    def counts(total: int) -> bool:
        return not any(total in excluded for excluded in barred)

    possible = any(counts(total + modifier) for total in outcomes(rolled_on.die))
    while True:
        roll = turn.roll(gang, rolled_on.die, table, modifier, secret=secret)
        if counts(roll.total) or not possible:
            return roll, rolled_on.row(roll.total)


def roll_injury(
    turn: Turn, gang: Gang, fighter: Fighter | None, reroll: Iterable[str] = (), first: Roll | None = None
) -> Roll:
    """A roll for a Lasting Injury, other than a re-roll. The `first` may have been made at the table."""
    roll = first or roll_row(turn, gang, INJURIES, reroll=reroll)[0]
    for name, ignored in turn.tables.of(Skills).ignored_injury_roll.items():
        if fighter and has_ability(fighter, name):
            both = (roll, roll_row(turn, gang, INJURIES, reroll=reroll)[0])
            roll, other = sorted(both, key=lambda each: each.total, reverse=ignored == "lower")
            turn.tell(gang, f"has {name}, so the {ignored} of two rolls is ignored.", other, lead=fighter.name)
    return roll


def lead_of(row: Row, fighter: Fighter | None = None) -> str:
    """A result's name as a sentence of its own, so that its text can follow."""
    name = f"{fighter.name}: {row.name}" if fighter else row.name
    return f"{name}." if row.text and not name.endswith(tuple(".!?")) else name


def roll_amount(turn: Turn, gang: Gang, amount: fx.Amount, subject: Subject) -> Roll:
    return turn.roll(gang, amount, subject.why.lower())


def roll_count(turn: Turn, gang: Gang, amount: fx.Amount, noun: str, subject: Subject) -> int:
    """How many of something, with a line if it took dice to say."""
    roll = roll_amount(turn, gang, amount, subject)
    count = max(0, roll.total)
    if roll.faces:
        turn.tell(gang, f"{counted(count, noun)}.", roll)
    return count
