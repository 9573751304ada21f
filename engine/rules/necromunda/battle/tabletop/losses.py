"""Fighters who leave the table the hard way."""

from collections.abc import Iterator

from engine.model.questions import Option
from engine.model.tabletop.tracker import Deed, Mark
from engine.model.tabletop.underhells import SCUM
from engine.rules.necromunda.battle.supplements.gate import chooses_its_crew
from engine.rules.necromunda.battle.supplements.underhells_briefing import is_malstrain
from engine.rules.necromunda.battle.tabletop.one_off.injuries import roll_injury
from engine.rules.necromunda.battle.tabletop.taps import AtTable, Someone


def out_of_action(table: AtTable, someone: Someone) -> Iterator[Mark]:
    """A campaign rolls the injury with the report. A one-off game has no books, so it rolls it now."""
    if is_malstrain(table.battle, someone.side):
        returns = ", and returns this End phase" if someone.name == SCUM else ""
        yield someone.mark(Deed.OUT, f"is Out Cold{returns}.")
        return
    mark = someone.mark(Deed.OUT, "is Out of Action.")
    if table.turn.campaign.one_off:
        roll_injury(table, mark)
    yield mark
    if _wiped_out(table, someone.side):
        yield Someone(someone.side, table.battle.sides[someone.side].name).mark(Deed.GONE, "has nobody left.")


def _wiped_out(table: AtTable, place: int) -> bool:
    """At the Ash Gate, a chosen crew is gone once it has lost as many as it may field, or everyone on its roster."""
    battle = table.battle
    side, gateway = battle.sides[place], battle.gateway
    if gateway is None or side.starting_crew or battle.tracker.has(Deed.GONE, side=place):
        return False
    if not chooses_its_crew(gateway, side):
        return False
    losses = battle.tracker.of(Deed.OUT, side=place)
    return len(losses) >= gateway.crew_limit or (any(mark.fighter for mark in losses) and not table.roster(place))


def loss_option(table: AtTable) -> Option:
    places = range(len(table.battle.sides))
    return table.who("out", "Out of Action", places, table.leaf(out_of_action, table), Deed.OUT)
