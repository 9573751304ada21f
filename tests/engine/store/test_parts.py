import zlib
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.model.battle import Battle, BattleKind
from engine.model.fighter import Departed
from engine.store.deltas import delta, replay, snapshot
from engine.store.formats import current_format
from engine.store.parts import changes, join, split
from tests.club import Club


def test_a_delta_holds_only_what_changed_and_follows_the_size_of_the_change():
    club = Club(8)
    before = split(club.campaign)
    club.b.credits += 1
    after = split(club.campaign)
    assert changes(before, after) == ["game/gangs/2"]
    assert len(delta(before, after, ["game/gangs/2"])) < 40


def test_members_come_and_go_and_keep_their_order():
    club = Club(3)
    before = split(club.campaign)
    club.game.gangs = {3: club.c, 1: club.a}
    club.game.battles[4] = Battle(4, BattleKind.SKIRMISH, 1, [])
    after = split(club.campaign)
    parts = replay([snapshot(before), delta(before, after, changes(before, after))])
    assert parts == after
    assert msgspec.json.encode(join(parts, current_format())) == msgspec.json.encode(club.campaign)


def test_a_field_added_since_takes_its_default_and_an_unknown_one_is_refused():
    campaign = Club().campaign
    parts = split(campaign)
    del parts["game/battles_made"], parts["campaign/wake_at"]
    assert join(parts, current_format()) == campaign
    with pytest.raises(msgspec.ValidationError, match="long_gone"):
        join(parts | {"game/long_gone": msgspec.msgpack.encode(1)}, current_format())


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.dictionaries(st.sampled_from(["a", "b", "c"]), st.text("xy", max_size=6).map(str.encode)), min_size=1)
)
def test_any_run_of_changes_is_replayed_exactly(states):
    chain = [snapshot(states[0]), *(delta(old, new, changes(old, new)) for old, new in pairwise(states))]
    assert replay(chain) == states[-1]


def test_a_memory_that_format_2_compressed_is_read():
    club = Club()
    club.a.memory.departed = [Departed(7, "Marl", "dies", 1)]
    parts = split(club.campaign)
    parts["memory/1"], parts["memory/2"] = zlib.compress(parts.pop("remembered/1")), b""
    del parts["remembered/2"]
    assert join(parts, 2) == club.campaign
