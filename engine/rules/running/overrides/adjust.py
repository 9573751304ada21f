"""Adding to a gang's credits, reputation, resources, or a figure of its campaign's own."""

from enum import StrEnum

from engine.model.limits import check_number, clean_note
from engine.model.names import fold
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind
from engine.rules.kernel.ruleset import not_here, ruleset_of, rulesets
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_credits, add_reputation, add_resource


class Stat(StrEnum):
    CREDITS = "credits"
    REPUTATION = "reputation"


def adjustable(scene: Scene) -> list[str]:
    return [
        *Stat,
        *(figure.label for figure in ruleset_of(scene.game).figures.values()),
        *scene.game.inventions.resources,
    ]


def stat_words(scene: Scene) -> list[str]:
    """What can be typed for this campaign."""
    return [*Stat, *ruleset_of(scene.game).figures, *scene.game.inventions.resources]


def resource_named(scene: Scene, typed: str) -> str:
    """Empty unless it names one."""
    return next((name for name in scene.game.inventions.resources if fold(name) == fold(typed)), "")


def every_stat() -> list[str]:
    """Of any kind of campaign."""
    return [*Stat, *dict.fromkeys(key for ruleset in rulesets().values() for key in ruleset.figures)]


class Adjust(Command, frozen=True):
    access = Access.ARBITRATOR

    gang: str  # its name
    stat: str  # a Stat, a resource, or a key of `Ruleset.figures`
    amount: int
    reason: str = ""

    def run(self, turn: Turn) -> None:
        gang, amount = turn.gang_named(self.gang), check_number(self.amount, "The amount")
        figures, resources = ruleset_of(turn.game).figures, turn.game.inventions.resources
        if self.stat not in stat_words(turn):
            owner = next((each for each in rulesets().values() if self.stat in each.figures), None)
            raise not_here(turn.game, owner) if owner else Refusal(f"There is no resource called {self.stat}.")
        if not amount:
            raise Refusal("An amount of 0 changes nothing.")
        if self.stat == Stat.CREDITS and -amount > gang.credits:
            raise Refusal(f"{gang.name} has only {gang.credits:,} credits.")
        if self.stat in resources and -amount > (has := gang.resources.get(self.stat, 0)):
            raise Refusal(f"{gang.name} has only {has:,} {self.stat}.")
        why = f"{amount:+,} {self.stat}"
        with turn.override(f"The Arbitrator adjusts {gang.name}", clean_note(self.reason, "The reason")) as card:
            if self.stat == Stat.CREDITS:
                add_credits(turn, gang, amount, why)
            elif self.stat == Stat.REPUTATION:
                add_reputation(turn, gang, amount, why)
            elif self.stat in resources:
                add_resource(turn, gang, self.stat, amount, why)
            else:
                figures[self.stat].put(turn, gang, figures[self.stat].read(gang) + amount, why)
        turn.outcome.reply = Card(Kind.OVERRIDE, gang.name, card.lines[1:])
