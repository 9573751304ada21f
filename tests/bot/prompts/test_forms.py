from random import Random

import pytest
from discord import ComponentType

from bot.prompts.forms import modal, submitted
from engine.autoplay.player import _random_values
from engine.model.questions import Field, Form, Option, Question, Select, picks
from engine.model.refusal import Refusal
from tests.bot.limits import check_modal


def fighters(count):
    return [Option(f"a long key {number}", f"Fighter {number}") for number in range(count)]


def form(got, count=3):
    fields = [
        Select("Who fought", fighters(count), ["a long key 1"]),
        Select("What happened", fighters(2), ticks=True),
        Select("MVP", fighters(3), least=1, most=1, hint="Their best fighter."),
        Field("Story", "We won.", required=False),
    ]
    return Form("Report", fields, got.extend)


def parts_of(entry, draft=None):
    made = modal(Question("Report", entry=entry), "id", draft)
    check_modal(made)
    return made["components"]


def test_lists_tick_boxes_and_text_come_back_as_one_value_each():
    entry = form(got := [])
    crew, ticks, mvp, story = (part["component"] for part in parts_of(entry))
    assert [option.get("default", False) for option in crew["options"]] == [False, True, False]
    assert (ticks["type"], ticks["required"], mvp["required"]) == (ComponentType.checkbox_group.value, False, True)
    crew["values"] = [option["value"] for option in crew["options"][:2]]
    mvp["values"], story["value"] = [mvp["options"][2]["value"]], " Close. "
    entry.submit(submitted({"components": [{"component": each} for each in (crew, ticks, mvp, story)]}))
    assert [*map(picks, got[:3]), got[3]] == [["a long key 0", "a long key 1"], [], ["a long key 2"], "Close."]


def test_a_list_too_long_for_a_menu_takes_typed_names():
    entry = form(got := [], count=26)
    parts = parts_of(entry)
    assert parts[0]["component"]["value"] == "Fighter 1"
    parts[0]["component"]["value"] = "fighter 25\n\n Fighter 3 "
    parts[2]["component"]["values"] = ["a long key 0"]
    entry.submit(submitted({"components": parts}))
    assert picks(got[0]) == ["a long key 25", "a long key 3"]


def test_a_refusal_names_the_list_and_the_picks_are_kept():
    entry, draft = form([]), [fighters(3)[2].token, "", "", ""]
    with pytest.raises(Refusal, match="Under “MVP”, pick at least 1"):
        entry.submit(draft)
    assert parts_of(entry, draft)[0]["component"]["options"][2]["default"]


def test_a_scripted_player_fills_in_every_kind_of_part():
    entry = form(got := [])
    entry.submit(_random_values(entry, Random(1)))
    assert (picks(got[0]), len(picks(got[2])), got[3]) == (["a long key 1"], 1, "We won.")
