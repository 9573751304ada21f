"""The one interpreter of what tables say: loot, favours, boons, injuries and events all come through here."""

from collections.abc import Iterable
from functools import partial
from typing import assert_never

from msgspec.structs import replace

from engine.model import effects as fx
from engine.model.catalogues import Skills
from engine.model.dice import Roll, outcomes
from engine.model.effects import Effect, Subject
from engine.model.fighter import Captivity, Fighter, Rank, Terms
from engine.model.gang import Gang, Note
from engine.model.names import counted, fold, listed
from engine.model.questions import Default, Option, PickOne, PickSome, Question, Tone, nothing
from engine.model.story import Line
from engine.model.tables import Row, span
from engine.model.trade import Budget
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.steps import Decision, GangStep, TableRule, rules_by_name
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books, fighters
from engine.rules.necromunda.gangs.abilities import has_ability
from engine.rules.necromunda.gangs.budgets import grant_budget
from engine.rules.necromunda.gangs.hangers_on import sell_the_body
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.tables.fitting import ChooseUpgrade, change_item, fit
from engine.rules.necromunda.tables.injury_reroll import INJURIES, can_be_treated, keep_or_reroll, take_dose, use_reroll
from engine.rules.necromunda.tables.learning import learn_from_a_table
from engine.rules.necromunda.tables.loot import ChooseGoods, ChooseLoot
from engine.rules.necromunda.tables.protective_gear import bionic_takes_the_blow, escape_tool, lose_gear

DEEPEST = 6  # tables that call tables, so that a replaced one cannot loop for ever
_ESCAPES_ON = 4


def roll_row(
    turn: Turn, gang: Gang | None, table: str, modifier: int = 0, reroll: Iterable[str] = ()
) -> tuple[Roll, Row]:
    """Roll on a table until the result is outside the ranges to re-roll. The dice's purpose is the table's id."""
    rolled_on = turn.tables[table]
    barred = [span(excluded) for excluded in reroll]

    def counts(total: int) -> bool:
        return not any(total in excluded for excluded in barred)

    possible = any(counts(total + modifier) for total in outcomes(rolled_on.die))
    roll = turn.roll(gang, rolled_on.die, table, modifier)
    while possible and not counts(roll.total):
        roll = turn.roll(gang, rolled_on.die, table, modifier)
    return roll, rolled_on.row(roll.total)


def roll_injury(
    turn: Turn, gang: Gang, fighter: Fighter | None, reroll: Iterable[str] = (), first: Roll | None = None
) -> Roll:
    """A roll for a Lasting Injury, other than a re-roll. The `first` may have been made at the table."""
    roll = first or roll_row(turn, gang, INJURIES, reroll=reroll)[0]
    for name, ignored in turn.tables.of(Skills).ignored_injury_roll.items():
        if fighter and has_ability(fighter, name):
            both = (roll, roll_row(turn, gang, INJURIES, reroll=reroll)[0])
            roll, other = sorted(both, key=lambda each: each.total, reverse=ignored == "lower")
            turn.tell(gang, f"has {name}, so the {ignored} of two rolls is ignored.", other, lead=fighter.name)
    return roll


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


def lead_of(row: Row, fighter: Fighter | None = None) -> str:
    """A result's name as a sentence of its own, so that its text can follow."""
    name = f"{fighter.name}: {row.name}" if fighter else row.name
    return f"{name}." if row.text and not name.endswith(tuple(".!?")) else name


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
    if not (hurt and bionic_takes_the_blow(turn, gang, hurt, row.name)):
        apply(turn, gang, row.effects, subject)


def apply(turn: Turn, gang: Gang, effects: Iterable[Effect], subject: Subject, shown: Roll | None = None) -> None:
    """Carry out effects in order. One that needs an answer queues a decision, and the rest do not wait for it.

    `shown` is the roll that found some loot, when that has no line of its own.
    """
    for effect in effects:
        match effect:
            case fx.Credits() | fx.Reputation():
                change = {fx.Credits: books.add_credits, fx.Reputation: books.add_reputation}
                roll = _amount(turn, gang, effect.amount, subject)
                change[type(effect)](turn, gang, roll.total, subject.source or subject.why, shown or roll)
            case fx.Heat():
                if figure := ruleset_of(turn.game).figures.get("heat"):
                    roll = _amount(turn, gang, effect.amount, subject)
                    figure.gain(turn, gang, roll.total, subject.source or subject.why, shown or roll)
            case fx.Resource():
                roll = _amount(turn, gang, effect.amount, subject)
                books.add_resource(turn, gang, effect.name, roll.total, subject.source or subject.why, shown or roll)
            case fx.GainItem():
                books.gain_item(turn, gang, effect.name, effect.count, shown)
            case fx.ChooseItem():
                turn.then_for(gang, *[ChooseLoot(effect, subject.why, left) for left in range(effect.count, 0, -1)])
            case fx.CommonGoods():
                budget = _amount(turn, gang, effect.budget, subject)
                turn.tell(gang, f"{budget.total} credits' worth of Common goods.", budget)
                turn.then_for(gang, ChooseGoods(subject.why, budget.total))
            case fx.GearBudget():
                roll = _amount(turn, gang, effect.amount, subject)
                until = turn.game.cycle + effect.cycles - 1 if effect.cycles else 0
                gift = Budget(subject.why, roll.total, effect.goods, effect.tagged, subject.fighter, until)
                grant_budget(turn, gang, gift, roll)
            case fx.Either():
                turn.then_for(gang, ChooseOutcome(effect, subject))
            case fx.RollOn():
                _roll_on(turn, gang, effect, subject)
            case fx.Say() | fx.KeepNote():
                _say(turn, gang, effect, subject)
            case fx.Recruit():
                _recruit(turn, gang, effect, subject)
            case fx.Fighters():
                _pick_fighters(turn, gang, effect, subject)
            case fx.Special():
                _hand_over(turn, gang, effect, subject)
            case _:
                if fighter := gang.fighters.get(subject.fighter):
                    _befall(turn, gang, fighter, effect, subject)


def _amount(turn: Turn, gang: Gang, amount: fx.Amount, subject: Subject) -> Roll:
    return turn.roll(gang, amount, subject.why.lower())


def _count(turn: Turn, gang: Gang, amount: fx.Amount, noun: str, subject: Subject) -> int:
    """How many of something, with a line if it took dice to say."""
    roll = _amount(turn, gang, amount, subject)
    count = max(0, roll.total)
    if roll.faces:
        turn.tell(gang, f"{counted(count, noun)}.", roll)
    return count


def _recruit(turn: Turn, gang: Gang, effect: fx.Recruit, subject: Subject) -> None:
    for _ in range(_count(turn, gang, effect.count, "recruit", subject)):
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
    for _ in range(_count(turn, gang, effect.times, "more roll", subject)):
        if not subject.fighter or subject.fighter in gang.fighters:
            roll_on(turn, gang, effect.table, deeper)


def _say(turn: Turn, gang: Gang, effect: fx.Say | fx.KeepNote, subject: Subject) -> None:
    roll = _amount(turn, gang, effect.amount, subject)
    fighter = gang.fighters.get(subject.fighter)
    text = effect.text.replace("{n}", str(roll.total)).replace("{fighter}", fighter.name if fighter else "a fighter")
    if isinstance(effect, fx.Say):
        turn.tell(gang, text, roll)
    elif effect.for_battle:
        books.add_note(
            turn, gang, Note(text, turn.game.cycle, 0, True, effect.for_battle, effect.risks_xp, subject.why), roll
        )
    else:
        books.keep_note(turn, gang, text, roll, for_a_cycle=effect.lasts == "cycle", at_table=effect.at_table)


def _befall(turn: Turn, gang: Gang, fighter: Fighter, effect: fx.FighterEffect, subject: Subject) -> None:
    match effect:
        case fx.Xp():
            roll = _amount(turn, gang, effect.amount, subject)
            fighters.add_xp(turn, gang, fighter, roll.total, "gains experience.", roll)
        case fx.Stat():
            fighters.change_stat(turn, gang, fighter, effect.stat, effect.better)
        case fx.Skill():
            enemy = turn.game.gangs.get(subject.enemy)
            skill = effect.name.replace("{enemy}", enemy.name if enemy else "their attacker")
            if skill not in fighter.skills:
                fighter.skills.append(skill)
                turn.tell(gang, f"gains {skill}.", lead=fighter.name)
        case fx.Learn():
            learn_from_a_table(turn, gang, fighter, effect, subject)
        case fx.Profile():
            for stat, values in effect.stats.items():
                roll = turn.roll(gang, "D6", "profile")
                fighter.profile[stat] = values[roll.total - 1]
                turn.tell(gang, f"has {stat} {fighter.profile[stat]}.", roll, lead=fighter.name)
        case fx.Gear():
            fit(turn, gang, fighter, effect.name, effect.cost)
        case fx.Upgrade():
            turn.then_for(gang, ChooseUpgrade(effect, subject))
        case fx.Identify() | fx.UseUp():
            change_item(turn, gang, fighter, effect, subject.item)
        case fx.ForACycle():
            terms = Terms(subject.why, books.end_of_this_cycle(turn, gang), effect.survivor_xp, effect.stays)
            fighter.terms = [*(held for held in fighter.terms_in(turn.game.cycle) if held.why != terms.why), terms]
        case fx.Condition():
            _put_in_condition(turn, gang, fighter, effect, subject)
        case fx.Lose():
            gear = "lost" if subject.gear_lost else effect.gear
            fighters.remove_fighter(turn, gang, fighter, effect.how, gear, dead=effect.dead)
            if effect.dead and subject.injured:
                sell_the_body(turn, gang, fighter)
        case fx.Scar() if fighter.rank is Rank.HANGER_ON:
            fighters.remove_fighter(turn, gang, fighter, "has had enough of gang life, and moves on", dead=False)
        case fx.Scar():
            again = effect.again if _has_already(fighter, effect, subject.why) else None
            if again == ():
                turn.tell(gang, "has that already, so is only Out Cold.", lead=fighter.name)
            else:
                fighter.injuries.append(subject.why)
                apply(turn, gang, again or effect.then, subject)
        case _:
            assert_never(effect)


def _has_already(fighter: Fighter, scar: fx.Scar, name: str) -> bool:
    """Whether the fighter has this injury already, or has the skill that it gives from any source."""
    known = {fold(skill.partition("(")[0]) for skill in fighter.skills}
    given = {fold(effect.name.partition("(")[0]) for effect in scar.then if isinstance(effect, fx.Skill)}
    return name in fighter.injuries or bool(known & given)


def try_to_escape(turn: Turn, gang: Gang | None, modifier: int) -> tuple[Roll, bool]:
    roll = turn.roll(gang, "D6", "escape", modifier)
    return roll, roll.total >= _ESCAPES_ON or roll.faces == (6,)


def _put_in_condition(turn: Turn, gang: Gang, fighter: Fighter, effect: fx.Condition, subject: Subject) -> None:
    if effect.state == "recovery":
        fighters.send_to_recovery(turn, gang, fighter)
    elif effect.state == "critical":
        fighter.critical = True
    elif effect.state == "captured" and fighter.captivity:
        turn.tell(gang, "was a captive already, so that changes nothing.", lead=fighter.name)
    elif effect.state == "captured" and (captor := turn.game.gangs.get(subject.enemy)):
        tool, bonus = escape_tool(turn, fighter)
        roll, escapes = try_to_escape(turn, gang, subject.escape_modifier + bonus)
        if escapes:
            fighter.convalescing = True
            turn.tell(gang, "slips away, and convalesces.", roll, lead=fighter.name)
            if tool:
                lose_gear(turn, gang, fighter, tool)
        else:
            # A captive taken after the actions has missed this cycle's rescues.
            fighter.captivity = Captivity(captor.id, turn.game.cycle + turn.game.past_actions(gang.id))
            turn.tell(gang, f"is taken captive by {captor.name}.", roll, lead=fighter.name, headline=True)
    else:
        fighter.convalescing = True
        if effect.state == "captured":
            turn.tell(gang, "has nobody to take them captive, and convalesces.", lead=fighter.name)


def _candidates(turn: Turn, gang: Gang, effect: fx.Fighters, subject: Subject) -> list[Fighter]:
    ranks = set(effect.ranks)
    if Rank.JUVE in ranks and not type_of(turn, gang).juve_cost:
        ranks.add(Rank.GANGER)
    if Rank.GANGER in ranks:
        ranks.add(Rank.SPECIALIST)
    pool = gang.fighters.values() if subject.party is None else fighters.picked(gang, subject.party)
    return [
        fighter for fighter in pool if not fighter.captivity and (fighter.rank in ranks if ranks else fighter.member)
    ]


def _apply_to(turn: Turn, gang: Gang, chosen: Iterable[Fighter], effect: fx.Fighters, subject: Subject) -> None:
    for fighter in chosen:
        apply(turn, gang, effect.then, replace(subject, fighter=fighter.id))


def _pick_fighters(turn: Turn, gang: Gang, effect: fx.Fighters, subject: Subject) -> None:
    candidates = _candidates(turn, gang, effect, subject)
    if effect.pick == "each" and gang.fighters:
        _apply_to(turn, gang, candidates, effect, subject)
        return
    count = _count(turn, gang, effect.count, "fighter", subject)
    if not gang.fighters:
        fighters.leave_to_player(turn, gang, f"{subject.why}: apply it to your fighters.")
    elif not candidates:
        turn.tell(gang, "No fighter on the roster fits, so this falls on nobody.")
    elif effect.pick == "random":
        _apply_to(turn, gang, turn.draw(gang, candidates, count, "random fighter"), effect, subject)
    elif len(candidates) <= count and not effect.optional:
        _apply_to(turn, gang, candidates, effect, subject)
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

        keep = partial(injure, turn, gang, self.roll, self.subject)
        return keep_or_reroll(
            turn, gang, fighter, self.roll, keep, reroll, partial(take_dose, turn, gang, fighter, self.roll)
        )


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

        deadly = _loses_a_fighter(row.effects)
        return Question(
            f"{table.name}: keep this result, or re-roll?",
            [Line(row.text, self.roll.text, lead=lead_of(row)), "If you re-roll, the second result stands."],
            [Option("keep", f"Keep {row.name}", keep, tone=Tone.MAIN), Option("reroll", "Re-roll", reroll)],
            default=Default(f"{row.name} is re-rolled.", reroll) if deadly else Default(f"{row.name} stands.", keep),
        )


def _loses_a_fighter(effects: Iterable[Effect]) -> bool:
    return any(
        isinstance(effect, fx.Lose) or (isinstance(effect, fx.Fighters) and _loses_a_fighter(effect.then))
        for effect in effects
    )


class ChooseFighters(Decision, frozen=True):
    effect: fx.Fighters
    count: int
    subject: Subject

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        candidates = _candidates(turn, gang, self.effect, self.subject)
        if not (count := min(self.count, len(candidates))):
            return None

        def choose(chosen: Iterable[Fighter]) -> None:
            _apply_to(turn, gang, chosen, self.effect, self.subject)

        optional, costly = self.effect.optional, _loses_a_fighter(self.effect.then)
        by_default = sorted(candidates, key=lambda fighter: fighter.cost, reverse=not costly)[:count]
        names = listed(fighter.name for fighter in by_default)
        says = f"{self.subject.why}: {'it loses' if costly else 'I pick'} {names}."
        picks = Default(says, partial(choose, by_default), risky=costly)
        return Question(
            self.subject.why,
            [self.effect.ask, f"Pick {'up to ' if optional else ''}{counted(count, 'fighter')}."],
            [Option("none", "Nobody", nothing)] if optional else [],
            PickSome(
                "fighter",
                [fighters.fighter_option(fighter) for fighter in candidates],
                lambda keys: choose(fighters.picked(gang, keys)),
                least=1 if optional else count,
                most=count,
            ),
            default=Default(f"{self.subject.why}: nobody is picked.", nothing) if optional else picks,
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
