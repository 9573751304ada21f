"""“Next round”: the End phase of one round, then the start of the next."""

from collections.abc import Iterator
from functools import partial

from engine.model.questions import Option, Question, Tone
from engine.model.story import Line
from engine.model.tabletop.tracker import Deed, Mark
from engine.rules.necromunda.battle.sides import event_over, gang_sides
from engine.rules.necromunda.battle.supplements import gate
from engine.rules.necromunda.battle.tabletop.gateway.crews import count_crews
from engine.rules.necromunda.battle.tabletop.gateway.play import arrivals, end, end_phase
from engine.rules.necromunda.battle.tabletop.horrors.play import roll_appearance
from engine.rules.necromunda.battle.tabletop.reinforcements import deal_reinforcements
from engine.rules.necromunda.battle.tabletop.taps import AtTable
from engine.rules.necromunda.battle.tabletop.underhells.force import awaits_deployment
from engine.rules.necromunda.battle.tabletop.underhells.play import reinforce
from engine.rules.necromunda.gangs.influences import own_influences
from engine.rules.necromunda.tables.rolling import roll_row


def next_round_option(table: AtTable) -> Option:
    battle, round = table.battle, table.battle.tracker.round
    option = Option(f"next{round}", "Next round" if round else "Start round 1", tone=Tone.MAIN)
    onward = partial(table.tap, dice=f"round {round}")
    if not all(gate.starting_crew(table.turn, battle, place) for place in gate.runners(battle)):
        option.barred = "Enter the defender's starting crew first."
    elif awaits_deployment(battle):
        option.barred = "Deploy the Malstrain first."
    elif round and battle.gateway and (why := gate.why_it_ends(battle)):
        option.do = table.tap(end, table, why)
    elif round and gate.unopposed(battle):
        ways = [
            Option("on", "Play on to the gate", onward(_play_on, table), tone=Tone.MAIN),
            Option("end", "End it here", table.tap(end, table, "Only one gang is left on the table.")),
        ]
        lines = ["As written the battle ends now, and only those already through the gate count."]
        option.more = partial(Question, "The attackers are gone", [*lines], ways)
    else:
        option.do = onward(_turn_the_round, table)
    return option


def _play_on(table: AtTable) -> Iterator[Mark]:
    yield Mark(Deed.PLAY_ON)
    yield from _turn_the_round(table)


def _turn_the_round(table: AtTable) -> Iterator[Mark]:
    battle = table.battle
    if battle.tracker.round:
        yield from _once_a_round_dice(table)
        yield from deal_reinforcements(table)
        if battle.gateway:
            yield from end_phase(table)
        if battle.underhells:
            yield from reinforce(table, battle.underhells)
    else:
        yield from count_crews(table)
    yield Mark(Deed.ROUND, arrivals(table, battle.gateway) if battle.gateway else [])
    yield from roll_appearance(table)


def _once_a_round_dice(table: AtTable) -> Iterator[Mark]:
    turn, battle = table.turn, table.battle
    owned = (source for _, gang in gang_sides(turn, battle) for source in own_influences(turn, gang))
    for source in filter(None, (event_over(turn, battle), *owned)):
        if source.each_round:
            roll, row = roll_row(turn, None, source.each_round)
            yield Mark(Deed.END_PHASE, [Line(row.text, roll.text, lead=f"{source.name}: {row.name or 'nothing'}.")])
