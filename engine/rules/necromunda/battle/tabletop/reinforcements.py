"""A scenario's reinforcements, dealt in the End phase to a side whose crew is revealed."""

from collections.abc import Iterator

from engine.model.crew import Crew
from engine.model.crew_rules import THE_ROUND, Reinforcements
from engine.model.gang import Gang
from engine.model.questions import Option
from engine.model.story import Line
from engine.model.tabletop.tracker import Deed, Mark
from engine.rules.necromunda.battle.crews.dealing import reserves
from engine.rules.necromunda.battle.crews.rules import crew_rule
from engine.rules.necromunda.battle.crews.secrecy import arrived
from engine.rules.necromunda.battle.tabletop.taps import AtTable
from engine.rules.necromunda.gangs.fielding import with_their_beasts

_ENEMY_PLACES = 2  # or less, on a D6


def _expected(table: AtTable) -> Iterator[tuple[int, Gang, Crew, Reinforcements]]:
    for place, side in enumerate(table.battle.sides):
        gang, rule = table.turn.game.gangs.get(side.gang), crew_rule(table.turn, table.battle, side).reinforcements
        if gang and side.crew and rule:
            yield place, gang, side.crew, rule


def alarm_options(table: AtTable) -> list[Option]:
    if table.battle.tracker.has(Deed.ALARM) or not any(rule.after_alarm for *_, rule in _expected(table)):
        return []
    raised = Mark(Deed.ALARM, [Line("Reinforcements come from this End phase on.", lead="The alarm is raised.")])
    return [Option("alarm", "Alarm raised", table.tap(lambda: [raised]))]


def deal_reinforcements(table: AtTable) -> Iterator[Mark]:
    tracker = table.battle.tracker
    for place, gang, crew, rule in _expected(table):
        silent = rule.after_alarm and not tracker.has(Deed.ALARM)
        if tracker.round >= rule.from_round and not silent and not tracker.has(Deed.GONE, side=place):
            yield from _deal(table, place, gang, crew, rule)


def _deal(table: AtTable, place: int, gang: Gang, crew: Crew, rule: Reinforcements) -> Iterator[Mark]:
    turn, battle = table.turn, table.battle
    here = arrived(battle, battle.sides[place])
    deck = [fighter for fighter in reserves(gang, crew) if fighter.id not in here]
    if gang.fighters and not deck:
        return
    roll = turn.roll(gang, battle.tracker.round if rule.count == THE_ROUND else rule.count, "reinforcements")
    dealt = turn.draw(gang, deck, roll.total, "reinforcement")
    count = len(dealt) if gang.fighters else roll.total
    dice = roll.text if roll.faces else ""
    yield Mark(Deed.END_PHASE, [Line(f"{count} for {gang.name}.", dice, lead="Reinforcements:")], place)
    for fighter in dealt:
        line = Line("arrives.", lead=fighter.name)
        if not rule.placed_freely:
            placing = turn.roll(gang, "D6", "placing")
            text = "arrives, and the enemy places them." if placing.total <= _ENEMY_PLACES else "arrives."
            line = Line(text, placing.text, lead=fighter.name)
        for each in with_their_beasts(gang, [fighter]):
            said = line if each is fighter else Line(f"comes with {fighter.name}.", lead=each.name)
            yield Mark(Deed.ARRIVED, [said], place, each.id)
