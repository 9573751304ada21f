"""A roll that a gang may make for a better price, once a visit."""

from functools import partial

from engine.model.bends import Bend
from engine.model.gang import Gang
from engine.model.questions import Option
from engine.model.tables import Influence
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.influences import bender
from engine.rules.necromunda.trade.prices import HAGGLE_FINDS_COMMON, HAGGLE_FINDS_RARE


def haggling_options(turn: Turn, gang: Gang) -> list[Option]:
    def haggle(market: Influence) -> None:
        roll = turn.roll(gang, "2D6", "haggle")
        gang.visit.haggle_total = roll.total
        found = f"one Common item, or one up to Rare ({roll.total})," if roll.total >= HAGGLE_FINDS_RARE else ""
        found = found or ("one Common item" if roll.total >= HAGGLE_FINDS_COMMON else "nothing")
        turn.tell(gang, f"offers {found} at a bargain price.", roll, lead=market.name)

    market = bender(turn, gang, Bend.HAGGLE) if gang.visit.haggle_total is None else None
    return [Option("haggle", "Haggle", partial(haggle, market))] if market else []
