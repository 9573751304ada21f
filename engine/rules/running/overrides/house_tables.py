"""Replacing a dice table for one campaign with an edited copy."""

from functools import partial
from importlib import resources

import msgspec

from engine.model.limits import clean_note
from engine.model.names import find, first_few
from engine.model.questions import PickOne, Question
from engine.model.refusal import Refusal
from engine.model.tables import Table
from engine.rules.kernel.reasons import override_option
from engine.rules.kernel.ruleset import tables_of
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Command, Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.tables.checks import table_faults
from engine.rules.running.inventions.checks import check_resources

_FAULTS_SHOWN = 10


def table_names(scene: Scene) -> dict[str, str]:
    """Each table's id, by the name that it ships with, which a replacement cannot change."""
    return {table.name: id for id, table in tables_of(scene.game).items()}


def table_id(scene: Scene, name: str) -> str:
    names = table_names(scene)
    return name if name in names.values() else names[find(name, names, str, "table")]


def table_file(scene: Scene, name: str) -> tuple[str, bytes]:
    """The table that this campaign plays by, as a file to edit."""
    id = table_id(scene, name)
    replaced = scene.game.tables.get(id)
    file = f"{id}.toml"
    return file, msgspec.toml.encode(replaced) if replaced else (resources.files("data") / "tables" / file).read_bytes()


class ReplaceTable(Command, frozen=True):
    access = Access.ARBITRATOR

    name: str
    table: Table
    reason: str = ""

    def run(self, turn: Turn) -> None:
        id = table_id(turn, self.name)
        if faults := table_faults(turn.tables, id, self.table):
            raise Refusal("\n".join(["That table cannot be played:", *first_few(faults, _FAULTS_SHOWN)]))
        check_resources(turn.game.inventions, self.table)
        before = turn.tables[id]
        with turn.override(f"House rule: {before.name}", clean_note(self.reason, "The reason")):
            turn.game.tables[id] = self.table
            for row in self.table.rows:
                if row not in before.rows:
                    turn.tell(None, row.text, lead=f"{row.roll}: {row.name or 'Nothing'}")


class HouseTables(Menu, frozen=True):
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        def restore(id: str) -> None:
            del turn.game.tables[id]
            turn.tell(None, "is played as printed again.", lead=turn.tables[id].name)

        choices = [
            override_option(turn, id, table.name, f"House rule: {table.name}", partial(restore, id))
            for id, table in turn.game.tables.items()
        ]
        lines = ["Name a table in /arbitrator table to get a copy. Edit it, and send it back with the same command."]
        return Question("House tables", [*lines], entry=PickOne("table to restore", choices) if choices else None)
