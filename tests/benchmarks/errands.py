"""The controls that wandering players seldom or never meet, each with the way to it. Only its last step is timed."""

from collections.abc import Callable
from typing import NamedTuple

from engine.model.battle import Stage
from engine.model.tables import catalogue
from engine.model.tabletop.horrors import Breed, Horrors
from engine.rules.necromunda.battle.fight import Fight
from engine.rules.underhive.actions.declaration import Declare
from tests.benchmarks.samples import SAMPLES, in_a_new_campaign, with_a_new_gang
from tests.loopback.calls import controls_of
from tests.loopback.people import Person


class Errand(NamedTuple):
    run: Callable  # takes the club
    stage: type = Declare
    durable: bool = False


def _pressing(path, *labels):
    async def run(club):
        person = await SAMPLES[path].by(club)
        return await _press(person, await person.command(path), *labels)

    return run


async def _press(person, call, *labels):
    for label in labels:
        call = await person.click(call.messages[-1], label)
    return call


async def _template(club):
    founder = await with_a_new_gang(club)
    return await _press(founder, await founder.command("gang import"), "Template sheet")


def _undoing(label):
    async def run(club):
        await SAMPLES["fighter edit"].act("fighter edit", club)(0)
        return await _pressing("arbitrator undo", label)(club)

    return run


async def _deleting(club):
    founder = await in_a_new_campaign(club)
    asked = await _press(founder, await founder.command("campaign delete"), "Confirm deletion")
    return await founder.submit(asked, "Sump Bottom")


async def _asking_for_time_away(club):
    return await club.player.submit(await club.player.command("gang away"), "2 weeks")


async def _choosing_a_campaign(club):
    founder = await in_a_new_campaign(club)
    elsewhere = Person(club.discord, founder.name, club.discord.world.add_channel(), manages=True, user=founder.id)
    await elsewhere.command("campaign create", name="Dust Falls")
    return await _press(founder, await founder.command("campaign status", in_dm=True), "Dust Falls")


def _building_a_horror(*labels):
    async def run(club):
        battle = next(each for each in club.game.battles.values() if each.stage is Stage.OPEN)
        call = await club.arbitrator.command("table horror", battle=str(battle.id))
        if any(control.get("label") == "Choose a surprise" for control in controls_of(call.message)):
            peril = catalogue(Horrors).perils[-1].name
            call = await _press(club.arbitrator, call, "Choose a surprise", peril, Breed.XENOS)
        return await _press(club.arbitrator, call, *labels)

    return run


ERRANDS = {
    "the log, Older": Errand(_pressing("campaign log", "Older")),
    "the log, Newer": Errand(_pressing("campaign log", "Older", "Older", "Newer")),
    "the log, Newest": Errand(_pressing("campaign log", "Older", "Newest")),
    "an undo, Further back": Errand(_pressing("arbitrator undo", "Further back")),
    "an undo, Confirm": Errand(_undoing("Confirm undo"), durable=True),
    "an undo, with new dice": Errand(_undoing("Confirm, with new dice"), durable=True),
    "a deletion, Confirm": Errand(_pressing("campaign delete", "Confirm deletion")),
    "a deletion, its form": Errand(_deleting, durable=True),
    "the template sheet": Errand(_template),
    "campaign": Errand(_choosing_a_campaign),
    "submit apart": Errand(_asking_for_time_away, durable=True),
    "keep picks": Errand(_building_a_horror("Skills", "Keep these"), Fight, durable=True),
    "pick none": Errand(_building_a_horror("Weapons", "None"), Fight, durable=True),
}
