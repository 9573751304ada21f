"""The hunting ground, the Malstrain's force and what is left of its reinforcement deck."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from engine.model.battle import Battle, Role, Side
from engine.model.names import counted, listed
from engine.model.questions import Option, Question
from engine.model.story import Card, Line, Lines
from engine.model.tables import catalogue
from engine.model.tabletop.tracker import Deed
from engine.model.tabletop.underhells import GENESTEALER, SCUM, TYRAMITE, Brood, Underhells, UnderhellsRules
from engine.rules.necromunda.battle.supplements.wording import labelled

HUNTERS, MALSTRAIN = 0, 1  # positions in Battle.sides


def is_malstrain(battle: Battle, place: int) -> bool:
    return battle.underhells is not None and place == MALSTRAIN


def deck(battle: Battle, underhells: Underhells) -> list[str]:
    """The cards that have not been drawn. A Tyramite comes on with the Brood Scum that it is attached to."""
    held = Brood(*(force - deployed for force, deployed in zip(underhells.force, underhells.deployed, strict=True)))
    cards = Counter(
        {SCUM: held.scum - held.tyramites, f"{SCUM} with {TYRAMITE}": held.tyramites, GENESTEALER: held.genestealers}
    )
    cards.subtract(name for mark in battle.tracker.of(Deed.REINFORCED) for name in mark.names)
    return list(cards.elements())


def brood_in_words(brood: Brood) -> str:
    kinds = (
        counted(brood.scum, SCUM, SCUM),
        counted(brood.tyramites, TYRAMITE),
        counted(brood.genestealers, GENESTEALER),
    )
    return listed(words for words, count in zip(kinds, brood, strict=True) if count)


def _gloom() -> Line:
    return Line(f"{catalogue(UnderhellsRules).visibility}″, except for Spyrers and Genestealers", lead="Visibility:")


def underhells_status(battle: Battle, underhells: Underhells) -> Lines:
    cards = f"{counted(len(deck(battle, underhells)), 'card')} left"
    return [
        _gloom(),
        Line(str(battle.sides[HUNTERS].report.crystals or 0), lead="Data Crystals:"),
        Line(
            cards if underhells.points else "none until you build and deploy the Malstrain", lead="Reinforcement deck:"
        ),
    ]


def points_in_words() -> str:
    rules = catalogue(UnderhellsRules)
    return f"{rules.points}: {listed(f'{cost} for each {unit}' for unit, cost in rules.costs.items())}."


def underhells_side(underhells: Underhells, place: int) -> Lines:
    rules = catalogue(UnderhellsRules)
    if place == HUNTERS:
        return labelled(rules.hunters)
    force = {"Force": "not built yet. Build it in the round tracker.", "Reinforcements": rules.reinforcements}
    if underhells.points:
        force = {
            "Force": f"{brood_in_words(underhells.force)} ({rules.cost(underhells.force)} of {underhells.points} MP)",
            "Deployed": brood_in_words(underhells.deployed) if any(underhells.deployed) else "not yet.",
            "Reinforcements": f"{underhells.reinforcements} a round. {rules.reinforcements}",
        }
    return labelled({"MP": points_in_words()} | force | rules.malstrain)


def add_underhells_briefing(underhells: Underhells, card: Card) -> None:
    rules = catalogue(UnderhellsRules)
    mats = f"Two, 24″ by 18″: {rules.phases[underhells.phase]}. The Malstrain player turns them as they like."
    card.add(f"Hunting ground: {underhells.phase} phase", [*labelled({"Mats": mats} | rules.ground), _gloom()])


def make_underhells(battle: Battle, phase: str) -> None:
    """The battle has the hunters as its only side so far."""
    battle.sides.append(Side("The Malstrain", Role.DEFENDER))
    battle.scenario, battle.underhells = battle.kind.value, Underhells(phase)


def phase_question(option: Callable[[str], Option]) -> Question:
    phases = catalogue(UnderhellsRules).phases
    options = [replace(option(phase), detail=f"Two mats, {mats}.") for phase, mats in phases.items()]
    return Question("Which phase of the Underhells?", options=options)
