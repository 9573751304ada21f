"""Cutting a gang that was carried over down to a budget. Its credits make up whatever its fighters and stash leave."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.fighter import Fighter, Item, Rank
from engine.model.gang import Gang
from engine.model.names import first_few, listed
from engine.model.questions import Default, Option, PickSome, Question, Tone
from engine.model.story import Change, Kind
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.beasts import as_a_pet, pets_of
from engine.rules.necromunda.gangs.books import add_credits, unstash
from engine.rules.necromunda.gangs.fighters import fighter_option, remove_fighter
from engine.rules.necromunda.trade.purchase import item_label

_MOST_NAMED = 12


class _Cut(NamedTuple):
    fighters: list[Fighter]
    items: list[tuple[Item, int]]  # a stash entry, and how many of it
    unlisted: int = 0  # of the value that no roster has shown

    def room(self, gang: Gang, budget: int) -> int:
        """What the budget has left for credits, once this has gone."""
        goods = sum(item.value * count for item, count in self.items)
        going = sum(_worth(gang, fighter) for fighter in self.fighters) + goods + self.unlisted
        return budget - (gang.wealth - gang.credits - going)

    def in_words(self) -> str:
        names = [fighter.name for fighter in self.fighters]
        names += (item_label(item.name, count) for item, count in self.items)
        names = first_few(names, _MOST_NAMED, "{} more")
        if self.unlisted:
            names.append(f"{self.unlisted:,} credits' worth that is on no roster")
        return listed(names) if names else "no fighter and no item"


def _worth(gang: Gang, fighter: Fighter) -> int:
    return fighter.cost + sum(pet.beast.cost for pet in pets_of(gang, fighter))


def _may_go(gang: Gang) -> list[Fighter]:
    """The Leader stays, and a beast follows its owner."""
    return [each for each in gang.fighters.values() if each.rank is not Rank.LEADER and not as_a_pet(gang, each)]


def _key(item: Item) -> str:
    return f"{item.name} {item.value} {item.paid}"


def _least_cut(gang: Gang, budget: int) -> _Cut:
    """Keep all that fits: the gang's own fighters first and the stash last, each from the dearest down."""
    fighters = sorted(_may_go(gang), key=lambda each: (not each.member, -_worth(gang, each)))
    stash = sorted((item for item in gang.stash if item.value), key=lambda item: -item.value)
    unlisted = max(0, gang.sync.unlisted_value)
    room = max(0, _Cut(fighters, [(item, item.count) for item in stash], unlisted).room(gang, budget))
    leaving, items = [], []
    for fighter in fighters:
        if _worth(gang, fighter) <= room:
            room -= _worth(gang, fighter)
        else:
            leaving.append(fighter)
    unlisted, room = max(0, unlisted - room), max(0, room - unlisted)
    for item in stash:
        kept = min(item.count, room // item.value)
        room -= kept * item.value
        items += [(item, item.count - kept)] if kept < item.count else []
    return _Cut(leaving, items, unlisted)


class CutToBudget(Decision, frozen=True):
    """Nothing goes until the player confirms."""

    budget: int
    fighters: tuple[str, ...] = ()  # the keys of those marked to go
    items: tuple[str, ...] = ()

    def stands(self, turn: Turn, gang: Gang) -> bool:
        return gang.wealth > self.budget

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not self.stands(turn, gang):
            return None
        marked = _Cut(
            [fighter for fighter in _may_go(gang) if str(fighter.id) in self.fighters],
            [(item, item.count) for item in gang.stash if _key(item) in self.items],
        )
        least, room = _least_cut(gang, self.budget), marked.room(gang, self.budget)
        over = f"That is still {-room:,} credits over." if room < 0 else ""
        accept = partial(self._make, turn, gang, least)
        suggestion = (
            f"It leaves behind {least.in_words()}, and keeps {max(0, least.room(gang, self.budget)):,} credits."
        )
        fighters = [fighter_option(each, detail=f"{_worth(gang, each):,} credits") for each in _may_go(gang)]
        items = [
            Option(_key(item), item_label(item.name, item.count), detail=f"{item.value * item.count:,} credits")
            for item in gang.stash
            if item.value
        ]
        # The keys name what goes, so that a button on an old prompt cannot take something else.
        mine = f"mine {marked.in_words()} {room}"
        return Question(
            f"Cut {gang.name} to {self.budget:,} credits",
            [
                f"It is worth {gang.wealth:,}. Mark what stays behind, and the rest of the budget is its credits.",
                f"Your choice: it leaves behind {marked.in_words()}.{'' if over else f' It keeps {room:,} credits.'}",
                f"My suggestion: {suggestion[0].lower()}{suggestion[1:]}" if least != marked else "",
            ],
            [
                Option(mine, "Confirm my choice", partial(self._make, turn, gang, marked), tone=Tone.MAIN, barred=over),
                *self._marking(turn, gang, "fighters", fighters),
                *self._marking(turn, gang, "items", items),
                *([Option(suggestion, "Confirm the suggestion", accept)] if least != marked else []),
            ],
            default=Default(suggestion, accept, risky=True),
        )

    def _marking(self, turn: Turn, gang: Gang, what: str, choices: list[Option]) -> Iterable[Option]:
        def mark(keys: list[str]) -> None:
            turn.then_for(gang, replace(self, **{what: tuple(keys)}))

        if choices:
            entry = PickSome(what, choices, mark, least=0, picked=getattr(self, what))
            yield Option(what, f"Mark {what}", more=partial(Question, f"Which {what} stay behind?", entry=entry))

    def _make(self, turn: Turn, gang: Gang, cut: _Cut) -> None:
        wealth, credits = gang.wealth, max(0, cut.room(gang, self.budget))
        with turn.story(Kind.GANG, f"{gang.name} is cut to the budget"):
            for fighter in cut.fighters:
                remove_fighter(turn, gang, fighter, "stays behind", dead=False)
            for item, count in cut.items:
                unstash(gang, item, count)
                turn.tell(gang, f"Left behind: {item_label(item.name, count)}")
            if cut.unlisted:
                gang.sync.unlisted_value -= cut.unlisted
                gang.sync.totalled = min(gang.sync.totalled, gang.sync.unlisted_value)
                turn.tell(gang, f"Leaves behind {cut.unlisted:,} credits' worth, of its player's choosing.")
            add_credits(turn, gang, credits - gang.credits, "What the budget leaves")
            turn.tell(gang, "", change=Change("Wealth", wealth, gang.wealth))
