from itertools import pairwise

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.model.battle import Battle, BattleKind
from engine.model.copying import copied
from engine.model.fighter import Departed, Item
from engine.rules.necromunda.gangs.books import add_credits
from engine.store.deltas import delta, replay, snapshot
from engine.store.formats import current_format
from engine.store.parts import changes, join, split, watch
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
    st.lists(
        st.dictionaries(st.sampled_from(["a", "b", "memory/1"]), st.text("xy", max_size=6).map(str.encode)), min_size=1
    )
)
def test_any_run_of_changes_is_replayed_exactly(states):
    chain = [snapshot(states[0]), *(delta(old, new, changes(old, new)) for old, new in pairwise(states))]
    assert replay(chain) == states[-1]


def test_a_gang_is_the_same_packed_or_not_and_its_departed_cost_a_change_nothing():
    club = Club()
    club.a.memory.departed = [Departed(number, f"Fighter {number**3}", "dies", number) for number in range(100)]
    unpacked = copied(club.campaign)
    club.game.pack()
    before = split(club.campaign)
    assert join(before, current_format()) == unpacked
    unpacked.game.gangs[1].memory.departed.pop()
    assert join(before, current_format()) != unpacked
    club.do(lambda turn: add_credits(turn, club.a, len(club.a.memory.departed), "Wages"))
    after = split(club.campaign)
    assert [key for key in changes(before, after) if key.endswith("/1")] == ["game/gangs/1"]


@pytest.mark.parametrize(
    ("change", "part"),
    [
        (lambda gang: setattr(gang.leader, "xp", 3), "fighters/1"),
        (lambda gang: gang.fighters[2].skills.append("Nerves"), "fighters/1"),
        (lambda gang: setattr(gang, "fighters", {}), "fighters/1"),
        (lambda gang: gang.stash.append(Item("Knife")), "stash/1"),
        (lambda gang: setattr(gang, "stash", [Item("Knife")]), "stash/1"),
        (lambda gang: gang.memory.last_checklist.append(("Kid", "dies")), "memory/1"),
    ],
)
def test_a_watched_campaign_has_every_change_found_and_the_rest_left_unencoded(change, part):
    club = Club()
    before = split(club.campaign)
    watch(club.campaign)
    change(club.a)
    assert club.b.wealth
    after = split(club.campaign, before)
    assert changes(before, after) == [part]
    assert after["fighters/2"] is before["fighters/2"]
