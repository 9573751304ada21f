"""Settling a report in a copy of the campaign that is put back to how the battle found it."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from engine.model.battle import Applied, Battle, Stage
from engine.model.bends import Bend
from engine.model.copying import copied
from engine.model.correction import Correction
from engine.model.dice import D66, Dice, KeyedDice, Label, Roll, parse
from engine.model.fighter import Fighter
from engine.model.flow import Flow
from engine.model.game import Game, Phase
from engine.model.gang import Gang, Person
from engine.model.inventions import Inventions
from engine.model.settlement import Circumstances, Footing
from engine.model.story import Change, Line, RollRecord
from engine.model.tables import Influence
from engine.rules.kernel.lanes import answering, ask, holding_decisions, run_lanes, running, take_default
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import rule_of
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.house_rules import as_it_was
from engine.rules.necromunda.battle.settlement.casualties import RerollInjury
from engine.rules.necromunda.battle.settlement.ledger import AS_ON_THE_GANG, circumstances_now, tables_then
from engine.rules.necromunda.battle.settlement.settling import queue_settlement
from engine.rules.necromunda.battle.sides import gang_sides
from engine.rules.necromunda.gangs.books import item_named, stash
from engine.rules.necromunda.gangs.holdings import held_reputation
from engine.rules.necromunda.tables.injury_reroll import INJURY_REMEDY

_PARTICIPATION_DIE = re.compile(r" participation \d+ (\d+) D(\d+)$")


@dataclass
class NewDice:
    """The rolls that a replay made for the first time, and the lines that show them."""

    rolls: list[RollRecord] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


class _Counting:
    """A turn asks its dice only for the faces that it does not know already."""

    def __init__(self, dice: Dice) -> None:
        self._dice, self.thrown = dice, 0

    def face(self, label: Label, sides: int) -> int:
        self.thrown += 1
        return self._dice.face(label, sides)


class Rehearsal(Turn):
    """A turn on a copy of the campaign that has only this much of its game, since copying is most of the cost.

    If it has stand-in dice, so has any rehearsal within it.
    """

    def __init__(self, scene: Scene, game: Game, stand_in: Dice | None = None) -> None:
        campaign = copied(replace(scene.campaign, game=replace(game, flow=Flow(), table_dice=[])))
        self.stand_in: Dice | None = scene.stand_in if isinstance(scene, Rehearsal) else stand_in
        self._counting = _Counting(self.stand_in or KeyedDice(campaign.dice_key))
        self.new_dice, self._unshown = NewDice(), list[tuple[Gang | None, Roll]]()
        super().__init__(campaign, scene.actor, scene.now, self._counting)

    def roll(
        self, gang: Gang | None, dice: str | int, purpose: str, modifier: int = 0, *, secret: bool = False
    ) -> Roll:
        before = self._counting.thrown
        roll = super().roll(gang, dice, purpose, modifier, secret=secret)
        if self._counting.thrown > before:
            self.new_dice.rolls.append(self.outcome.rolls[-1])
            self._unshown.append((gang, roll))
        return roll

    def tell(
        self,
        gang: Gang | None,
        text: str,
        roll: Roll | None = None,
        *,
        change: Change | None = None,
        lead: str = "",
        secret: bool = False,
        headline: bool = False,
        news: bool = True,
    ) -> Line:
        line = super().tell(gang, text, roll, change=change, lead=lead, secret=secret, headline=headline, news=news)
        if roll and (gang, roll) in self._unshown:
            self._unshown.remove((gang, roll))
            self.new_dice.lines.append(line)
        return line


def circumstances_of(scene: Scene, battle: Battle) -> Circumstances:
    """A copy of the battle's circumstances, with each fighter that its report changed as they were beforehand."""
    then = copied(battle.circumstances) if battle.circumstances else _inferred(scene, battle)
    for gang, footing in then.gangs.items():
        changes = battle.applied.get(gang, Applied()).fighters
        footing.fighters = {each.before.id: copied(each.before) for each in reversed(changes)} | footing.fighters
    return then


def _inferred(scene: Scene, battle: Battle) -> Circumstances:
    """Infer the circumstances of a 0.1.0 or 0.2.0 battle: today's, except where its ledger or dice show otherwise."""
    then = circumstances_now(scene, battle)
    then.first_titles, then.inventions = battle.settled_in or battle.cycle, Inventions()
    thrown = [(int(found[1]), int(found[2])) for die in battle.faces if (found := _PARTICIPATION_DIE.search(die))]
    today = [(term.number, term.sides) for term in parse(then.settings.participation_xp) if term.sides]
    if thrown and max(thrown) not in today:
        then.settings.participation_xp = "{}D{}".format(*max(thrown))
    if (stake := scene.game.territories.get(battle.territory)) and battle.sides[1].gang in then.gangs:
        for footing in then.gangs.values():
            footing.territories = [each for each in footing.territories if each.id != stake.id]
        then.gangs[battle.sides[1].gang].territories.append(replace(stake, holder=battle.sides[1].gang))
    for _, gang in gang_sides(scene, battle):
        footing, applied = then.gangs[gang.id], battle.applied.get(gang.id, Applied())
        if gang.id in battle.applied:
            footing.credits = applied.had_credits
            footing.earned_reputation = applied.had_reputation - held_reputation(scene, gang, footing.territories)
        footing.fought_against = [rival for rival in footing.fought_against if rival not in applied.first_met]
        footing.people += (Person(name, battle.cycle) for name in applied.people_lost)
        footing.bends |= {name: {Bend.RISKS_LIFE: 1} for name in applied.people_lost}
        footing.fortification, footing.inspired, footing.used = applied.fortification, applied.inspired, []
        footing.used += applied.had_used
        if INJURY_REMEDY in applied.used:
            footing.bends["its remedy"] = {Bend.INJURY_REROLL: D66}
    return then


def wound_back(scene: Scene, battle: Battle, correction: Correction | None = None) -> Rehearsal:
    """The battle's gangs as it found them. Other gangs have only their names."""
    then = circumstances_of(scene, battle)
    gangs = {
        id: gang if id in battle.gangs else Gang(id, gang.name, gang.type, gang.alignment)
        for id, gang in scene.game.gangs.items()
    }
    corrections = {battle.id: correction} if correction else {}
    past = Rehearsal(scene, replace(scene.game, gangs=gangs, battles={}, corrections=corrections, territories={}))
    game = past.game
    game.settings, game.tables = then.settings, tables_then(past, then)
    past.take_up(as_it_was(game.inventions, then.inventions))
    past.past_influences = {
        gang: [Influence(name=name, bends=bends) for name, bends in footing.bends.items()]
        for gang, footing in then.gangs.items()
    }
    game.cycle, game.event = battle.settled_in or battle.cycle, battle.event
    game.phase = Phase.DOWNTIME if battle.in_wrap_up else Phase.ACTIONS
    game.gone_ahead = battle.gone_ahead
    game.territories = {each.id: each for footing in then.gangs.values() for each in footing.territories}
    if then.unclaimed:
        game.territories[then.unclaimed.id] = then.unclaimed
    for _, gang in gang_sides(past, battle):
        if footing := then.gangs.get(gang.id):
            _wind_back(battle, gang, footing)
        for name, count in battle.applied.get(gang.id, Applied()).stash.items():
            if count < 0:  # what the battle used up must be there to use again
                stash(gang, item_named(past, name, -count))
    return past


def _wind_back(battle: Battle, gang: Gang, footing: Footing) -> None:
    for name in AS_ON_THE_GANG:
        setattr(gang, name, getattr(footing, name))
    for fighter in gang.fighters.values():
        _as_fit(fighter, captive=gang.id == battle.sides[0].gang and fighter.id in battle.captives)
    gang.fighters = dict(sorted((gang.fighters | footing.fighters).items()))


def _as_fit(fighter: Fighter, *, captive: bool) -> None:
    fighter.recovery_until, fighter.critical, fighter.missing, fighter.convalescing = 0, False, False, False
    if not captive:
        fighter.captivity = None


def replay(scene: Scene, original: Battle, draft: Battle) -> tuple[Battle, NewDice]:
    """The draft as it would have been settled in the original's place. Dice that it has rolled fall the same."""
    battle = copied(draft)
    battle.applied, battle.aftermath, battle.taken_from, battle.claimed_by = {}, [], 0, 0
    battle.circumstances = circumstances_of(scene, original)
    if battle.result is None:
        battle.stage = Stage.VOID
        return battle, NewDice()
    past = wound_back(scene, original)
    battle.stage, past.game.battles[battle.id] = Stage.SETTLING, battle
    with running(past, ""):
        queue_settlement(past, battle)
    run_lanes(past)
    while waiting := holding_decisions(past):
        decision, question = waiting[0], ask(past, waiting[0].pending)
        if question and isinstance(choice := rule_of(decision.pending), RerollInjury):
            act = choice.as_before(original, decision.pending.gang, question).do
            with answering(past, decision):
                assert act
                act()
        else:
            take_default(past, decision)
        run_lanes(past)
    return battle, past.new_dice
