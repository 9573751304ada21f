"""Lasting injuries after a battle, with the chance to succumb, to be captured, and to re-roll."""

from engine.model.battle import Battle, Stage
from engine.model.dice import Roll
from engine.model.effects import Subject
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.questions import Option, Question
from engine.rules.kernel.steps import Decision, GangStep
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.details.common import took_part
from engine.rules.necromunda.battle.settlement.capture import captors, escape_modifier
from engine.rules.necromunda.battle.settlement.ledger import on_the_record, rolled_for
from engine.rules.necromunda.battle.sides import battle_at, gang_sides
from engine.rules.necromunda.gangs.fighters import has_died
from engine.rules.necromunda.tables.effects import injure
from engine.rules.necromunda.tables.injury_reroll import (
    DOSE,
    INJURIES,
    PASS_ON,
    can_be_treated,
    keep_or_reroll,
    take_dose,
    tell_of_passing,
    use_reroll,
)
from engine.rules.necromunda.tables.rolling import roll_injury, roll_row

SUCCUMBS_ON = 2


def _subject(turn: Turn, battle: Battle, gang: Gang, fighter: int) -> Subject:
    side = battle.side_of(gang.id)
    enemy = next((captor.gang for captor in captors(battle, side) if captor.gang in turn.game.gangs), 0)
    escape = escape_modifier(battle, side, webbed=fighter in (side.report.webbed or []))
    lost = bool(side.report.left_the_field)
    return Subject(fighter=fighter, enemy=enemy, escape_modifier=escape, gear_lost=lost)


def _suffer(turn: Turn, battle: Battle, gang: Gang, fighter: int, roll: Roll) -> None:
    injure(turn, gang, roll, _subject(turn, battle, gang, fighter))
    if has_died(gang, fighter):
        for _, witness in gang_sides(turn, battle):
            witness.corpses += 1


class SettleCasualty(GangStep, frozen=True):
    battle: int
    fighter: int
    d66: int = 0
    may_succumb: bool = False

    def run(self, turn: Turn, gang: Gang) -> None:
        battle, fighter = battle_at(turn, self.battle, Stage.SETTLING), gang.fighters.get(self.fighter)
        if battle is None or fighter is None:
            return
        with on_the_record(turn, battle, f"casualty {fighter.id}"):
            took_part(turn, battle, gang, [fighter])
            if self.may_succumb:
                chance = turn.roll(gang, "D6", "succumb")
                pulls_through = chance.total > SUCCUMBS_ON
                fate = "pulls through." if pulls_through else "does not get back up."
                turn.tell(gang, fate, chance, lead=fighter.name)
                if pulls_through:
                    return
            roll = roll_injury(turn, gang, fighter, first=Roll(self.d66, text=f"D66 {self.d66}") if self.d66 else None)
            if can_be_treated(turn, gang, fighter, roll):
                turn.then_for(gang, RerollInjury(battle.id, fighter.id, roll))
            else:
                _suffer(turn, battle, gang, fighter.id, roll)


def was_rerolled(battle: Battle, gang: int, fighter: int) -> bool:
    return rolled_for(battle, gang, f"second injury {fighter}")


class RerollInjury(Decision, frozen=True):
    """Re-roll a battle's injury. The choice is recorded on the battle, so that a correction can repeat it."""

    battle: int
    fighter: int
    roll: Roll

    def has_order(self, gang: Gang) -> bool:
        return gang.orders.rerolls

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        battle, fighter = battle_at(turn, self.battle, Stage.SETTLING), gang.fighters.get(self.fighter)
        if battle is None or fighter is None:
            return None

        def keep() -> None:
            with on_the_record(turn, battle, f"injury {fighter.id}"):
                _suffer(turn, battle, gang, fighter.id, self.roll)

        def reroll() -> None:
            with on_the_record(turn, battle, f"second injury {fighter.id}"):
                use_reroll(turn, gang, fighter, self.roll)
                _suffer(turn, battle, gang, fighter.id, roll_row(turn, gang, INJURIES)[0])

        def dose() -> None:
            with on_the_record(turn, battle, f"injury {fighter.id}"):
                take_dose(turn, gang, fighter, self.roll)
            side = battle.side_of(gang.id)
            side.dosed = sorted({*side.dosed, fighter.id})

        def pass_on(other: Fighter) -> None:
            with on_the_record(turn, battle, f"injury {fighter.id}"):
                tell_of_passing(turn, gang, fighter, other)
                _suffer(turn, battle, gang, other.id, self.roll)
            battle.side_of(gang.id).passed_on[fighter.id] = other.id

        return keep_or_reroll(turn, gang, fighter, self.roll, keep, reroll, dose, pass_on)

    def as_before(self, original: Battle, gang: int, question: Question) -> Option:
        """The answer that was given when the battle was first settled, if it can be given again."""
        side, options = original.side_of(gang), {option.key: option for option in question.options}
        if (passing := options.get(PASS_ON)) and passing.more:
            for stand_in in passing.more().every_option():
                if stand_in.key == str(side.passed_on.get(self.fighter)):
                    return stand_in
        wanted = DOSE if self.fighter in side.dosed else "reroll" if was_rerolled(original, gang, self.fighter) else ""
        return options.get(wanted, options["keep"])
