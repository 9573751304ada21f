"""A correction that changes who was hurt, killed or held captive."""

import pytest

from engine.model.fighter import Captivity, Item, Rank
from engine.model.game import Phase
from engine.model.story import Kind
from engine.rules.necromunda.gangs.fighters import remove_fighter
from tests.club import ARBITRATOR
from tests.cycle import (
    advance,
    club_with_land,
    fight,
    open_battle,
)
from tests.engine.rules.running.corrections.test_corrections import (
    casualty,
    confirm,
    edit,
    preview,
    reopen,
)
from tests.engine.rules.running.corrections.test_history import REVERSE, change_result
from tests.soak.corrections import books


def retype_injury(club, d66, label="Confirm"):
    reopen(club)
    edit(club, "Type injury dice", values=[d66])
    confirm(club, label)


def test_a_leader_killed_by_a_correction_comes_back_as_they_were_and_the_heir_steps_down():
    club = club_with_land()
    club.a.fighters[2].rank, club.a.leader.gear = Rank.SPECIALIST, [Item("Heirloom", 45)]
    casualty(open_battle(club), 15, fighter=1)
    club.a.leader.xp, club.a.leader.advances = 9, ["+1 WS"]
    before = books(club.game)
    retype_injury(club, 66)
    assert (club.a.leader.name, club.a.stash) == ("Champ", [Item("Heirloom", 45)])
    retype_injury(club, 15)
    assert books(club.game) == before


def test_the_gear_of_one_killed_by_a_correction_leaves_the_stash_when_they_are_brought_back_by_hand():
    club = open_battle()
    club.a.fighters[3].gear = [Item("Plasma Gun", 100)]
    casualty(club, 15)
    retype_injury(club, 66)
    assert club.a.stash == [Item("Plasma Gun", 100)]
    club.answer(ARBITRATOR, "Ashes", "Gunner", ref="FighterOverride-", values=["Gunner", "Ganger", "100", "0", ""])
    assert (club.a.fighters[3].gear, club.a.stash) == ([Item("Plasma Gun", 100)], [])


@pytest.mark.parametrize("rolls", [(66,), (15, 66), (66, 15, 66)])
def test_one_who_is_revived_by_hand_and_then_spared_earns_the_battles_xp_once(rolls):
    club = open_battle()
    club.script("participation 3", 2)
    casualty(club, rolls[0])
    for d66 in rolls[1:]:
        retype_injury(club, d66)
    card = club.question(ARBITRATOR, "Ashes", "Gunner", ref="FighterOverride-").entry.fields
    club.answer(ARBITRATOR, "Ashes", "Gunner", ref="FighterOverride-", values=[field.initial for field in card])
    retype_injury(club, 15)
    assert (club.a.fighters[3].xp, club.a.fighters[3].record.battles) == (2, 1)


def test_a_corrections_new_dice_are_announced_and_logged_once():
    club = open_battle()
    casualty(club, 15)
    for d66, new in ((11, 1), (15, 0), (11, 0)):
        club.history.rolls.clear()
        retype_injury(club, d66)
        assert [roll.purpose for roll in club.history.rolls] == ["lesson learned"] * new
        shown = [line.roll for card in club.posted(Kind.OVERRIDE)[-1:] for line in card.lines if line.roll]
        assert shown == [f"D3 {roll.faces[0]}" for roll in club.history.rolls]


def test_one_who_was_spared_by_a_correction_is_lost_again_when_it_is_corrected_back():
    club = open_battle()
    club.a.fighters[3].gear = [Item("Plasma Gun", 100)]
    club.script("participation 3", 2)
    casualty(club, 61)
    club.script("doc", 1)
    advance(club)
    before = books(club.game)
    retype_injury(club, 16, REVERSE)
    assert (club.a.fighters[3].xp, club.a.fighters[3].unfit) == (2, "")
    retype_injury(club, 61, REVERSE)
    assert books(club.game) == before


def test_a_loss_that_was_kept_is_not_offered_again():
    club = open_battle()
    casualty(club, 61)
    club.script("doc", 1)
    advance(club)
    retype_injury(club, 16, "Confirm, and keep what followed")
    retype_injury(club, 61)
    reopen(club)
    edit(club, "Type injury dice", values=[16])
    assert "lost since" not in preview(club)


def test_captives_freed_with_a_mine_go_back_to_it():
    club = club_with_land()
    stake = club.territory("Old Ruins 2")
    club.a.fighters[5].captivity = Captivity(club.b.id, 1, rescue_spent=True, mine=stake.id)
    fight(open_battle(club, takeover=True), club.a, "Draw")
    before = books(club.game)
    change_result(club, "Ashes won")
    assert not club.a.fighters[5].captivity
    change_result(club, "Draw")
    assert books(club.game) == before


def test_one_who_retired_is_not_brought_back_over_an_injury_that_they_never_bore():
    club = open_battle()
    casualty(club, 15)
    club.do(lambda turn: remove_fighter(turn, club.a, club.a.fighters[3], "retires", dead=False))
    before = books(club.game)
    retype_injury(club, 61)
    retype_injury(club, 15)
    assert books(club.game) == before


@pytest.mark.parametrize(("how", "dead"), [("retires", False), ("is killed", True)])
def test_one_who_is_brought_back_and_lost_again_keeps_their_own_way_of_leaving(how, dead):
    club = open_battle()
    casualty(club, 61)
    club.do(lambda turn: remove_fighter(turn, club.a, club.a.fighters[3], how, dead=dead))
    retype_injury(club, 15, REVERSE)
    assert 3 in club.a.fighters
    retype_injury(club, 66)
    assert [(gone.how, gone.killed_in, gone.last_battle.battles) for gone in club.a.memory.departed] == [(how, 0, 0)]


def test_a_recovery_that_this_wrap_up_would_have_ended_is_not_begun():
    club = open_battle()
    casualty(club, 15)
    advance(club)
    club.game.phase = Phase.DOWNTIME
    retype_injury(club, 44)
    assert (club.a.fighters[3].injuries, club.a.fighters[3].unfit) == (["Eye Injury"], "")
