"""Apply Experience: Gangers must roll for their advances, and everyone else may buy theirs."""

from collections.abc import Iterator
from functools import partial

from engine.model.catalogues import Advance, Advances
from engine.model.effects import Learn, Subject
from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang
from engine.model.questions import Act, Default, Option, PickOne, Question, Tone
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, GangStep
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import add_xp, fighter_option
from engine.rules.necromunda.post_battle.advances import (
    STAT_NAMES,
    ask_skill,
    can_improve,
    improve_stat,
    promote,
    record_advance,
    skill_name,
)
from engine.rules.necromunda.roster_sync.baselines import note_xp_spent
from engine.rules.necromunda.tables.putting_off import put_off

_PROMOTIONS = {Rank.JUVE: Rank.SPECIALIST, Rank.PROSPECT: Rank.CHAMPION}


def _rolls_for_advances(fighter: Fighter) -> bool:
    return fighter.rank in (Rank.GANGER, Rank.BEAST)


class ApplyExperience(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        rules = turn.tables.of(Advances)
        for fighter in gang.fighters.values():
            if _rolls_for_advances(fighter) and fighter.xp >= rules.ganger_xp and not fighter.captivity:
                _roll_advance(turn, gang, fighter, rules)
                turn.then_for(gang, self)
                return
        if any(fighter.xp != fighter.xp_saved for fighter in _buyers(turn, gang)):
            turn.then_for(gang, SpendExperience())


def _roll_advance(turn: Turn, gang: Gang, fighter: Fighter, rules: Advances) -> None:
    roll = turn.roll(gang, "2D6", "advance")
    note_xp_spent(gang, fighter)
    add_xp(turn, gang, fighter, -rules.ganger_xp, "rolls for an advance.", roll)
    advance = next(advance for advance in rules.rolled if roll.total in advance.roll)
    stats = tuple(stat for stat in advance.stats if can_improve(turn, fighter, stat))
    if len(stats) == 1:
        improve_stat(turn, gang, fighter, stats[0], advance.cost)
    elif stats:
        turn.then_for(gang, ChooseCharacteristic(fighter.id, stats, advance.cost, roll.text))
    else:
        if fighter.rank is Rank.GANGER:
            promote(turn, gang, fighter, Rank.SPECIALIST)
        turn.then_for(gang, ChooseSkillSet(fighter.id, next(one for one in rules.rolled if one.promotes)))


class ChooseCharacteristic(Decision, frozen=True):
    fighter: int
    stats: tuple[str, ...]
    cost: int
    roll: str

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (fighter := gang.fighters.get(self.fighter)):
            return None
        improve = partial(improve_stat, turn, gang, fighter, cost=self.cost)
        return Question(
            f"{fighter.name} advances",
            [f"Improve which? It adds {self.cost} to their cost."],
            [Option(stat, STAT_NAMES[stat], partial(improve, stat)) for stat in self.stats],
            default=Default(f"{fighter.name} improves {STAT_NAMES[self.stats[0]]}.", partial(improve, self.stats[0])),
        )


class ChooseSkillSet(Decision, frozen=True):
    fighter: int
    advance: Advance

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (fighter := gang.fighters.get(self.fighter)):
            return None

        name, owed = skill_name(self.advance), Learn(sets=self.advance.skill_set, rolls_again=True)
        later = put_off(turn, gang, owed, Subject(name, fighter=fighter.id), f"{fighter.name}'s skill")

        def owe() -> None:
            record_advance(turn, gang, fighter, name, self.advance.cost)
            later.do()

        question = ask_skill(turn, gang, fighter, self.advance, lambda: None)
        question.default = Default(later.says, owe)
        return question


def _prices(scene: Scene, fighter: Fighter) -> Iterator[tuple[Advance, str, int]]:
    """Each advance open to a fighter, with the characteristic it improves (if any) and its XP."""
    rules = scene.tables.of(Advances)
    repeat = 0 if fighter.rank in _PROMOTIONS else rules.repeat_xp
    return (
        (advance, stat, advance.xp + repeat * fighter.advances.count(stat))
        for advance in rules.bought
        if fighter.rank is Rank.SPECIALIST or not advance.promotes
        for stat in advance.stats or ("",)
        if not stat or can_improve(scene, fighter, stat)
    )


def xp_for_next_advance(scene: Scene, fighter: Fighter) -> int | None:
    """The price of the cheapest. None for a fighter who earns no XP."""
    if not fighter.member:
        return None
    if _rolls_for_advances(fighter):
        return scene.tables.of(Advances).ganger_xp
    return min(xp for *_, xp in _prices(scene, fighter))


def promotion_for(scene: Scene, fighter: Fighter) -> Rank | None:
    if not ruleset_of(scene.game).promotes_now(scene):
        return None
    return _PROMOTIONS.get(fighter.rank) if len(fighter.advances) >= scene.tables.of(Advances).promotion_after else None


def _buyers(scene: Scene, gang: Gang) -> Iterator[Fighter]:
    cheapest = min(advance.xp for advance in scene.tables.of(Advances).bought)
    return (
        fighter
        for fighter in gang.fighters.values()
        if fighter.member and not fighter.captivity and not _rolls_for_advances(fighter)
        if promotion_for(scene, fighter)
        or (fighter.xp >= cheapest and any(xp <= fighter.xp for *_, xp in _prices(scene, fighter)))
    )


class SpendExperience(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (buyers := list(_buyers(turn, gang))):
            return None

        def save() -> None:
            for fighter in buyers:
                fighter.xp_saved = fighter.xp

        choices = [
            fighter_option(
                fighter,
                more=partial(self._ask_advance, turn, gang, fighter),
                detail=f"{fighter.xp} XP{', can be promoted' if promotion_for(turn, fighter) else ''}",
            )
            for fighter in buyers
        ]
        return Question(
            "Spend experience",
            [],
            [Option("save", "Save the XP", save, tone=Tone.MAIN)],
            PickOne("fighter", choices),
            default=Default("Its XP is saved.", save),
        )

    def _ask_advance(self, turn: Turn, gang: Gang, fighter: Fighter) -> Question:
        def again() -> None:
            fighter.xp_saved = None
            turn.then_for(gang, self)

        def pay(advance: Advance, xp: int) -> None:
            add_xp(turn, gang, fighter, -xp, "pays for it.")
            if advance.promotes:
                promote(turn, gang, fighter, Rank.CHAMPION)
            again()

        def buy_stat(stat: str, cost: int, paid: Act) -> None:
            improve_stat(turn, gang, fighter, stat, cost)
            paid()

        def move_up(rank: Rank) -> None:
            promote(turn, gang, fighter, rank)
            again()

        choices = []
        for advance, stat, xp in _prices(turn, fighter):
            name = "Promotion to Champion" if advance.promotes else STAT_NAMES.get(stat) or skill_name(advance)
            option = Option(stat or name, name, detail=f"{xp} XP, +{advance.cost} credits to their cost")
            if xp > fighter.xp:
                option.barred = f"That takes {xp} XP, and {fighter.name} has {fighter.xp}."
            if stat:
                option.do = partial(buy_stat, stat, advance.cost, partial(pay, advance, xp))
            else:
                option.more = partial(ask_skill, turn, gang, fighter, advance, partial(pay, advance, xp))
            choices.append(option)
        question = Question(f"{fighter.name} has {fighter.xp} XP", entry=PickOne("advance", choices))
        if rank := promotion_for(turn, fighter):
            question.lines.append(f"Promotion is free, but a {rank.label} pays more to repeat an advance.")
            question.options.append(Option("promote", f"Promote to {rank.label}", partial(move_up, rank)))
        return question
