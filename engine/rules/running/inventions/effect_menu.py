"""Adding an effect from a menu, for anyone who would rather not type its shorthand."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.model.effects import Effect
from engine.model.inventions import InventedItem, Invention
from engine.model.names import capitalised
from engine.model.questions import Field, Form, Option, PickOne, Question, Select
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.running.inventions.checks import follows_a_battle, gang_tables
from engine.rules.running.inventions.shorthand import read_effects


class _Blank(NamedTuple):
    label: str
    before: str  # the shorthand on either side of the answer
    asked: Field | Select
    after: str = ""
    personal: bool = False


def _amount(example: str) -> Field:
    return Field("How much", example, hint="A number or dice. Start with a minus for a loss.")


def _which(label: str, *names: str) -> Select:
    return Select(label, [Option(name, name) for name in names], least=1, most=1)


def _blanks(scene: Scene, invention: Invention) -> list[_Blank]:
    figures = [
        "reputation",
        *(["Heat"] if "heat" in ruleset_of(scene.game).figures else []),
        *scene.game.inventions.resources,
    ]
    blanks = [
        _Blank("Credits", "", _amount("D6x10"), " credits"),
        *(_Blank(capitalised(name), "", _amount("1"), f" {name}") for name in figures),
        _Blank("An item for the stash", "item: ", Field("Which item", "Lasgun x2")),
    ]
    if follows_a_battle(invention):
        return blanks
    tables = gang_tables(scene.game).values()
    return [
        *blanks,
        _Blank("Free gear", "gear: ", Field("Worth how many credits", "D6x10")),
        _Blank("A free fighter", "recruit: ", _which("Which rank", "Juve", "Ganger")),
        *([_Blank("A roll on a table", "roll: ", _which("Which table", *tables))] if tables else []),
        _Blank("A note on its battle cards, for a cycle", "note: ", Field("The note", "Wet powder")),
        _Blank("XP", "", _amount("D3"), " XP", personal=True),
        _Blank("A skill", "skill: ", Field("Which skill", "Fearsome"), personal=True),
        _Blank("Harm", "", _which("What harm", "Injury", "Recovery", "Convalescence", "Dies"), personal=True),
    ]


def effect_menu(scene: Scene, invention: Invention, add: Callable[[tuple[Effect, ...]], object]) -> Question:
    def form(blank: _Blank) -> Question:
        def submit(values: list[str]) -> None:
            who = f"{values[1]}: " if values[1:] else ""
            add(read_effects(scene, f"{who}{blank.before}{values[0]}{blank.after}"))

        whom = _which("For whom", "Random fighter", "Chosen fighter", "Each fighter")
        fields = [blank.asked, whom] if blank.personal and not isinstance(invention, InventedItem) else [blank.asked]
        return Question(blank.label, entry=Form("Add it", fields, submit))

    # A resource may have the name of another entry.
    choices = [
        Option(blank.label + blank.after, blank.label, more=partial(form, blank)) for blank in _blanks(scene, invention)
    ]
    return Question(f"Add an effect to {invention.name}", entry=PickOne("effect", choices))
