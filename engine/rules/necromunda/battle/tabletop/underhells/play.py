"""The Underhells, round by round: reinforcements, crystals, and the tests that the dark demands."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from engine.model.names import listed
from engine.model.questions import Number, Option, PickSome, Question
from engine.model.story import Line
from engine.model.tabletop.tracker import Deed, Mark
from engine.model.tabletop.underhells import SCUM, Underhells
from engine.rules.necromunda.battle.settlement.casualties import SUCCUMBS_ON
from engine.rules.necromunda.battle.supplements.underhells_briefing import HUNTERS, MALSTRAIN, deck
from engine.rules.necromunda.battle.supplements.wording import passes_with
from engine.rules.necromunda.battle.tabletop.losses import out_of_action
from engine.rules.necromunda.battle.tabletop.taps import AtTable, Someone

_INITIATIVES = {value: f"{value}+" for value in range(2, 7)}
_MOST_FLEEING = 20
_BEST_MIND = 3  # no Cool or Intelligence is better than 3+


def reinforce(table: AtTable, underhells: Underhells) -> Iterator[Mark]:
    """At the end of the End phase. Brood Scum return on top of the scenario's number."""
    turn, tracker = table.turn, table.battle.tracker
    lost = tracker.of(Deed.OUT, side=MALSTRAIN)
    returning = sum(mark.round == tracker.round and mark.names == [SCUM] for mark in lost)
    lines, drawn = list[Line](), list[str]()
    lead = f"Reinforcements, end of round {tracker.round}:"
    if cards := deck(table.battle, underhells):
        roll = turn.roll(None, underhells.reinforcements, "reinforcements")
        drawn = turn.draw(None, cards, roll.total, "reinforcement deck")
        arriving = listed(
            f"{count}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{name}" for name, count in Counter(drawn).items()
        )
        lines.append(Line(f"{arriving}.", roll.text, lead=lead))
    elif underhells.points:
        lines.append(Line("the deck is empty.", lead=lead))
    if returning:
        lines.append(Line(f"{returning} × {SCUM}.", lead="Back for more:"))
    yield Mark(Deed.REINFORCED, lines, MALSTRAIN, names=drawn)


def hunt_options(table: AtTable) -> list[Option]:
    """The options for the hunt's frequent events."""
    crystal = Mark(Deed.HARVEST, [Line("A Data Crystal is harvested.")], HUNTERS)
    scum = table.tap(out_of_action, table, Someone(MALSTRAIN, SCUM))
    return [
        Option(table.key("harvest", Deed.HARVEST), "Harvest", table.tap(lambda: [crystal])),
        Option(table.key("scum", Deed.OUT), "Brood Scum down", scum),
        Option(table.key("terror"), "Terror test", table.tap(_terror, table)),
    ]


def hunt_tests(table: AtTable) -> list[Option]:
    falling = table.leaf_by_stat("I", "Their Initiative?", _INITIATIVES, partial(_teeter, table))
    return [
        table.who("hole", "Collapsed section", (HUNTERS, MALSTRAIN), falling),
        Option("flee", "Flee the battlefield", more=partial(_who_flees, table)),
        table.who("succumb", "Fled while Seriously Injured", (HUNTERS,), table.leaf(_succumb, table), fled=True),
    ]


def _terror(table: AtTable) -> Iterator[Mark]:
    roll = table.turn.roll(None, "2D6", "terror")
    holds = f"{passes_with('Cool', roll.total)} holds. Anyone else is" if roll.total >= _BEST_MIND else "they are"
    text = f"{holds} Broken, and runs to the closest friend."
    yield Mark(Deed.TEST, [Line(text, roll.text, lead="Terror in the Dark:")])


def _teeter(table: AtTable, someone: Someone, initiative: int) -> Iterator[Mark]:
    roll = table.turn.roll(None, "D6", "collapsed section")
    if roll.total >= initiative:
        yield someone.mark(Deed.TEST, "stops at the edge, Pinned.", roll.text)
    else:
        yield someone.mark(Deed.TEST, "falls into the depths.", roll.text)
        yield from out_of_action(table, someone)


def _who_flees(table: AtTable) -> Question:
    roster = {str(someone.fighter): someone for someone in table.roster(HUNTERS)}
    lines = ["Everyone tests but the Spyrer and those who are Engaged. Whoever fails can try again next round."]
    if not roster:
        flee = table.tap(lambda count: _flee(table, [Someone(HUNTERS, f"Fighter {n + 1}") for n in range(count)]))
        return Question("How many test?", [*lines], entry=Number("Fighters who test", flee, 1, _MOST_FLEEING))
    flee = table.tap(lambda keys: _flee(table, [roster[key] for key in keys]))
    choices = [Option(key, someone.name) for key, someone in roster.items()]
    return Question("Who tests?", [*lines], entry=PickSome("fighter", choices, flee, most=_MOST_FLEEING))


def _flee(table: AtTable, fleeing: list[Someone]) -> Iterator[Mark]:
    for someone in fleeing:
        roll, intelligence = table.turn.roll(None, "2D6", "flee"), table.stat(someone, "Int")
        if roll.total < (intelligence or _BEST_MIND):
            text = "cannot find the way out."
        else:
            text = "gets away." if intelligence else f"gets away with {passes_with('Intelligence', roll.total)}."
        yield someone.mark(Deed.TEST, text, roll.text)
        if roll.total >= intelligence > 0:
            yield someone.mark(Deed.FLED)


def _succumb(table: AtTable, someone: Someone) -> Iterator[Mark]:
    roll = table.turn.roll(None, "D6", "succumb")
    yield someone.mark(Deed.TEST, "pulls through." if roll.total > SUCCUMBS_ON else "succumbs.", roll.text)
    if roll.total <= SUCCUMBS_ON:
        yield from out_of_action(table, someone)
