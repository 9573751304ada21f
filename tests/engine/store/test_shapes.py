from enum import StrEnum
from importlib.metadata import version

import msgspec
import pytest
from msgspec import defstruct

from engine.model.campaign import Campaign
from engine.model.strict import Strict
from engine.rules.kernel.steps import Rule
from engine.store import formats
from tests.engine.store import shapes
from tests.engine.store.releasing import RELEASES

NOW = shapes.everything()


@pytest.mark.parametrize("kept", sorted(RELEASES.glob("*.shapes")), ids=lambda kept: kept.name)
def test_what_a_release_stored_has_only_been_added_to_or_has_an_upgrade(kept):
    released, stored_format = shapes.read(kept.read_text())
    assert not shapes.unguarded(released, NOW, stored_format), "See 'Changing what is stored' in docs/storage.md"


def test_this_release_has_kept_every_shape_so_that_the_next_is_guarded():
    kept, _ = shapes.read((RELEASES / f"{version('underhive')}.shapes").read_text())
    assert kept == NOW, "Raise the version, and run python -m tests.engine.store.releasing"


def renamed(old, new):
    return {name.replace(old, new): shape for name, shape in NOW.items()}


@pytest.mark.parametrize("name", ["Gang.heat_due", "ConfirmReport"])
def test_a_rename_is_caught_until_an_upgrade_covers_it(name, monkeypatch):
    latest, later = formats.current_format(), renamed(name, f"{name}2")
    assert shapes.unguarded(NOW, later, latest) == [name]
    monkeypatch.setitem(formats.UPGRADES, latest + 1, [formats.Upgrade(print, (name,))])
    assert shapes.unguarded(NOW, later, latest) == []


def test_no_upgrade_excuses_a_rename_in_what_the_records_hold(monkeypatch):
    latest, name = formats.current_format(), "Fighter.captivity"
    monkeypatch.setitem(formats.UPGRADES, latest + 1, [formats.Upgrade(print, (name,))])
    assert shapes.unguarded(NOW, renamed(name, "Fighter.held"), latest) == [name]


def thing(*fields, **options):
    return shapes.shapes_of(defstruct("Thing", fields, **options))


def colours(*values):
    return "colour", StrEnum("Colour", values)


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        (thing(("a", int)), thing(("a", int), ("b", int, 0)), []),
        (thing(("a", int)), thing(("a", int, 3)), []),
        (thing(("a", dict[int, list[int]])), thing(("a", dict[int, list[int | str]] | None)), []),
        (thing(colours("red")), thing(colours("red", "blue")), []),
        (thing(("a", int)), thing(("a", int), ("b", int)), ["Thing.b"]),
        (thing(("a", int, 0)), thing(), ["Thing.a"]),
        (thing(("a", int, 0)), thing(("a", int, 1)), ["Thing.a"]),
        (thing(("a", int, 0)), thing(("a", int)), ["Thing.a"]),
        (thing(("a", dict[int, str])), thing(("a", dict[str, int])), ["Thing.a"]),
        (thing(("a", int | None)), thing(("a", int)), ["Thing.a"]),
        (thing(colours("red", "blue")), thing(colours("red")), ["Colour.blue"]),
        (thing(tag="a"), thing(tag="b"), ["Thing"]),
        (
            thing(("a", int), ("b", int), array_like=True),
            thing(("b", int), ("a", int), array_like=True),
            ["Thing.a", "Thing.b"],
        ),
    ],
)
def test_only_additions_pass(old, new, broken):
    assert shapes.breaks(old, new) == broken


def test_no_part_of_the_state_drops_an_unknown_field():
    stored = [kind for kind in shapes.classes_in(Campaign) if issubclass(kind, msgspec.Struct)]
    assert len(stored) > 50
    assert [kind for kind in (*stored, Rule) if not issubclass(kind, Strict)] == []
    with pytest.raises(msgspec.ValidationError, match="unknown field `held`"):
        msgspec.convert({"held": 1}, Campaign)
