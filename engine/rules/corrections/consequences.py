"""What followed from a wrong result. Each is the Arbitrator's to keep or to reverse."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.battle import Battle
from engine.model.correction import Correction
from engine.model.fighter import Fighter, Proceeds
from engine.model.game import Standing
from engine.model.gang import Gang
from engine.model.names import counted, listed
from engine.rules.books import add_credits, unstash
from engine.rules.corrections.difference import fates, holder_after, ledgers, revive
from engine.rules.corrections.merging import merged_list
from engine.rules.overrides.gangs import set_title
from engine.rules.titles import titles_earned
from engine.rules.trade.buying import item_label
from engine.rules.turn import Turn


class Consequence(NamedTuple):
    key: str
    text: str
    reverse: Callable[[], None]


def consequences(
    turn: Turn, correction: Correction, corrected: Battle, before: dict[int, Standing], after: dict[int, Standing]
) -> list[Consequence]:
    """`before` and `after` are the standings on either side of applying the difference."""
    return [
        *_income(turn, correction, corrected),
        *_titles(turn, correction, before, after),
        *_deaths(turn, correction, corrected),
    ]


def _income(turn: Turn, correction: Correction, corrected: Battle) -> Iterator[Consequence]:
    original, gangs = correction.original, turn.game.gangs
    wrong, rightful = gangs.get(holder_after(original)), gangs.get(holder_after(corrected))
    if not (wrong and rightful) or wrong is rightful:
        return
    for income in correction.income:
        if income.gang == wrong.id:
            why = f"The income of {original.stake} in cycle {income.cycle}"

            def move(credits: int = income.credits, why: str = why) -> None:
                add_credits(turn, wrong, -credits, f"{why} is taken from {wrong.name}")
                add_credits(turn, rightful, credits, f"{why} goes to {rightful.name}")

            yield Consequence(f"income{income.cycle}", f"{why}, {income.credits} credits, went to {wrong.name}", move)


def _titles(
    turn: Turn, correction: Correction, before: dict[int, Standing], after: dict[int, Standing]
) -> Iterator[Consequence]:
    """Titles are judged on the figures with which this cycle opened, moved by as much as the correction moves them."""
    game = turn.game
    if correction.original.cycle == game.cycle:
        return
    judged = {
        id: standing
        for id, standing in game.opening.items()
        if id in game.gangs and game.gangs[id].plays_from < game.cycle
    }
    moved = {id: _moved(standing, before[id], after[id]) for id, standing in judged.items()}
    as_awarded, as_corrected = titles_earned(turn, judged), titles_earned(turn, moved)
    for id in judged:
        gang = game.gangs[id]
        for title in sorted(as_awarded[id].keys() ^ as_corrected[id].keys()):
            if (deserved := title in as_corrected[id]) != (title in gang.titles):
                text = f"{gang.name} {'missed' if deserved else 'won'} the title {title}"
                yield Consequence(f"{id}{title}", text, partial(set_title, turn, gang, title, deserved))


def _moved(standing: Standing, before: Standing, after: Standing) -> Standing:
    return replace(
        standing,
        wealth=standing.wealth + after.wealth - before.wealth,
        reputation=standing.reputation + after.reputation - before.reputation,
        battles_fought=standing.battles_fought + after.battles_fought - before.battles_fought,
        territories=merged_list(standing.territories, before.territories, after.territories),
    )


def _deaths(turn: Turn, correction: Correction, corrected: Battle) -> Iterator[Consequence]:
    """Those whom the wrong report left critical or captive, and who have been lost or paid for since."""
    for gang, was, right in ledgers(turn, correction.original, corrected):
        for _, settled, fighter in fates(was, right):
            if settled and _wrongly_imperilled(settled, fighter):
                yield from _loss(turn, gang, settled, fighter)


def _wrongly_imperilled(settled: Fighter, corrected: Fighter | None) -> bool:
    if corrected is None:
        return bool(settled.captivity or settled.critical)
    return not corrected.captivity and bool(settled.captivity or (settled.critical and not corrected.critical))


def _loss(turn: Turn, gang: Gang, settled: Fighter, corrected: Fighter | None) -> Iterator[Consequence]:
    """The fighter comes back only together with whatever was got for them, so that nothing exists twice."""
    record = gang.fighters.get(settled.id) or next(
        (gone for gone in gang.memory.departed if gone.id == settled.id), None
    )
    proceeds = record.proceeds if record else None
    gainer = turn.game.gangs.get(proceeds.gang) if proceeds else None
    lost = corrected if settled.id not in gang.fighters else None

    def reverse() -> None:
        if record and proceeds and gainer:
            _take_back(turn, gainer, proceeds, settled.name)
            record.proceeds = None
        if lost:
            revive(turn, gang, lost)

    key, who = f"{gang.id}f{settled.id}", f"{settled.name} of {gang.name}"
    if proceeds and gainer:
        got = f"{gainer.name} got {_in_words(proceeds)}"
        yield Consequence(key, f"{who} has been lost since, and {got}" if lost else f"{got} out of {who}", reverse)
    elif lost:
        yield Consequence(key, f"{who} has been lost since", reverse)


def _in_words(proceeds: Proceeds) -> str:
    gear = [item_label(item.name, item.count) for item in proceeds.gear]
    return listed(gear) if gear else counted(proceeds.credits, "credit")


def _take_back(turn: Turn, gang: Gang, proceeds: Proceeds, fighter: str) -> None:
    if credits := proceeds.credits:
        short = f", {credits - gang.credits:,} short" if credits > gang.credits else ""
        add_credits(turn, gang, -credits, f"{gang.name} gives back the price of {fighter}{short}")
    for item in proceeds.gear:
        owed = item.count
        for held in [held for held in gang.stash if held.name == item.name]:
            owed -= unstash(gang, held, min(owed, held.count)).count
        if taken := item.count - owed:
            turn.tell(gang, f"Out of the stash of {gang.name}: {item_label(item.name, taken)}")
        if owed:
            gone = f"{item_label(item.name, owed)} has left the stash of {gang.name} since. Settle that by hand."
            turn.tell(gang, gone)
