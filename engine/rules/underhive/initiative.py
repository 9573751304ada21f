"""The Initiative Phase: Heat is billed, the event drawn, and the order of actions rolled."""

from itertools import groupby

from msgspec.structs import replace

from engine.model.bends import Bend
from engine.model.brief import happenings
from engine.model.dice import Roll
from engine.model.gang import Gang
from engine.model.story import Change, Kind, Line, Lines, Link, Section
from engine.rules.kernel.steps import MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.flavour import gang_flavour
from engine.rules.necromunda.gangs.influences import bender
from engine.rules.underhive.events import draw_event
from engine.rules.underhive.heat import HEAT, SAFE_HEAT, bill_heat

_NO_EVENT = Line("No Random Event this cycle.")


def initiative_phase(turn: Turn) -> None:
    game = turn.game
    turn.topic = Kind.EVENT
    bills = [line for gang in turn.playing() if (line := _bill(turn, gang))]
    with turn.story(Kind.EVENT, f"Cycle {game.cycle} begins") as card:
        draw_event(turn)
        if game.event:
            card.title = f"Cycle {game.cycle}: {game.event}"
        card.sections += [Section("Heat", bills), Section("Initiative", [])]
        roll_initiative(turn)
        card.details = replace(card, sections=[section for section in card.sections if section.lines])
        card.lines, card.sections = _opening(turn, card.lines), []
        card.add("Initiative", [_order(turn)])
        card.add("Heat", _heat(bills))
        card.links = [Link("My move"), Link("Vote on events", MenuRole.EVENT_VOTE.ref())]


def _opening(turn: Turn, told: list[Line]) -> list[Line]:
    """The event with its roll, and what it did. The vote, which is told first, is left to the details."""
    first = turn.game.gangs[turn.game.order[0]] if turn.game.order else None
    colour = [gang_flavour(turn, "event" if turn.game.event else "calm", first)] if first else []
    if not turn.game.event:
        return [*colour, _NO_EVENT]
    return [replace(told[1], lead=""), *colour, *happenings(told[2:], entries=True)]  # the title has its name


def _order(turn: Turn) -> str:
    gangs = turn.game.gangs
    return " · ".join(f"{place}\N{NBSP}{gangs[id].name}" for place, id in enumerate(turn.game.order, 1))


def _heat(bills: list[Line]) -> Lines:
    calm = " · ".join(f"{bill.lead}\N{NBSP}{bill.change.after}" for bill in bills if bill.change and not bill.text)
    return [*(bill for bill in bills if bill.text), calm]


def _bill(turn: Turn, gang: Gang) -> Line | None:
    before = gang.heat
    bill_heat(turn, gang)
    if gang.heat == before:
        return None
    warning = "faces a raid unless it lies low." if gang.heat > SAFE_HEAT else ""
    return Line(warning, change=Change(HEAT, before, gang.heat), lead=gang.name)


def roll_initiative(turn: Turn) -> None:
    rolls: dict[int, list[str]] = {gang.id: [] for gang in turn.playing()}
    slowed = {gang.id: source.name for gang in turn.playing() if (source := bender(turn, gang, Bend.ACTS_LAST))}
    order = _roll_off(turn, [gang for gang in turn.playing() if gang.id not in slowed], rolls)
    slow = [gang for gang in turn.playing() if gang.id in slowed]
    order += _roll_off(turn, slow, rolls) if len(slow) > 1 else slow
    turn.game.order = [gang.id for gang in order]
    for place, gang in enumerate(order, 1):
        last = f"goes last, being {slowed[gang.id]}." if gang.id in slowed else ""
        turn.tell(gang, last, Roll(0, text=", then ".join(rolls[gang.id])), lead=f"{place}. {gang.name}", news=False)


def _roll_off(turn: Turn, gangs: list[Gang], rolls: dict[int, list[str]]) -> list[Gang]:
    """Highest first. Only those who tie roll again, and only to order themselves."""
    totals = {}
    for gang in gangs:
        roll = turn.roll(gang, "2D6", "initiative")
        totals[gang.id] = roll.total
        rolls[gang.id].append(roll.text)
    order = []
    for _, group in groupby(sorted(gangs, key=lambda gang: -totals[gang.id]), key=lambda gang: totals[gang.id]):
        tied = list(group)
        order += _roll_off(turn, tied, rolls) if len(tied) > 1 else tied
    return order
