"""A battle's effects as lines that can be added up and taken from one another."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.model.battle import Battle
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.settlement import Posting
from engine.rules.necromunda.battle.settlement.accounts import FIGHTER_ACCOUNTS, gang_accounts, moved

# Two accounts that are not a line of one gang's books.
STAKE = "stake"  # under the Aggressor, or either side if nobody held it: whether it took the territory
LOST = "lost"  # under a fighter: whether they left the roster


class Entry(NamedTuple):
    gang: int
    account: str
    fighter: int = 0
    what: str = ""

    @property
    def subject(self) -> tuple[int, int | str]:
        """A fighter's lines go together, and so do those of one of the gang's accounts."""
        return self.gang, self.fighter or self.account


Amounts = dict[Entry, int]  # never holds a zero


def summed(*parts: Amounts) -> Amounts:
    total: Counter[Entry] = Counter()
    for part in parts:
        total.update(part)
    return {entry: amount for entry, amount in total.items() if amount}


def less(amounts: Amounts, other: Amounts) -> Amounts:
    return summed(amounts, {entry: -amount for entry, amount in other.items()})


def as_amounts(postings: Iterable[Posting]) -> Amounts:
    return {Entry(each.gang, each.account, each.fighter, each.what): each.amount for each in postings}


def as_postings(amounts: Amounts) -> list[Posting]:
    return [Posting(each.gang, each.account, amount, each.fighter, each.what) for each, amount in amounts.items()]


def _fighter_moved(gang: int, id: int, before: Fighter | None, after: Fighter | None) -> Amounts:
    if before is None or after is None:
        return {Entry(gang, LOST, id): 1 if before else -1}
    return {
        Entry(gang, name, id, what): amount
        for name, account in FIGHTER_ACCOUNTS.items()
        for what, amount in moved(account.read(before), account.read(after)).items()
    }


def gang_moved(was: Gang, gang: Gang) -> Amounts:
    own = {
        Entry(gang.id, name, 0, what): amount
        for name, account in gang_accounts().items()
        for what, amount in moved(account.read(was), account.read(gang)).items()
    }
    versions = ((id, was.fighters.get(id), gang.fighters.get(id)) for id in was.fighters | gang.fighters)
    return summed(own, *(_fighter_moved(gang.id, *each) for each in versions if each[1] != each[2]))


def _ledger(battle: Battle) -> Iterator[Amounts]:
    yield {Entry(battle.sides[0].gang, STAKE): int(bool(battle.taken_from))}
    yield {Entry(battle.claimed_by, STAKE): int(bool(battle.claimed_by))}
    for gang, applied in battle.applied.items():
        for name, account in gang_accounts().items():
            tally = account.shape.tally(getattr(applied, name))
            yield {Entry(gang, name, 0, what): amount for what, amount in tally.items()}
        # A killed fighter is restored as they entered the battle, so their other changes are not posted.
        killed = {change.before.id for change in applied.fighters if change.after is None}
        for change in applied.fighters:
            if change.after is None or change.before.id not in killed:
                yield _fighter_moved(gang, change.before.id, change.before, change.after)


def effects_of(battle: Battle) -> Amounts:
    """What settling its report did."""
    return summed(*_ledger(battle))
