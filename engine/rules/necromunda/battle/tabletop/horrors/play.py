"""A Horror at the table: its appearance, who moves it, and who hurts it."""

from collections.abc import Iterator
from functools import partial

from engine.model.names import counted, fold, with_capital_article
from engine.model.questions import Option, Question
from engine.model.story import Line
from engine.model.tables import catalogue
from engine.model.tabletop.horrors import Breed, Horror, Horrors
from engine.model.tabletop.tracker import Deed, Mark
from engine.rules.necromunda.battle.supplements.horror_card import has_been_placed, horror_card, known_horror, lurking
from engine.rules.necromunda.battle.tabletop.taps import AtTable, Someone, roll_off
from engine.rules.necromunda.tables.rolling import roll_row

_APPEARANCE = "horror_appearance"


def roll_appearance(table: AtTable) -> Iterator[Mark]:
    """At the start of a round. A surprise that stays away leaves no trace."""
    battle = table.battle
    horror = lurking(battle)
    if horror is None or has_been_placed(battle) or battle.tracker.round < catalogue(Horrors).first_round:
        return
    hidden = known_horror(battle) is None
    roll, row = roll_row(table.turn, None, _APPEARANCE, secret=hidden)
    if row.name:
        yield from appear(horror, f"Roll for Priority first. {row.text}", roll.text)
    elif not hidden:
        yield Mark(Deed.END_PHASE, [Line("No sign of the Horror.", roll.text)])


def appear(horror: Horror, where: str = "Place it over 6″ from every fighter.", roll: str = "") -> Iterator[Mark]:
    yield Mark(Deed.APPEARED, [Line(where, roll, lead=f"{with_capital_article(horror.name)} appears!")])


def horror_options(table: AtTable) -> list[Option]:
    horror = known_horror(table.battle)
    if horror is None or not has_been_placed(table.battle) or table.battle.tracker.has(Deed.KILL):
        return []
    return [Option("beast", "The Horror", more=partial(_at_large, table, horror))]


def _at_large(table: AtTable, horror: Horror) -> Question:
    tracker, places = table.battle.tracker, range(len(table.battle.sides))
    options = [Option(table.key("control"), "Who controls it?", table.tap(_control, table))]
    if horror.breed is Breed.HIVER:
        options.append(Option(table.key("speed"), "Daemonic Speed", table.tap(_speed, table)))
    options += [
        table.who("wound", "Wounded by", places, table.leaf(_wound, table), by_name=True),
        table.who("kill", "Killing wound by", places, table.leaf(_kill, table, True), by_name=True),
        table.who("coup", "Coup de grâce by", places, table.leaf(_kill, table, False), by_name=True),
    ]
    if tracker.of(Deed.APPEARED)[-1].round == tracker.round and not tracker.has(Deed.WOUND):
        away = Mark(Deed.NO_ROOM, [Line("There is no room for the Horror. I roll again next round.")])
        options.append(Option("noroom", "No room to place it", table.tap(lambda: [away])))
    lines = ["It acts at the start of each End phase, before Bottle checks. Every fighter is its enemy."]
    return Question("The Horror", [*lines], options, card=partial(horror_card, horror))


def _control(table: AtTable) -> Iterator[Mark]:
    campaign, battle = table.turn.campaign, table.battle
    players = {*battle.guests, *(campaign.seats.get(gang) for gang in battle.gangs)}
    if any(arbitrator not in players for arbitrator in campaign.arbitrators):
        yield Mark(Deed.TEST, [Line("controls the Horror.", lead="The Arbitrator")])
        return
    names = [side.name for side in battle.sides]
    highest, dice = roll_off(table.turn, names, "horror control")
    yield Mark(Deed.TEST, [*dice, Line("controls the Horror for this activation.", lead=names[highest])])


def _speed(table: AtTable) -> Iterator[Mark]:
    roll = table.turn.roll(None, "D3", "daemonic speed")
    yield Mark(Deed.TEST, [Line(f"{counted(roll.total, 'action')}.", roll.text, lead="Daemonic Speed:")])


def _wound(table: AtTable, someone: Someone) -> Iterator[Mark]:
    """A fighter earns the XP once, however many wounds they cause."""
    earlier = table.battle.tracker.of(Deed.WOUND, side=someone.side)
    first = all(fold(mark.names[0]) != fold(someone.name) for mark in earlier)
    yield someone.mark(Deed.TEST, "wounds the Horror." if first else "wounds the Horror again.")
    if first:
        yield someone.mark(Deed.WOUND)


def _kill(table: AtTable, wounding: bool, someone: Someone) -> Iterator[Mark]:
    if wounding:
        yield from _wound(table, someone)
    yield someone.mark(Deed.KILL, "takes the Horror Out of Action.")
