"""Loot that the player picks from the Trading Post's wares, free of charge."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from engine.model.effects import ChooseItem
from engine.model.gang import Gang
from engine.model.questions import Act, Default, Option, PickOne, Question, Tone
from engine.model.trade import Ware
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import gain_item, keep_note
from engine.rules.necromunda.gangs.wares import all_wares

# The note is the only record of what is left, so striking it out gives the goods up.
_VOUCHER = re.compile(r"(.{1,100}): take up to (\d{1,6}) credits' worth of Common goods, free\.")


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


def _within(turn: Turn, budget: int) -> list[Ware]:
    return [ware for ware in _on_offer(turn, common=True) if 0 < ware.cost <= budget]


def _goods_left(budget: int) -> str:
    return f"You have {budget} credits' worth of Common goods left to pick. It cannot be taken as cash."


def _voucher(why: str, budget: int) -> str:
    return f"{why}: take up to {budget} credits' worth of Common goods, free."


class ChooseGoods(Decision, frozen=True):
    why: str
    budget: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (wares := _within(turn, self.budget)):
            return None

        def take(ware: Ware) -> None:
            gain_item(turn, gang, ware.name)
            turn.then_for(gang, ChooseGoods(self.why, self.budget - ware.cost))

        keep = partial(keep_note, turn, gang, _voucher(self.why, self.budget))
        return Question(
            self.why,
            [_goods_left(self.budget), "What you keep for later waits at the Trading Post, under Buy."],
            [Option("note", "Keep the rest for later", keep, tone=Tone.MAIN)],
            PickOne("item", _ware_options(wares, take)),
            default=Default("Its free goods wait at the Trading Post.", keep),
        )


def free_goods_options(turn: Turn, gang: Gang, afterwards: Act) -> list[Option]:
    """Spend the oldest note of free goods. The next is offered once that one is used up."""
    vouchers = ((note, _VOUCHER.fullmatch(note.text)) for note in gang.notes)
    usable = ((note, terms[1], int(terms[2])) for note, terms in vouchers if terms and _within(turn, int(terms[2])))
    if not (oldest := next(usable, None)):
        return []
    note, why, budget = oldest

    def take(ware: Ware) -> None:
        gain_item(turn, gang, ware.name)
        place, left = gang.notes.index(note), budget - ware.cost
        gang.notes[place : place + 1] = [replace(note, text=_voucher(why, left))] if _within(turn, left) else []
        afterwards()

    def ask() -> Question:
        return Question(why, [_goods_left(budget)], entry=PickOne("item", _ware_options(_within(turn, budget), take)))

    return [Option("free", f"Take free goods ({budget} left)", more=ask, tone=Tone.MAIN)]
