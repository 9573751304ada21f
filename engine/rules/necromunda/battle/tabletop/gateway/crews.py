"""How many start at the Ash Gate, and how many may."""

from collections.abc import Iterator
from functools import partial

from engine.model.limits import MAX_FIGHTERS
from engine.model.questions import Number, Option, Question
from engine.model.story import Line
from engine.model.tabletop.gateway import Gateway, Variant
from engine.model.tabletop.tracker import Deed, Mark
from engine.rules.necromunda.battle.supplements import gate
from engine.rules.necromunda.battle.tabletop.taps import AtTable


def count_crews(table: AtTable) -> Iterator[Mark]:
    """Fix the starting crews as round 1 begins, so that later roster changes cannot alter how many must escape."""
    for place in gate.runners(table.battle):
        yield Mark(Deed.CREW, side=place, number=gate.starting_crew(table.turn, table.battle, place))


def crew_options(table: AtTable, gateway: Gateway) -> list[Option]:
    """Any player may enter a starting crew's size. Only the Arbitrator may change the crew limit."""

    def asking(key: str, label: str, field: str, deed: Deed, place: int = 0, most: int = MAX_FIGHTERS) -> Option:
        entered = table.tap(lambda size: [Mark(deed, [Line(f"{size}.", lead=f"{field}:")], place, number=size)])
        return Option(key, label, more=partial(Question, label, entry=Number(field, entered, 1, most)))

    options = []
    for place in gate.runners(table.battle):
        side = table.battle.sides[place]
        label = f"Starting crew of {side.name}"
        most = gateway.crew_limit if gate.chooses_its_crew(gateway, side) else MAX_FIGHTERS
        options.append(asking(f"crew{place}", label, label, Deed.CREW, place, most))
    if table.may_rule:
        whose = "attacker" if gateway.variant is Variant.STANDARD else "gang"
        options.append(asking("limit", "Change the crew limit", f"Crew of each {whose}", Deed.LIMIT))
    return options
