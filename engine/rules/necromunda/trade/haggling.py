"""Rolls that a gang may make for better prices, each once a cycle."""

from functools import partial

from engine.model.bends import Bend
from engine.model.gang import Gang
from engine.model.questions import Act, Option, confirm
from engine.model.tables import Influence
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.influences import bender
from engine.rules.necromunda.trade.prices import HAGGLE_FINDS_COMMON, HAGGLE_FINDS_RARE
from engine.rules.underhive.people.contacts import lose_person


def haggling_options(turn: Turn, gang: Gang, afterwards: Act) -> list[Option]:
    def smooth_talk(talker: Influence) -> None:
        roll = turn.roll(gang, "D6", "smooth talk")
        if roll.total > 1:
            gang.visit.smooth_talked = True
            turn.tell(gang, "talks the prices down for this cycle.", roll, lead=talker.name)
        else:
            turn.tell(gang, "talks the gang round instead.", roll, lead=talker.name)
            lose_person(turn, gang, talker.name, "slips away")
        afterwards()

    def haggle(market: Influence) -> None:
        roll = turn.roll(gang, "2D6", "haggle")
        gang.visit.haggle_total = roll.total
        found = f"one Common item, or one up to Rare ({roll.total})," if roll.total >= HAGGLE_FINDS_RARE else ""
        found = found or ("one Common item" if roll.total >= HAGGLE_FINDS_COMMON else "nothing")
        turn.tell(gang, f"offers {found} at a bargain price.", roll, lead=market.name)
        afterwards()

    options = []
    if not gang.visit.smooth_talked and (talker := bender(turn, gang, Bend.SMOOTH_TALK)):
        sure = partial(confirm, f"Send in the {talker.name}?", [talker.text], partial(smooth_talk, talker))
        options.append(Option("talk", talker.name, more=sure))
    if gang.visit.haggle_total is None and (market := bender(turn, gang, Bend.HAGGLE)):
        options.append(Option("haggle", "Haggle", partial(haggle, market)))
    return options
