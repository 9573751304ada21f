"""Which fighters a table's result can fall on, and asking the player to pick among them."""

from collections.abc import Callable, Iterable
from functools import partial

from engine.model import effects as fx
from engine.model.effects import Effect, Subject
from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang
from engine.model.names import counted, listed
from engine.model.questions import Default, Option, PickSome, Question, nothing
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import fighters
from engine.rules.necromunda.gangs.holdings import type_of


def candidates_for(turn: Turn, gang: Gang, effect: fx.Fighters, subject: Subject) -> list[Fighter]:
    ranks = set(effect.ranks)
    if Rank.JUVE in ranks and not type_of(turn, gang).juve_cost:
        ranks.add(Rank.GANGER)
    if Rank.GANGER in ranks:
        ranks.add(Rank.SPECIALIST)
    pool = gang.fighters.values() if subject.party is None else fighters.picked(gang, subject.party)
    return [
        fighter for fighter in pool if not fighter.captivity and (fighter.rank in ranks if ranks else fighter.member)
    ]


def loses_a_fighter(effects: Iterable[Effect]) -> bool:
    return any(
        isinstance(effect, fx.Lose) or (isinstance(effect, fx.Fighters) and loses_a_fighter(effect.then))
        for effect in effects
    )


def which_fighters(
    turn: Turn,
    gang: Gang,
    effect: fx.Fighters,
    wanted: int,
    subject: Subject,
    choose: Callable[[Iterable[Fighter]], None],
) -> Question | None:
    candidates = candidates_for(turn, gang, effect, subject)
    if not (count := min(wanted, len(candidates))):
        return None

    optional, costly = effect.optional, loses_a_fighter(effect.then)
    by_default = sorted(candidates, key=lambda fighter: fighter.cost, reverse=not costly)[:count]
    names = listed(fighter.name for fighter in by_default)
    says = f"{subject.why}: {'it loses' if costly else 'I pick'} {names}."
    picks = Default(says, partial(choose, by_default), risky=costly)
    return Question(
        subject.why,
        [effect.ask, f"Pick {'up to ' if optional else ''}{counted(count, 'fighter')}."],
        [Option("none", "Nobody", nothing)] if optional else [],
        PickSome(
            "fighter",
            [fighters.fighter_option(fighter) for fighter in candidates],
            lambda keys: choose(fighters.picked(gang, keys)),
            least=1 if optional else count,
            most=count,
        ),
        default=Default(f"{subject.why}: nobody is picked.", nothing) if optional else picks,
    )
