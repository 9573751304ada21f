"""Building the Malstrain's force within its points, and saying which of it starts on the table."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine.model.battle import Battle
from engine.model.dice import parse
from engine.model.limits import MAX_FIGHTERS, read_number
from engine.model.names import counted
from engine.model.questions import Field, Form, Option, PickOne, Question, Tone
from engine.model.refusal import Refusal
from engine.model.story import Line, Lines
from engine.model.tables import catalogue
from engine.model.tabletop.tracker import Deed, Mark
from engine.model.tabletop.underhells import GENESTEALER, SCUM, TYRAMITE, Brood, Underhells, UnderhellsRules
from engine.rules.necromunda.battle.supplements.underhells_briefing import MALSTRAIN, brood_in_words
from engine.rules.necromunda.battle.tabletop.taps import AtTable

_KINDS = (SCUM, f"{TYRAMITE}s", f"{GENESTEALER}s")
_ANY_LEVEL = "The Broodthrone, or no limit"


def _is_fixed(battle: Battle) -> bool:
    """The force cannot change once a card has been drawn from it."""
    return any(mark.names for mark in battle.tracker.of(Deed.REINFORCED))


def awaits_deployment(battle: Battle) -> bool:
    """Whether the starting force is still to be chosen. Until it is, the whole force would count as reinforcements."""
    underhells = battle.underhells
    return bool(underhells and underhells.points and not any(underhells.deployed) and not _is_fixed(battle))


def force_options(table: AtTable, underhells: Underhells) -> list[Option]:
    if _is_fixed(table.battle):
        return []
    levels = partial(_levels, table, underhells)
    if not underhells.points:
        return [Option("force", "Build the Malstrain", more=levels, tone=Tone.MAIN)]
    tone = Tone.PLAIN if any(underhells.deployed) else Tone.MAIN
    return [
        Option("deploy", "Deploy the Malstrain", more=partial(_deploying, table, underhells), tone=tone),
        Option("force", "Rebuild the Malstrain", more=levels),
    ]


def _levels(table: AtTable, underhells: Underhells) -> Question:
    rules = catalogue(UnderhellsRules)
    limits = {level: f"Up to {counted(most, GENESTEALER)}" for level, most in rules.most_genestealers.items()}
    choices = [
        Option(level, level, more=partial(_building, table, underhells, level), detail=limit)
        for level, limit in (limits | {_ANY_LEVEL: ""}).items()
    ]
    lines: Lines = [
        ", ".join(f"{kind} {cost} MP" for kind, cost in rules.costs.items()) + ".",
        "Each Brood Scum has up to 40 credits of gear, and can have a Tyramite attached.",
        "The scenario gives the points and the reinforcements.",
    ]
    return Question("How deep is this battle?", lines, entry=PickOne("level", choices))


def _brood_fields(shown: Brood, example: Brood, where: str) -> list[Field]:
    return [
        Field(f"{kind} {where}", str(sample), str(count or ""), required=False)
        for kind, count, sample in zip(_KINDS, shown, example, strict=True)
    ]


def _read_brood(values: list[str]) -> Brood:
    counts = (read_number(value or "0", kind, most=MAX_FIGHTERS) for kind, value in zip(_KINDS, values, strict=True))
    brood = Brood(*counts)
    if brood.tyramites > brood.scum:
        raise Refusal(f"Each {TYRAMITE} is attached to one of the {SCUM}, so there cannot be more of them.")
    return brood


def _building(table: AtTable, underhells: Underhells, level: str) -> Question:
    rules = catalogue(UnderhellsRules)

    def build(values: list[str]) -> Iterator[Mark]:
        points, force = read_number(values[0], "Malstrain Points", 1, MAX_FIGHTERS), _read_brood(values[1:4])
        if not force.scum:
            raise Refusal(f"The force needs at least one of the {SCUM}.")
        if rules.cost(force) > points:
            raise Refusal(f"That force costs {rules.cost(force)} MP, and there are {points} to spend.")
        if force.genestealers > (most := rules.most_genestealers.get(level, force.genestealers)):
            raise Refusal(f"{level} allows {counted(most, GENESTEALER)} at most.")
        parse(values[4] or "0")
        built = Underhells(underhells.phase, points, force, reinforcements=values[4].upper() or "0")
        yield Mark(Deed.FORCE, [Line(f"{brood_in_words(force)}.", lead="The force:")], MALSTRAIN, force=built)

    fields = [
        Field("Malstrain Points", "11", str(underhells.points or "")),
        *_brood_fields(underhells.force, Brood(6, 2, 1), "in the force"),
        Field("Reinforcements a round: a number, or dice", "D3", underhells.reinforcements, required=False),
    ]
    return Question("Build the Malstrain", entry=Form("Build the Malstrain", fields, table.tap(build)))


def _deploying(table: AtTable, underhells: Underhells) -> Question:
    force = underhells.force

    def deploy(values: list[str]) -> Iterator[Mark]:
        deployed = _read_brood(values)
        if not any(deployed):
            raise Refusal("At least one of the Malstrain starts on the table. The scenario says how many.")
        if any(count > held for count, held in zip(deployed, force, strict=True)):
            raise Refusal(f"The force has only {brood_in_words(force)}.")
        if force.tyramites - deployed.tyramites > force.scum - deployed.scum:
            raise Refusal(f"Each {TYRAMITE} left in the deck needs one of the {SCUM} there. Deploy more of them.")
        if (fighters := deployed.scum + deployed.genestealers) > force.scum:
            raise Refusal(f"To start with {fighters} fighters, the force needs that many {SCUM}; it has {force.scum}.")
        line = Line(f"{brood_in_words(deployed)}.", lead="Deployed:")
        yield Mark(Deed.FORCE, [line], MALSTRAIN, force=replace(underhells, deployed=deployed))

    fields = _brood_fields(underhells.deployed, Brood(4, 1, 0), "deployed")
    return Question("Deploy the Malstrain", entry=Form("Who starts on the table?", fields, table.tap(deploy)))
