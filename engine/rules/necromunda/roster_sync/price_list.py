"""The Arbitrator's own price list, which extends the Trading Post."""

from typing import ClassVar

from msgspec.structs import replace

from engine.model.catalogues import shipped_wares
from engine.model.names import counted, fold, listed
from engine.model.refusal import Refusal
from engine.model.trade import Ware
from engine.readers.prices import MAX_WARES
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.wares import ware_named

_MOST_SHOWN = 15


class UploadPrices(Command, frozen=True):
    access: ClassVar[Access] = Access.ARBITRATOR

    wares: tuple[Ware, ...]
    left_out: tuple[str, ...] = ()

    def run(self, turn: Turn) -> None:
        added, repriced = 0, []
        for given in self.wares:
            known = ware_named(turn, given.name)
            # A known item keeps its name and what the rules know of it.
            ware = replace(known, cost=given.cost, rarity=given.rarity, illegal=given.illegal) if known else given
            if ware != known:
                turn.game.wares[fold(ware.name)] = ware
                added += known is None
                repriced += [(known, ware)] if known else []
        if len(turn.game.wares) > MAX_WARES:
            raise Refusal(f"A campaign can have {MAX_WARES:,} items of its own at most. Use /prices clear first.")
        if not added and not repriced:
            raise Refusal("The Trading Post already lists all of that, at those prices.")
        summary = f"{counted(added, 'item')} added, {len(repriced):,} changed."
        with turn.override("New prices at the Trading Post", summary):
            for old, new in repriced[:_MOST_SHOWN]:
                turn.tell(None, f"{old.cost:,}, {old.availability} → {new.cost:,}, {new.availability}", lead=new.name)
            if self.left_out:
                names = listed(self.left_out[:_MOST_SHOWN])
                turn.tell(None, f"{len(self.left_out):,} left out, as Exclusive or with no fixed price: {names}.")


class ClearPrices(Command, frozen=True):
    access: ClassVar[Access] = Access.ARBITRATOR

    def run(self, turn: Turn) -> None:
        wares, turn.game.wares = turn.game.wares, {}
        if not wares:
            raise Refusal("This campaign has no prices of its own.")
        restored = len(wares.keys() & shipped_wares().keys())
        summary = f"{counted(len(wares) - restored, 'item')} removed, {restored:,} back at the standard price."
        with turn.override("Standard prices at the Trading Post", summary):
            pass
