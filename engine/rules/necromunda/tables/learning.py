"""Learning a skill or a power, whether a table gives it or XP buys it."""

from collections.abc import Callable
from functools import partial

from engine.model import effects as fx
from engine.model.catalogues import Skills
from engine.model.effects import Subject
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.limits import MAX_NAME, clean_name
from engine.model.names import fold, with_article
from engine.model.questions import Field, Form, Option, PickOne, Question
from engine.model.refusal import Refusal
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.tables.putting_off import put_off

Learn = Callable[[str], object]


def _knows(fighter: Fighter, skill: str) -> bool:
    return fold(skill) in map(fold, fighter.skills)


def _sets_open_to(scene: Scene, gang: Gang, fighter: Fighter) -> dict[str, tuple[str, ...]]:
    """Everyone's, the gang's own, and any list of powers that the fighter has begun."""
    skills, own = scene.tables.of(Skills), type_of(scene, gang).name
    house = {name: kept.skills for name, kept in skills.gang_sets.items() if own in kept.gangs}
    begun = {name: powers for name, powers in skills.powers.items() if any(_knows(fighter, one) for one in powers)}
    return skills.sets | house | begun


def _pick_from(fighter: Fighter, skills: tuple[str, ...], learn: Learn) -> Question:
    choices = [Option(skill, skill, partial(learn, skill)) for skill in skills if not _knows(fighter, skill)]
    return Question(f"{fighter.name}: pick a skill", entry=PickOne("skill", choices))


def _roll_for(turn: Turn, gang: Gang, fighter: Fighter, name: str, learn: Learn, repeated: Learn | None) -> None:
    """A skill that they have already is rolled again, unless `repeated` is given the set's name instead."""
    unlisted = tuple(f"{name[: MAX_NAME - 8]} skill {face}" for face in range(1, 7))
    listed = turn.tables.of(Skills).set_named(name)
    skills = listed or unlisted
    if all(_knows(fighter, skill) for skill in skills):
        raise Refusal(f"{fighter.name} has every {name} skill.")
    while _knows(fighter, skill := skills[(roll := turn.roll(gang, f"D{len(skills)}", "skill")).total - 1]):
        if repeated and listed:
            turn.tell(gang, f"rolls {skill}, which they have, so picks another {name} skill.", roll, lead=fighter.name)
            repeated(name)
            return
    turn.tell(gang, f"rolls for {with_article(name)} skill.", roll, lead=fighter.name)
    learn(skill)


def skill_question(
    turn: Turn, gang: Gang, fighter: Fighter, learnt: Learn, *, chosen: bool, repeated: Learn | None = None
) -> Question:
    """Only the player knows which sets are Primary for a fighter. `learnt` follows once they have the skill."""

    def learn(skill: str) -> None:
        if _knows(fighter, skill):
            raise Refusal(f"{fighter.name} already has {skill}.")
        fighter.skills.append(skill)
        learnt(skill)

    def roll_for(name: str) -> None:
        _roll_for(turn, gang, fighter, name, learn, repeated)

    def another() -> Question:
        label, example, use = ("Skill", "Acrobatic", learn) if chosen else ("Skill set", "Finesse", roll_for)
        entry = Form(label, [Field(label, example)], lambda values: use(clean_name(values[0], label)))
        return Question(f"{fighter.name}: another skill set", entry=entry)

    sets = [
        Option(name, name, more=partial(_pick_from, fighter, skills, learn), detail=", ".join(skills))
        if chosen
        else Option(name, name, partial(roll_for, name), detail=", ".join(skills))
        for name, skills in _sets_open_to(turn, gang, fighter).items()
        if not all(_knows(fighter, skill) for skill in skills)
    ]
    other = Option("other", "Another set", more=another, detail="One that is not listed here")
    return Question(f"{fighter.name}: a new skill", entry=PickOne("skill set", [*sets, other]))


def _tell(turn: Turn, gang: Gang, fighter: Fighter, skill: str) -> None:
    turn.tell(gang, f"gains {skill}.", lead=fighter.name)


def _gain(turn: Turn, gang: Gang, fighter: Fighter, skill: str) -> None:
    fighter.skills.append(skill)
    _tell(turn, gang, fighter, skill)


def _pick_instead(turn: Turn, gang: Gang, subject: Subject, name: str) -> None:
    turn.then_for(gang, ChooseSkill(fx.Learn(name, chosen=True), subject))


def learn_from_a_table(turn: Turn, gang: Gang, fighter: Fighter, effect: fx.Learn, subject: Subject) -> None:
    skills = turn.tables.of(Skills).set_named(effect.set)
    if skills and all(_knows(fighter, skill) for skill in skills):
        turn.tell(gang, f"has all of {effect.set} already.", lead=fighter.name)
    elif skills and not effect.chosen:
        gain = partial(_gain, turn, gang, fighter)
        _roll_for(turn, gang, fighter, effect.set, gain, partial(_pick_instead, turn, gang, subject))
    else:
        turn.then_for(gang, ChooseSkill(effect, subject))


class ChooseSkill(Decision, frozen=True):
    effect: fx.Learn
    subject: Subject

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (fighter := gang.fighters.get(self.subject.fighter)):
            return None
        effect = self.effect
        if skills := turn.tables.of(Skills).set_named(effect.set):
            question = _pick_from(fighter, skills, partial(_gain, turn, gang, fighter))
            question.lines = [f"Pick one from {effect.set}."]
        else:
            repeated = None if effect.rolls_again else partial(_pick_instead, turn, gang, self.subject)
            told = partial(_tell, turn, gang, fighter)
            question = skill_question(turn, gang, fighter, told, chosen=effect.chosen, repeated=repeated)
            then = "then a skill" if effect.chosen else "I roll on it"
            question.lines = [f"Pick one of their {effect.sets} skill sets, and {then}."]
        question.title = f"{self.subject.why}: a skill for {fighter.name}"
        question.default = put_off(turn, gang, effect, self.subject, f"{fighter.name}'s skill")
        return question
