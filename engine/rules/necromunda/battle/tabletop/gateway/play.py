"""Gateway to Hell, round by round: the wind, escapes, and the end."""

from collections.abc import Iterator
from functools import partial

from engine.model.names import listed
from engine.model.questions import Option, Question
from engine.model.story import Line
from engine.model.tables import catalogue
from engine.model.tabletop.gateway import Gateway, GatewayRules, Variant
from engine.model.tabletop.tracker import Deed, Mark
from engine.rules.necromunda.battle.supplements import gate
from engine.rules.necromunda.battle.supplements.wording import passes_with
from engine.rules.necromunda.battle.tabletop.taps import AtTable, Someone

_STRENGTHS = {strength: str(strength) for strength in range(1, 8)}


def end_phase(table: AtTable) -> Iterator[Mark]:
    battle, round = table.battle, table.battle.tracker.round
    was_open, is_open = gate.gate_is_open(battle, round), gate.gate_is_open(battle, round + 1)
    lines = []
    if was_open != is_open:
        lines.append(Line("", lead="The gate begins to open." if is_open else "The gate grinds shut."))
    if gate.wind_blows(battle, round):
        lines.append(Line(catalogue(GatewayRules).wind, lead=f"Wind, end of round {round}:"))
    yield Mark(Deed.END_PHASE, lines)


def arrivals(table: AtTable, gateway: Gateway) -> list[Line]:
    """The briefing on who arrives as the coming round starts."""
    text = catalogue(GatewayRules).briefings[gateway.variant].each_round
    shut_out = gateway.variant is Variant.REVERSE and not gate.gate_is_open(
        table.battle, table.battle.tracker.round + 1
    )
    return [Line(text)] if text and not shut_out else []


def end(table: AtTable, why: str) -> Iterator[Mark]:
    winners = listed(table.battle.sides[place].name for place in gate.victors(table.battle))
    yield Mark(Deed.ENDED, [Line(why, lead="The battle is over."), Line("", lead=f"Won by {winners}.")])


def gate_options(table: AtTable) -> list[Option]:
    """The options for the Ash Gate's frequent rolls."""
    battle, round = table.battle, table.battle.tracker.round
    options = []
    if (places := _still_running(table)) and gate.gate_is_open(battle, round):
        leaf = table.leaf_by_stat("S", "Their Strength?", _STRENGTHS, partial(_try_the_gate, table))
        options.append(table.who("run", "Escape roll", places, leaf))
    if gate.wind_blows(battle, round) or (round > 1 and gate.wind_blows(battle, round - 1)):
        options.append(Option(table.key("wind"), "Wind check", table.tap(_wind, table)))
    return options


def gate_records(table: AtTable) -> list[Option]:
    """The options that record something without a roll."""
    battle, options = table.battle, list[Option]()
    if places := _still_running(table):
        if gate.gate_is_open(battle, battle.tracker.round):
            through = table.leaf(lambda someone: [someone.mark(Deed.ESCAPED, "is through the gate.")])
            options.append(table.who("esc", "Escaped on our own dice", places, through, Deed.ESCAPED))
        fled = table.leaf(lambda someone: [someone.mark(Deed.FLED, "flees, which is no escape.")])
        options.append(table.who("fled", "Fled the table", places, fled, Deed.FLED))
    sides = [
        Option(f"s{place}", side.name, table.tap(_gone, Someone(place, side.name)))
        for place, side in enumerate(battle.sides)
        if not battle.tracker.has(Deed.GONE, side=place)
    ]
    gone = partial(Question, "Which side has nobody left on the table?", options=sides)
    return [*options, Option("gone", "A side is wiped out or gone", more=gone)] if sides else options


def _gone(side: Someone) -> Iterator[Mark]:
    yield side.mark(Deed.GONE, "has nobody left on the table.")


def _still_running(table: AtTable) -> list[int]:
    return [place for place in gate.runners(table.battle) if gate.on_table(table.battle, place)]


def _try_the_gate(table: AtTable, someone: Someone, strength: int) -> Iterator[Mark]:
    roll = table.turn.roll(None, "2D6", "gate escape", -strength)
    if roll.total <= table.battle.tracker.round:
        yield someone.mark(Deed.TEST, "is through the gate.", roll.text)
        yield someone.mark(Deed.ESCAPED)
    else:
        thrown = table.turn.roll(None, "D6", "thrown back").total
        yield someone.mark(Deed.TEST, f"{catalogue(GatewayRules).repelled} {thrown}″ back.", roll.text)


def _wind(table: AtTable) -> Iterator[Mark]:
    """All three dice at once, so that a check is one tap whoever takes it."""
    strength, blown, footing = (table.turn.roll(None, "D6", f"wind {die}") for die in ("strength", "move", "footing"))
    text = "they stand firm."
    if strength.total > 1:
        pinned = f" unless they have {passes_with('Initiative', footing.total)}" if footing.total > 1 else ""
        text = (
            f"Strength {strength.total} or more stands firm. Anyone else is blown {blown.total}″, and Pinned{pinned}."
        )
    yield Mark(Deed.TEST, [Line(text, f"{strength.text}, {blown.text}, {footing.text}", lead="Wind check:")])
