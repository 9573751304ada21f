"""A contact who talks prices down, once a cycle, and may make off instead."""

from functools import partial

from engine.model.bends import Bend
from engine.model.gang import Gang
from engine.model.questions import Option, confirm
from engine.model.tables import Influence
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.influences import bender
from engine.rules.underhive.people.contacts import lose_person


def smooth_talk_options(turn: Turn, gang: Gang) -> list[Option]:
    def smooth_talk(talker: Influence) -> None:
        roll = turn.roll(gang, "D6", "smooth talk")
        if roll.total > 1:
            gang.visit.smooth_talked = True
            turn.tell(gang, "talks the prices down for this cycle.", roll, lead=talker.name)
        else:
            turn.tell(gang, "talks the gang round instead.", roll, lead=talker.name)
            lose_person(turn, gang, talker.name, "slips away")

    if gang.visit.smooth_talked or not (talker := bender(turn, gang, Bend.SMOOTH_TALK)):
        return []
    sure = partial(confirm, f"Send in the {talker.name}?", [talker.text], partial(smooth_talk, talker))
    return [Option("talk", talker.name, more=sure)]
