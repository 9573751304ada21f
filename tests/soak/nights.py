"""What must hold of a night's plan after every command."""

from collections import Counter

from engine.model.battle import Stage
from engine.rules.running.nights.plan_menu import plan_card
from engine.rules.running.nights.timetable import next_night


def check_the_plan(scene):
    if (night := next_night(scene)) is None:
        return
    battles, calendar = scene.game.battles, scene.campaign.nights
    slots = [(slot.round, slot.table) for slot in night.plan.values()]
    assert len(slots) == len(set(slots)), "Two battles share a table"
    to_come = {id: slot for id, slot in night.plan.items() if not slot.taken}
    places = Counter((slot.round, gang) for id, slot in night.plan.items() for gang in battles[id].gangs)
    for id, slot in to_come.items():
        assert battles[id].stage in (Stage.QUEUED, Stage.OPEN)
        assert slot.round <= calendar.rounds and slot.table <= (calendar.tables or slot.table)
        assert all(places[slot.round, gang] == 1 for gang in battles[id].gangs), "A gang is at two tables"
    plan_card(scene)
