"""What an advance does to a fighter, and which ones they can still take."""

from collections.abc import Callable
from functools import partial

from engine.model.catalogues import Advance, Advances, Skills
from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang
from engine.model.limits import MAX_NAME, clean_name
from engine.model.names import fold
from engine.model.questions import Act, Field, Form, Option, PickOne, Question
from engine.model.refusal import Refusal
from engine.model.story import Change
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import STAT_LIMITS, change_stat, improved
from engine.rules.necromunda.roster_sync.baselines import change_cost, note_xp_spent

STAT_NAMES = {
    "M": "Movement",
    "WS": "Weapon Skill",
    "BS": "Ballistic Skill",
    "S": "Strength",
    "T": "Toughness",
    "W": "Wounds",
    "I": "Initiative",
    "A": "Attacks",
    "Ld": "Leadership",
    "Cl": "Cool",
    "Wil": "Willpower",
    "Int": "Intelligence",
}


def can_improve(scene: Scene, fighter: Fighter, stat: str) -> bool:
    best, worst = STAT_LIMITS[stat]
    if fighter.advances.count(stat) >= scene.tables.of(Advances).most.get(stat, abs(best - worst)):
        return False
    return stat not in fighter.profile or improved(stat, fighter.profile[stat], 1) != fighter.profile[stat]


def record_advance(turn: Turn, gang: Gang, fighter: Fighter, name: str, cost: int) -> None:
    note_xp_spent(gang, fighter)
    change_cost(gang, fighter, cost)
    fighter.advances.append(name)
    change = Change("Cost", fighter.cost - cost, fighter.cost)
    turn.tell(gang, f"advances: {STAT_NAMES.get(name, name)}.", change=change, lead=fighter.name)


def improve_stat(turn: Turn, gang: Gang, fighter: Fighter, stat: str, cost: int) -> None:
    record_advance(turn, gang, fighter, stat, cost)
    change_stat(turn, gang, fighter, stat, 1)


def promote(turn: Turn, gang: Gang, fighter: Fighter, rank: Rank) -> None:
    # The House's word for the old rank would now mislead.
    fighter.rank, fighter.type = rank, ""
    turn.tell(gang, f"is promoted to {rank.label}.", lead=fighter.name, headline=True)


def skill_name(advance: Advance) -> str:
    if advance.skill_set == "any":
        return "Random skill from any set"
    return f"{'Chosen' if advance.chosen else 'Random'} {advance.skill_set} skill"


def ask_skill(turn: Turn, gang: Gang, fighter: Fighter, advance: Advance, learnt: Act) -> Question:
    """Only the player knows which sets are Primary for a fighter. `learnt` follows once the skill is settled."""
    known = set(map(fold, fighter.skills))

    def learn(skill: str) -> None:
        if fold(skill) in known:
            raise Refusal(f"{fighter.name} already has {skill}.")
        fighter.skills.append(skill)
        record_advance(turn, gang, fighter, skill, advance.cost)
        learnt()

    def roll_for(set_name: str, skills: tuple[str, ...]) -> None:
        if known.issuperset(map(fold, skills)):
            raise Refusal(f"{fighter.name} has every {set_name} skill.")
        while fold(skills[(roll := turn.roll(gang, f"D{len(skills)}", "skill")).total - 1]) in known:
            pass
        turn.tell(gang, f"rolls for a {set_name} skill.", roll, lead=fighter.name)
        learn(skills[roll.total - 1])

    def pick_from(skills: tuple[str, ...]) -> Question:
        choices = [Option(skill, skill, partial(learn, skill)) for skill in skills if fold(skill) not in known]
        return Question(f"{fighter.name}: pick a skill", entry=PickOne("skill", choices))

    def roll_unlisted(name: str) -> None:
        roll_for(name, tuple(f"{name[: MAX_NAME - 8]} skill {face}" for face in range(1, 7)))

    def form(label: str, example: str, use: Callable[[str], None]) -> Question:
        entry = Form(label, [Field(label, example)], lambda values: use(clean_name(values[0], label)))
        return Question(f"{fighter.name}: another skill set", entry=entry)

    sets = [
        Option(name, name, more=partial(pick_from, skills), detail=", ".join(skills))
        if advance.chosen
        else Option(name, name, partial(roll_for, name, skills), detail=", ".join(skills))
        for name, skills in turn.tables.of(Skills).sets.items()
        if not known.issuperset(map(fold, skills))
    ]
    other = partial(form, "Skill", "Acrobatic", learn)
    if not advance.chosen:
        other = partial(form, "Skill set", "Finesse", roll_unlisted)
    which = "any skill set" if advance.skill_set == "any" else f"one of their {advance.skill_set} skill sets"
    return Question(
        f"{fighter.name}: {skill_name(advance)}",
        [f"Pick {which}."],
        entry=PickOne("skill set", [*sets, Option("other", "Another set", more=other, detail="Such as a House's own")]),
    )
