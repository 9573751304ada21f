"""A one-off game's lasting injuries. With no roster, the campaign's own rules are applied to a blank fighter."""

from collections.abc import Iterator
from functools import partial

from engine.model import effects as fx
from engine.model.battle import Battle
from engine.model.fighter import Rank
from engine.model.gang import Alignment, Gang
from engine.model.limits import clean_name
from engine.model.questions import Field, Form, Option, PickOne, Question
from engine.model.story import Line
from engine.model.tabletop.tracker import Deed, Mark
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.settlement.capture import captors, escape_modifier
from engine.rules.necromunda.battle.tabletop.taps import AtTable
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.tables.conditions import try_to_escape
from engine.rules.necromunda.tables.effects import apply
from engine.rules.necromunda.tables.injury_reroll import INJURIES
from engine.rules.necromunda.tables.rolling import lead_of, roll_row

_CAPTURE = fx.Condition("captured")
_CONVALESCENCE = "Convalescence."
_NOT_CAPTURED = (_CONVALESCENCE, "Nobody is captured in the Underhells, so they convalesce instead.")


def roll_injury(table: AtTable, mark: Mark) -> None:
    """Add an injury roll and its effects to an Out of Action mark. A capture waits for the game's result."""
    turn, battle = table.turn, table.battle
    gang = Gang(0, battle.sides[mark.side].name, "", Alignment.LAW_ABIDING)
    fighter, told = enlist(gang, mark.names[0], Rank.GANGER, 0), list[Line]()
    with turn.dice_of(battle.dice_scope(table.key("injury ", Deed.OUT))), turn.noting(told):
        roll, row = roll_row(turn, None, INJURIES)
        effects = (effect for effect in row.effects if effect != _CAPTURE)
        apply(turn, gang, effects, fx.Subject(row.name, fighter=fighter.id, injured=True))
    mark.left_behind = _CAPTURE in row.effects and not battle.underhells
    lead, text = _NOT_CAPTURED if _CAPTURE in row.effects and battle.underhells else (lead_of(row), row.text)
    mark.lines += [Line(text, roll.text, lead=lead), *(_unnamed(line, fighter.name) for line in told)]
    if fighter.convalescing and all(line.lead != _CONVALESCENCE for line in mark.lines):
        mark.lines.append(Line("Convalesces."))
    if mark.left_behind:
        mark.lines.append(Line("I roll for their escape when you finish the game."))


def _unnamed(line: Line, name: str) -> Line:
    """The fighter may be given a name later, and has no XP to add to."""
    if line.lead != name:
        return Line(line.text, line.roll, lead=line.lead.removeprefix(f"{name}: "))
    text = f"gains {line.change.after - line.change.before} {line.change.stat}." if line.change else line.text
    return Line(text[0].upper() + text[1:], line.roll)


def _name_of(battle: Battle, casualty: Mark) -> str:
    namings = (mark for mark in battle.tracker.of(Deed.NAMED) if mark.number == casualty.tap)
    return [casualty, *namings][-1].names[0]


def _injury_of(casualty: Mark) -> str:
    return casualty.lines[1].lead.removesuffix(".")


def _casualties(battle: Battle, side: int | None = None) -> list[Mark]:
    """The Malstrain roll no injury."""
    return [mark for mark in battle.tracker.of(Deed.OUT, side=side) if mark.lines[1:]]


def naming_option(table: AtTable) -> list[Option]:
    """A one-off game has no rosters, so its injuries belong to nobody until a player says."""

    def name(casualty: Mark, values: list[str]) -> Iterator[Mark]:
        given = clean_name(values[0], "A fighter's name")
        line = Line(f"is the one who rolled {_injury_of(casualty)} in round {casualty.round}.", lead=given)
        yield Mark(Deed.NAMED, [line], casualty.side, names=[given], number=casualty.tap)

    def choice(casualty: Mark) -> Option:
        form = Form("Name the injured", [Field("The fighter's name", "Vex")], table.tap(name, casualty))
        label = f"{_name_of(table.battle, casualty)}: {_injury_of(casualty)}"
        ask = partial(Question, "Who was it?", entry=form)
        return Option(f"i{casualty.tap}", label, more=ask, detail=f"Round {casualty.round}")

    choices = list(map(choice, _casualties(table.battle)))
    which = partial(Question, "Which injury?", entry=PickOne("injury", choices))
    return [Option("injured", "Name the injured", more=which)] if choices else []


def injuries_to_copy(turn: Turn, battle: Battle, place: int) -> Iterator[Line]:
    """Once the game has its result."""
    for number, casualty in enumerate(_casualties(battle, place)):
        first, *following = casualty.lines[1:]
        if casualty.left_behind:
            with turn.dice_of(battle.dice_scope(f"capture {place} {number}")):
                following[-1:] = [_fate_of_a_captive(turn, battle, place)]
        who = f"{_name_of(battle, casualty)}, in round {casualty.round}"
        text = f"{who}: {_injury_of(casualty)}. {first.text}".strip()
        yield Line(text, first.roll, lead=f"{battle.sides[place].name}:")
        yield from following


def _fate_of_a_captive(turn: Turn, battle: Battle, place: int) -> Line:
    side = battle.sides[place]
    if not (takers := captors(battle, side)):
        return Line("Has nobody to take them captive, and convalesces.")
    roll, escapes = try_to_escape(turn, None, escape_modifier(battle, side))
    taken = f"Is taken captive by {takers[0].name}."
    return Line("Slips away, and convalesces." if escapes else taken, roll.text)
