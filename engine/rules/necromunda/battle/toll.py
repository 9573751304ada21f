"""Toll Crossing: any gang may pay its holder for Priority in the first round of one battle against someone else."""

from functools import partial

from engine.model.battle import Battle, Side, Toll
from engine.model.bends import Bend
from engine.model.gang import Gang
from engine.model.questions import Option, confirm
from engine.model.story import Kind
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle
from engine.rules.necromunda.gangs.books import add_credits, cannot_afford, spend
from engine.rules.necromunda.gangs.holdings import boon_for


def toll_options(turn: Turn, battle: Battle, side: Side, gang: Gang) -> list[Option]:
    """Only one side can have Priority, so it is not for sale once a gang in the battle has it."""
    fees = _fees(turn)
    taken = any(each.toll or each.gang in fees for each in battle.sides)
    if not fees or taken or len(battle.gangs) < 2 or battle.tracker.round or battle.result:
        return []
    toll = Toll(*next(iter(fees.items())))
    lines = [f"Pay {turn.game.gangs[toll.to].name} {toll.fee} credits, and have Priority in the first round."]
    sure = partial(confirm, "Pay the toll?", [*lines], partial(_pay, turn, battle, side, gang, toll))
    return [Option(f"toll{toll.to}", "Buy Priority", more=sure, barred=cannot_afford(gang, toll.fee))]


def _fees(turn: Turn) -> dict[int, int]:
    """By the gang that charges each."""
    gangs, toll = turn.game.gangs, Bend.PRIORITY_TOLL
    held = ((each, gangs[each.holder]) for each in turn.game.territories.values() if each.holder in gangs)
    return {gang.id: fee for each, gang in held if (fee := boon_for(turn, each, gang).bends.get(toll))}


def _pay(turn: Turn, battle: Battle, side: Side, gang: Gang, toll: Toll) -> None:
    turn.topic, side.toll, holder = Kind.BATTLE, toll, turn.game.gangs[toll.to]
    spend(turn, gang, toll.fee, f"A toll to {holder.name}")
    add_credits(turn, holder, toll.fee, f"A toll from {gang.name}")
    with turn.noting(side.prepared):
        turn.tell(gang, "Has Priority in the first round.", lead="Toll paid:")
    announce_battle(turn, battle)


def refund_toll(turn: Turn, battle: Battle, side: Side) -> None:
    """As much of it as the holder still has."""
    gangs, toll, side.toll = turn.game.gangs, side.toll, None
    if toll and side.gang in gangs and (holder := gangs.get(toll.to)) and (back := min(toll.fee, holder.credits)):
        why = f"The toll for {battle.title} is paid back"
        add_credits(turn, holder, -back, why)
        add_credits(turn, gangs[side.gang], back, why)
