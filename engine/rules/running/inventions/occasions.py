"""Inventions acting outside a battle: as a cycle opens, and at a campaign's own moments."""

from engine.model.effects import Subject
from engine.model.gang import Gang
from engine.model.inventions import InventedEvent, InventedResource, Invention, Occasion
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.gangs.influences import house_rules_for, invented_events
from engine.rules.necromunda.tables.effects import apply
from engine.rules.running.inventions.checks import check_joining
from engine.rules.running.inventions.wording import described


def _befall(turn: Turn, gang: Gang, invention: Invention) -> None:
    """Whatever it asks of the gang waits in that gang's own lane."""
    if invention.effects:
        with turn.in_lane(gang_lane(gang.id)):
            apply(turn, gang, invention.effects, Subject(invention.name))


def apply_house_rules(turn: Turn, gang: Gang, occasion: str) -> None:
    for rule in house_rules_for(turn, gang, occasion):
        _befall(turn, gang, rule)


def _reveal_secret_events(turn: Turn) -> None:
    for event in turn.campaign.workshop.secrets.live(InventedEvent):
        if event.runs_in(turn.game.cycle) and not turn.game.inventions.named(event.name):
            try:
                check_joining(turn.game, turn.game.inventions, event)
            except Refusal as refusal:  # an undo has taken away something that it needs
                turn.write_to(None, Card(Kind.OVERRIDE, f"{event.name} cannot begin", [Line(str(refusal))]))
            else:
                turn.take_up(turn.game.inventions.including(event))


def replaces_rolled_event(scene: Scene) -> bool:
    return any(event.instead for event in invented_events(scene))


def strike(turn: Turn, event: InventedEvent) -> None:
    for gang in turn.playing():
        if event.effects and event.touches(gang.id):
            turn.tell(None, "", lead=gang.name)
            _befall(turn, gang, event)


def bring_in_inventions(turn: Turn) -> None:
    """As a cycle opens. Each invented event has a card of its own. House rules and resources go to each gang's news."""
    _reveal_secret_events(turn)
    for event in invented_events(turn):
        with turn.story(Kind.EVENT, f"Cycle {turn.game.cycle}: {event.name}"):
            turn.tell(None, "begins." if event.first_cycle == turn.game.cycle else "goes on.", lead=event.name)
            for line in described(turn, event):
                turn.tell(None, line.text, lead=line.lead)
            strike(turn, event)
    for gang in turn.playing():
        for resource in turn.game.inventions.live(InventedResource):
            _befall(turn, gang, resource)
        apply_house_rules(turn, gang, Occasion.CYCLE)
