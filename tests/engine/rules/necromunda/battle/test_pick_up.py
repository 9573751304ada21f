"""A pick-up game: injuries, XP, Heat and rewards count. Nothing is at stake, and it earns no title."""

import pytest

from engine.model.battle import Stage
from engine.model.pace import DAY
from engine.model.refusal import Refusal
from engine.rules.kernel.lanes import holding_decisions
from tests.club import ARBITRATOR, text_of
from tests.cycle import begin_cycle, club_with_land, fight, fill_in, report
from tests.engine.rules.running.corrections.test_corrections import confirm, edit, reopen
from tests.time_passing import letters, set_deadline, wait


@pytest.fixture
def club():
    club = club_with_land()
    begin_cycle(club)
    return club


def enter(club):
    return club.answer(club.a, "Blades", "Another scenario", values=["Last Stand"], ref="PickUpGame-")


def choose_setting(club, value):
    club.answer(ARBITRATOR, "Pick-up games", value, ref="SettingsMenu-")


def test_injuries_count_but_the_win_earns_no_reputation_and_no_battle_fought(club):
    enter(club)
    assert "Last Stand" in text_of(letters(club, None)[0])
    assert {each.pending.kind for each in holding_decisions(club.scene())} == {"Declare"}
    battle = fight(club, club.a, "Ashes won", {2: [5]})
    assert battle.stage is Stage.FINISHED and battle.scenario == "Last Stand"
    assert [roll.gang for roll in club.history.rolls if "injur" in roll.purpose][:1] == [2]
    assert (club.reputation(club.a), club.a.battles_fought, club.b.battles_fought) == (club.reputation(club.b), 0, 0)


def test_nor_does_a_correction_of_it(club):
    enter(club)
    fight(club, club.a, "Ashes won")
    reopen(club)
    edit(club, "Change result", "Blades won")
    confirm(club)
    assert club.game.battles[1].result.winners == (1,)
    assert (club.reputation(club.a), club.b.battles_fought) == (club.reputation(club.b), 0)


def test_silence_does_not_confirm_it(club):
    set_deadline(club, "Confirming a report", "1 day")
    enter(club)
    battle = fill_in(club, club.a, "Ashes won", {2: [1]})
    for label in ("Nothing else", "Leave them for now", "Confirm and send"):
        if any(option.label == label for option in club.question(club.a, "Report result", ref="Fight").options):
            report(club, club.a, label)
    wait(club, DAY)
    assert battle.stage is Stage.DISPUTED and club.asked(None) == ["RuleOnDispute"]


def test_either_player_can_call_it_off_and_a_second_tap_makes_no_second_game(club):
    enter(club)
    with pytest.raises(Refusal, match="not settled yet"):
        enter(club)
    club.answer(club.b, "Call it off", "Confirm", ref="Fight")
    assert [battle.stage for battle in club.game.battles.values()] == [Stage.VOID]


@pytest.mark.parametrize(("ruling", "battles"), [("Allow it", 1), ("Refuse", 0)])
def test_the_arbitrator_may_have_to_approve(club, ruling, battles):
    choose_setting(club, "The Arbitrator approves")
    enter(club)
    assert not club.game.battles
    club.answer(ARBITRATOR, ruling)
    assert len(club.game.battles) == battles == club.asked(club.a).count("Fight")


def test_it_is_refused_where_it_never_counts_or_the_opponent_is_away(club):
    club.b.away_until = club.now + DAY
    with pytest.raises(Refusal, match="Blades is away"):
        enter(club)
    choose_setting(club, "Never")
    with pytest.raises(Refusal, match="do not count"):
        enter(club)
    assert "Report a pick-up game" not in [each.label for each in club.question(club.a, ref="GangMatters-").options]
