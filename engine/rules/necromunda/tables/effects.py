"""The one interpreter of what tables say: loot, favours, boons, injuries and events all come through here."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from engine.model import effects as fx
from engine.model.dice import Roll
from engine.model.effects import Effect, Subject
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.names import fold
from engine.model.questions import Default, Option, PickOne, Question, Tone
from engine.model.story import Line
from engine.model.tables import Row
from engine.model.trade import Budget
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.steps import Decision, GangStep, TableRule, rules_by_name
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books, fighters
from engine.rules.necromunda.gangs.budgets import grant_budget
from engine.rules.necromunda.tables.befalling import befall
from engine.rules.necromunda.tables.injury_reroll import (
    INJURIES,
    can_be_treated,
    keep_or_reroll,
    take_dose,
    tell_of_passing,
    use_reroll,
)
from engine.rules.necromunda.tables.loot import ChooseGoods, ChooseLoot
from engine.rules.necromunda.tables.notes import say_or_note
from engine.rules.necromunda.tables.picking import candidates_for, loses_a_fighter, which_fighters
from engine.rules.necromunda.tables.protective_gear import armour_grafts_a_bionic, bionic_takes_the_blow
from engine.rules.necromunda.tables.rolling import lead_of, roll_amount, roll_count, roll_injury, roll_row

DEEPEST = 6  # tables that call tables, so that a replaced one cannot loop for ever


def roll_on(turn: Turn, gang: Gang, table: str, subject: Subject, modifier: int = 0) -> None:
    """Roll on a table and apply the result, once any second chance has been taken or passed."""
    excluded = subject.excluded.get(table, ())
    if table == INJURIES:
        roll = roll_injury(turn, gang, gang.fighters.get(subject.fighter), excluded)
    else:
        roll, _ = roll_row(turn, gang, table, modifier, excluded)
    if table in subject.second_chance:
        turn.then_for(gang, SecondChance(table, roll, subject, modifier))
    elif table != INJURIES or subject.injured:
        apply_row(turn, gang, turn.tables[table].row(roll.total), roll, subject)
    elif subject.fighter in gang.fighters and can_be_treated(turn, gang, gang.fighters[subject.fighter], roll):
        turn.then_for(gang, OfferRemedy(roll, subject))
    else:
        injure(turn, gang, roll, subject)


def injure(turn: Turn, gang: Gang, roll: Roll, subject: Subject) -> None:
    """Apply a Lasting Injuries roll that is past re-rolling."""
    apply_row(turn, gang, turn.tables[INJURIES].row(roll.total), roll, replace(subject, injured=True))


def _is_plain_loot(row: Row) -> bool:
    """Whether the row's name says no more than the lines for what it gives."""
    fixed = (
        isinstance(effect, fx.GainItem) or (isinstance(effect, fx.Credits) and isinstance(effect.amount, int))
        for effect in row.effects
    )
    return bool(row.effects) and not row.text and all(fixed)


def apply_row(turn: Turn, gang: Gang, row: Row, roll: Roll | None, subject: Subject) -> None:
    """A row with no name is a miss, and is not worth a line."""
    subject = replace(subject, why=row.name or subject.why, source=subject.source or subject.why)
    if _is_plain_loot(row):
        apply(turn, gang, row.effects[:1], subject, roll)
        apply(turn, gang, row.effects[1:], subject)
        return
    if row.name:
        turn.tell(gang, row.text, roll, lead=lead_of(row, gang.fighters.get(subject.fighter)))
    hurt = gang.fighters.get(subject.fighter) if subject.injured else None
    shields = (armour_grafts_a_bionic, bionic_takes_the_blow)
    if not (hurt and any(shield(turn, gang, hurt, row.name) for shield in shields)):
        apply(turn, gang, row.effects, subject)


def apply(turn: Turn, gang: Gang, effects: Iterable[Effect], subject: Subject, shown: Roll | None = None) -> None:
    """Carry out effects in order. One that needs an answer queues a decision, and the rest do not wait for it.

    `shown` is the roll that found some loot, when that has no line of its own.
    """
    for effect in effects:
        match effect:
            case fx.Credits() | fx.Reputation():
                change = {fx.Credits: books.add_credits, fx.Reputation: books.add_reputation}
                roll = roll_amount(turn, gang, effect.amount, subject)
                change[type(effect)](turn, gang, roll.total, subject.source or subject.why, shown or roll)
            case fx.Heat():
                if figure := ruleset_of(turn.game).figures.get("heat"):
                    roll = roll_amount(turn, gang, effect.amount, subject)
                    figure.gain(turn, gang, roll.total, subject.source or subject.why, shown or roll)
            case fx.Resource():
                roll = roll_amount(turn, gang, effect.amount, subject)
                books.add_resource(turn, gang, effect.name, roll.total, subject.source or subject.why, shown or roll)
            case fx.GainItem():
                books.gain_item(turn, gang, effect.name, effect.count, shown)
            case fx.ChooseItem():
                turn.then_for(gang, *[ChooseLoot(effect, subject.why, left) for left in range(effect.count, 0, -1)])
            case fx.CommonGoods():
                budget = roll_amount(turn, gang, effect.budget, subject)
                turn.tell(gang, f"{budget.total} credits' worth of Common goods.", budget)
                turn.then_for(gang, ChooseGoods(subject.why, budget.total))
            case fx.GearBudget():
                roll = roll_amount(turn, gang, effect.amount, subject)
                until = turn.game.cycle + effect.cycles - 1 if effect.cycles else 0
                gift = Budget(subject.why, roll.total, effect.goods, effect.tagged, subject.fighter, until)
                grant_budget(turn, gang, gift, roll)
            case fx.Either():
                turn.then_for(gang, ChooseOutcome(effect, subject))
            case fx.RollOn():
                _roll_on(turn, gang, effect, subject)
            case fx.Say() | fx.KeepNote():
                say_or_note(turn, gang, effect, subject)
            case fx.Recruit():
                _recruit(turn, gang, effect, subject)
            case fx.Fighters():
                _pick_fighters(turn, gang, effect, subject)
            case fx.Special():
                _hand_over(turn, gang, effect, subject)
            case _:
                if fighter := gang.fighters.get(subject.fighter):
                    apply(turn, gang, befall(turn, gang, fighter, effect, subject), subject)


def _recruit(turn: Turn, gang: Gang, effect: fx.Recruit, subject: Subject) -> None:
    for _ in range(roll_count(turn, gang, effect.count, "recruit", subject)):
        if effect.only_one and any(fold(effect.type) == fold(one.type or one.name) for one in gang.fighters.values()):
            turn.tell(gang, f"The gang has its {effect.type} already.")
        elif recruit := fighters.recruit_free(turn, gang, effect.rank, effect.type, effect.cost):
            apply(turn, gang, effect.then, replace(subject, fighter=recruit.id))


def _hand_over(turn: Turn, gang: Gang, effect: fx.Special, subject: Subject) -> None:
    """Call a rule written in code. It may roll on a table again, so it counts towards the depth limit."""
    rule = rules_by_name()[effect.name]()
    assert isinstance(rule, TableRule)
    if subject.depth < DEEPEST:
        rule.run(turn, gang, replace(subject, depth=subject.depth + 1))


def _roll_on(turn: Turn, gang: Gang, effect: fx.RollOn, subject: Subject) -> None:
    if subject.depth >= DEEPEST:
        return
    excluded = subject.excluded | {effect.table: (*subject.excluded.get(effect.table, ()), *effect.reroll)}
    deeper = replace(subject, excluded=excluded, depth=subject.depth + 1)
    for _ in range(roll_count(turn, gang, effect.times, "more roll", subject)):
        if not subject.fighter or subject.fighter in gang.fighters:
            roll_on(turn, gang, effect.table, deeper)


def _apply_to(turn: Turn, gang: Gang, effect: fx.Fighters, subject: Subject, chosen: Iterable[Fighter]) -> None:
    for fighter in chosen:
        apply(turn, gang, effect.then, replace(subject, fighter=fighter.id))


def _pick_fighters(turn: Turn, gang: Gang, effect: fx.Fighters, subject: Subject) -> None:
    candidates = candidates_for(turn, gang, effect, subject)
    if effect.pick == "each" and gang.fighters:
        _apply_to(turn, gang, effect, subject, candidates)
        return
    count = roll_count(turn, gang, effect.count, "fighter", subject)
    if not gang.fighters:
        fighters.leave_to_player(turn, gang, f"{subject.why}: apply it to your fighters.")
    elif not candidates:
        turn.tell(gang, "No fighter on the roster fits, so this falls on nobody.")
    elif effect.pick == "random":
        _apply_to(turn, gang, effect, subject, turn.draw(gang, candidates, count, "random fighter"))
    elif len(candidates) <= count and not effect.optional:
        _apply_to(turn, gang, effect, subject, candidates)
    else:
        turn.then_for(gang, ChooseFighters(effect, count, subject))


class ApplyEffects(GangStep, frozen=True):
    """Effects that must wait for their place in a lane."""

    effects: tuple[Effect, ...]
    subject: Subject

    def run(self, turn: Turn, gang: Gang) -> None:
        apply(turn, gang, self.effects, self.subject)


class ResumeChoices(GangStep, frozen=True):
    """Ask again what the player was not there to choose in an earlier cycle."""

    def run(self, turn: Turn, gang: Gang) -> None:
        due = [each for each in gang.memory.put_off if each.cycle < turn.game.cycle]
        gang.memory.put_off = [each for each in gang.memory.put_off if each not in due]
        for each in due:
            apply(turn, gang, [each.effect], each.subject)


class OfferRemedy(GangStep, frozen=True):
    """Offer to re-roll an injury, unless an earlier one in the queue has used this cycle's re-roll."""

    roll: Roll
    subject: Subject

    def run(self, turn: Turn, gang: Gang) -> None:
        fighter = gang.fighters.get(self.subject.fighter)
        if fighter and can_be_treated(turn, gang, fighter, self.roll):
            turn.then_for(gang, TreatInjury(self.roll, self.subject))
        elif fighter:
            injure(turn, gang, self.roll, self.subject)


class TreatInjury(Decision, frozen=True):
    roll: Roll
    subject: Subject

    def has_order(self, gang: Gang) -> bool:
        return gang.orders.rerolls

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (fighter := gang.fighters.get(self.subject.fighter)):
            return None

        def reroll() -> None:
            use_reroll(turn, gang, fighter, self.roll)
            second, _ = roll_row(turn, gang, INJURIES, reroll=self.subject.excluded.get(INJURIES, ()))
            injure(turn, gang, second, self.subject)

        def pass_on(other: Fighter) -> None:
            tell_of_passing(turn, gang, fighter, other)
            injure(turn, gang, self.roll, replace(self.subject, fighter=other.id))

        keep = partial(injure, turn, gang, self.roll, self.subject)
        dose = partial(take_dose, turn, gang, fighter, self.roll)
        return keep_or_reroll(turn, gang, fighter, self.roll, keep, reroll, dose, pass_on)


class SecondChance(Decision, frozen=True):
    table: str
    roll: Roll
    subject: Subject
    modifier: int = 0

    def has_order(self, gang: Gang) -> bool:
        return gang.orders.rerolls

    def ask(self, turn: Turn, gang: Gang) -> Question:
        table = turn.tables[self.table]
        row = table.row(self.roll.total)

        def keep() -> None:
            apply_row(turn, gang, row, self.roll, self.subject)

        def reroll() -> None:
            turn.tell(gang, f"{row.name} is passed over for a re-roll.", self.roll)
            roll, second = roll_row(turn, gang, self.table, self.modifier, self.subject.excluded.get(self.table, ()))
            apply_row(turn, gang, second, roll, self.subject)

        deadly = loses_a_fighter(row.effects)
        return Question(
            f"{table.name}: keep this result, or re-roll?",
            [Line(row.text, self.roll.text, lead=lead_of(row)), "If you re-roll, the second result stands."],
            [Option("keep", f"Keep {row.name}", keep, tone=Tone.MAIN), Option("reroll", "Re-roll", reroll)],
            default=Default(f"{row.name} is re-rolled.", reroll) if deadly else Default(f"{row.name} stands.", keep),
        )


class ChooseFighters(Decision, frozen=True):
    effect: fx.Fighters
    count: int
    subject: Subject

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        return which_fighters(
            turn, gang, self.effect, self.count, self.subject, partial(_apply_to, turn, gang, self.effect, self.subject)
        )


class ChooseOutcome(Decision, frozen=True):
    effect: fx.Either
    subject: Subject

    def ask(self, turn: Turn, gang: Gang) -> Question:
        options = [
            Option(str(number), choice.label, partial(apply, turn, gang, choice.then, self.subject))
            for number, choice in enumerate(self.effect.choices)
        ]
        default = Default.taking(options[0], self.subject.why)
        return Question(self.subject.why, [self.effect.ask], entry=PickOne("outcome", options), default=default)
