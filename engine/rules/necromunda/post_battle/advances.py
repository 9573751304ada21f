"""What an advance does to a fighter, and which ones they can still take."""

from engine.model.catalogues import Advance, Advances, Skills
from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang
from engine.model.questions import Act, Question
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.abilities import has_ability
from engine.rules.necromunda.gangs.fighters import STAT_LIMITS, change_stat, improved
from engine.rules.necromunda.roster_sync.baselines import change_cost, note_xp_spent
from engine.rules.necromunda.tables.learning import skill_question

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
    extras = scene.tables.of(Skills).extra_advance
    extra = any(raised == stat and has_ability(fighter, name) for name, raised in extras.items())
    if fighter.advances.count(stat) - extra >= scene.tables.of(Advances).most.get(stat, abs(best - worst)):
        return False
    return stat not in fighter.profile or improved(stat, fighter.profile[stat], 1) != fighter.profile[stat]


def record_advance(turn: Turn, gang: Gang, fighter: Fighter, name: str, cost: int) -> None:
    note_xp_spent(gang, fighter)
    fighter.advances.append(name)
    turn.tell(
        gang, f"advances: {STAT_NAMES.get(name, name)}.", change=change_cost(gang, fighter, cost), lead=fighter.name
    )


def improve_stat(turn: Turn, gang: Gang, fighter: Fighter, stat: str, cost: int) -> None:
    record_advance(turn, gang, fighter, stat, cost)
    change_stat(turn, gang, fighter, stat, 1, told=True)


def promote(turn: Turn, gang: Gang, fighter: Fighter, rank: Rank) -> None:
    # The House's word for the old rank would now mislead.
    fighter.rank, fighter.type = rank, ""
    turn.tell(gang, f"is promoted to {rank.label}.", lead=fighter.name, headline=True)


def skill_name(advance: Advance) -> str:
    if advance.skill_set == "any":
        return "Random skill from any set"
    return f"{'Chosen' if advance.chosen else 'Random'} {advance.skill_set} skill"


def ask_skill(turn: Turn, gang: Gang, fighter: Fighter, advance: Advance, learnt: Act) -> Question:
    """`learnt` follows once the skill is settled."""

    def record(skill: str) -> None:
        record_advance(turn, gang, fighter, skill, advance.cost)
        learnt()

    question = skill_question(turn, gang, fighter, record, chosen=advance.chosen)
    which = "any skill set" if advance.skill_set == "any" else f"one of their {advance.skill_set} skill sets"
    question.title, question.lines = f"{fighter.name}: {skill_name(advance)}", [f"Pick {which}."]
    return question
