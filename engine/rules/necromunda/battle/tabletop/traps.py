"""Turning over a trap marker. Each goes once, and the rest keep their secret."""

from collections.abc import Iterator
from functools import partial

from engine.model.gang import Gang
from engine.model.names import with_article
from engine.model.questions import Option, PickOne, Question, confirm
from engine.model.story import Line
from engine.model.tabletop.tracker import Deed, Mark
from engine.rules.necromunda.battle.card import TRAP_MARKERS
from engine.rules.necromunda.battle.sides import gang_sides
from engine.rules.necromunda.battle.tabletop.taps import AtTable
from engine.rules.necromunda.tables.rolling import roll_row

TRAPS = "traps"


def trap_options(table: AtTable) -> list[Option]:
    turn, battle = table.turn, table.battle
    fortifier = next((gang for _, gang in gang_sides(turn, battle) if battle.id in gang.secrets.traps), None)
    if fortifier is None:
        return []
    turned = battle.tracker.of(Deed.TRAP)
    options = []
    if left := [marker for marker in range(1, TRAP_MARKERS + 1) if all(mark.number != marker for mark in turned)]:
        options.append(Option("trap", "Trap marker", more=partial(_which, table, fortifier, left)))
    frag = turn.tables[TRAPS].rows[0]
    theirs = turn.is_arbitrator or turn.sees_secrets_of(fortifier)
    latest = battle.tracker.of(Deed.TRAP, Deed.FRAG, Deed.ROUND)[-1:]
    if theirs and latest and latest[0].names not in ([], [frag.name]):
        line = Line(frag.text, lead=f"Marker {latest[0].number} is {with_article(frag.name)} instead.")
        options.append(Option(f"frag{latest[0].number}", "Make it Frag", table.tap(lambda: [Mark(Deed.FRAG, [line])])))
    return options


def _which(table: AtTable, fortifier: Gang, markers: list[int]) -> Question:
    def choice(marker: int) -> Option:
        spring = table.tap(_spring, table, fortifier, marker, dice=f"trap {marker}")
        ask = partial(confirm, f"Turn over marker {marker}?", ["Everyone will see whether it is real."], spring)
        return Option(f"m{marker}", f"Marker {marker}", more=ask)

    return Question("Which marker has someone come within 3″ of?", entry=PickOne("marker", list(map(choice, markers))))


def _spring(table: AtTable, fortifier: Gang, marker: int) -> Iterator[Mark]:
    if marker not in fortifier.secrets.traps[table.battle.id]:
        yield Mark(Deed.TRAP, [Line("Take it off the table.", lead=f"Marker {marker} is a decoy.")], number=marker)
        return
    roll, row = roll_row(table.turn, None, TRAPS)
    line = Line(row.text, roll.text, lead=f"Marker {marker} is {with_article(row.name)}.")
    yield Mark(Deed.TRAP, [line], names=[row.name], number=marker)
