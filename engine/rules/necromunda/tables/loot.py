"""Loot that the player picks from the Trading Post's wares, free of charge."""

from collections.abc import Callable
from functools import partial

from engine.model.effects import ChooseItem
from engine.model.gang import Gang
from engine.model.questions import Default, Option, PickOne, Question, Tone
from engine.model.trade import Budget, Ware
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import gain_item
from engine.rules.necromunda.gangs.budgets import grant_budget
from engine.rules.necromunda.gangs.wares import all_wares


def _on_offer(turn: Turn, *, common: bool) -> list[Ware]:
    return [ware for ware in all_wares(turn) if not ware.bound and not (common and ware.rarity)]


def _ware_options(wares: list[Ware], take: Callable[[Ware], None]) -> list[Option]:
    return [
        Option(ware.name, ware.name, partial(take, ware), detail=f"{ware.cost} credits, {ware.availability}")
        for ware in wares
    ]


class ChooseLoot(Decision, frozen=True):
    effect: ChooseItem
    why: str
    left: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        tag = self.effect.tagged
        wares = [ware for ware in _on_offer(turn, common=self.effect.common) if tag in ware.tags]
        if not wares:
            return None

        def take(ware: Ware) -> None:
            gain_item(turn, gang, ware.name)

        dearest = max(wares, key=lambda ware: ware.cost)
        return Question(
            self.why,
            [f"Pick your {tag}, free of charge ({self.left} to pick)."],
            entry=PickOne(tag, _ware_options(wares, take)),
            default=Default(f"Its free {tag}: {dearest.name}.", partial(take, dearest)),
        )


class ChooseGoods(Decision, frozen=True):
    why: str
    budget: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        wares = [ware for ware in _on_offer(turn, common=True) if 0 < ware.cost <= self.budget]
        if not wares:
            return None

        def take(ware: Ware) -> None:
            gain_item(turn, gang, ware.name)
            turn.then_for(gang, ChooseGoods(self.why, self.budget - ware.cost))

        keep = partial(grant_budget, turn, gang, Budget(self.why, self.budget, "common"))
        return Question(
            self.why,
            [
                f"You have {self.budget} credits' worth of Common goods left to pick. It cannot be taken as cash.",
                "What you keep for later pays first for Common goods at the Trading Post.",
            ],
            [Option("note", "Keep the rest for later", keep, tone=Tone.MAIN)],
            PickOne("item", _ware_options(wares, take)),
            default=Default("Its free goods wait at the Trading Post.", keep),
        )
