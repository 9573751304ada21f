"""Explore, and Prepared Exploration."""

from fractions import Fraction
from functools import partial

from engine.model.effects import Subject
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.names import listed
from engine.model.odds import percent, row_chances
from engine.model.questions import Default, PickSome, Question
from engine.model.story import Kind, Line, Lines
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import fighter_option, picked
from engine.rules.necromunda.gangs.flavour import gang_flavour
from engine.rules.necromunda.tables.effects import apply_row
from engine.rules.necromunda.tables.rolling import roll_row

LARGEST_PARTY = 3
_LOWEST_SAFE_ROLL = 5


def explorers(gang: Gang) -> list[Fighter]:
    return [fighter for fighter in gang.fit_fighters if fighter.member]


def cannot_explore(gang: Gang) -> str:
    if not gang.fighters:
        return "Exploring needs a roster to pick the party from. Add one with /gang import."
    return "" if explorers(gang) else "Nobody is fit to explore."


def _counts_as(prepared: bool, total: int) -> int:
    return max(total, _LOWEST_SAFE_ROLL) if prepared else total


def explore_chances(scene: Scene, party: int, *, prepared: bool) -> dict[str, Fraction]:
    return row_chances(scene.tables["explore"], party - 1, partial(_counts_as, prepared))


def explore(turn: Turn, gang: Gang, bonus: bool) -> None:
    fit = explorers(gang)
    if len(fit) > 1:
        turn.then_for(gang, ChooseParty(bonus))
    elif fit:
        _set_out(turn, gang, fit, bonus)
    else:
        turn.tell(gang, "Stayed at home, with nobody fit to explore.", headline=True)


def _set_out(turn: Turn, gang: Gang, party: list[Fighter], prepared: bool) -> None:
    names = listed(fighter.name for fighter in party)
    with turn.story(Kind.EXPLORE, f"Exploration: {gang.name}") as card:
        card.folds = card.kind is Kind.EXPLORE
        turn.tell(gang, gang_flavour(turn, "explore", gang, party=names).text)
        roll, _ = roll_row(turn, gang, "explore", len(party) - 1)
        total = _counts_as(prepared, roll.total)
        if total != roll.total:
            turn.tell(gang, "Their preparations save them from an accident.")
        row = turn.tables["explore"].row(total)
        turn.headline(gang, f"Explored ({row.name}).")
        subject = Subject(
            "Found while exploring",
            tuple(fighter.id for fighter in party),
            second_chance=("scavenge",) if prepared else (),
        )
        apply_row(turn, gang, row, roll, subject)


class ChooseParty(Decision, frozen=True):
    prepared: bool

    def stands(self, turn: Turn, gang: Gang) -> bool:
        return bool(explorers(gang))

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (fit := explorers(gang)):
            return None
        by_size = [explore_chances(turn, size, prepared=self.prepared) for size in range(1, LARGEST_PARTY + 1)]
        lines: Lines = [
            "Each extra fighter adds 1 to the roll. Any could be hurt, or killed.",
            "The chances with one, two and three fighters:",
        ]
        lines += (
            Line(" · ".join(percent(chances[name]) for chances in by_size), lead=name)
            for name in by_size[0]
            if any(chances[name] for chances in by_size)
        )
        cheapest = min(fit, key=lambda fighter: fighter.cost)
        return Question(
            "Who explores?",
            lines,
            entry=PickSome(
                "fighter",
                [fighter_option(fighter) for fighter in fit],
                lambda keys: _set_out(turn, gang, picked(gang, keys), self.prepared),
                most=min(LARGEST_PARTY, len(fit)),
            ),
            default=Default(
                f"{cheapest.name} will explore alone, and could be hurt.",
                partial(_set_out, turn, gang, [cheapest], self.prepared),
                risky=True,
            ),
        )
