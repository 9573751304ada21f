"""/rules against queries as players would type them."""

import tomllib
from pathlib import Path

import pytest

from engine.model.refusal import Refusal
from engine.views.rulebook.lookup import AS_PRINTED, look_up


def outcomes(name):
    """Each query's fate: right, wrong, on the first button, or missed."""
    for query, wanted in tomllib.loads(Path(__file__).with_name(f"queries_{name}.toml").read_text("utf-8")).items():
        try:
            card, offers, sure = look_up(AS_PRINTED, query)
        except Refusal:
            offers, sure = {}, False
        if sure:
            yield query, "right" if card.title in wanted else "wrong"
        elif wanted:
            yield query, "first button" if next(iter(offers.values()), "") in wanted else "missed"
        else:
            yield query, "right"


@pytest.mark.parametrize("name", ["before_tuning", "tuned_on", "held_out"])
def test_nine_in_ten_are_right_first_time_and_none_is_answered_wrongly(name):
    fates = dict(outcomes(name))
    assert [query for query, fate in fates.items() if fate == "wrong"] == []
    short = {query: fate for query, fate in fates.items() if fate != "right"}
    assert len(short) <= len(fates) / 10, short
