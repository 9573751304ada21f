"""Club nights, for rule tests. A test begins on Friday 15 January 2027 at 08:00 UTC."""

from datetime import UTC, datetime

from engine.model.battle import Stage
from engine.rules.running.nights.plan_menu import NightPlan
from engine.rules.running.nights.scheduling import ScheduleNights
from tests.cycle import SHOWDOWN, begin_cycle, club_with_land, declare_all
from tests.time_passing import wait


def moment(text):
    """Such as "01-21 19:00", in 2027 and UTC."""
    return int(datetime.fromisoformat(f"2027-{text}").replace(tzinfo=UTC).timestamp())


def wait_until(club, text):
    wait(club, moment(text) - club.now)


def meeting(gangs, *declarations, when="every other thursday 7pm", **room):
    """A club whose first night is Thursday 21 January, with its declarations revealed."""
    club = club_with_land(gangs)
    club.play(ScheduleNights(when, **room))
    begin_cycle(club)
    club.script("scenarios", *[SHOWDOWN] * gangs)
    declare_all(club, *declarations)
    return club


def skirmishes(*rivals):
    return [("Skirmish", rival) if rival else ("Develop", "Recover") for rival in rivals]


def planned(club):
    battles = club.game.battles
    return {battles[id].title: (slot.round, slot.table) for id, slot in club.campaign.nights.night.plan.items()}


def open_battles(club):
    return [battle.title for battle in club.game.battles.values() if battle.stage is Stage.OPEN]


def say(club, gang, coming):
    return club.answer(gang, "Am I coming?", coming, ref=NightPlan().ref)
