"""The rewards of a scenario whose result is corrected or ruled on."""

import pytest

from tests.club import ARBITRATOR
from tests.cycle import (
    agree,
    fight,
    fill_in,
    open_battle,
    report,
)
from tests.engine.rules.running.corrections.test_corrections import (
    THE_TRAP,
    confirm,
    edit,
    reopen,
)
from tests.soak.corrections import books


def test_a_new_result_that_is_confirmed_at_once_pays_its_scenarios_rewards():
    club = open_battle(scenario=THE_TRAP)  # D6x10 credits for a win, and D3x10 for a loss
    club.script("scenario credits", 5, gang=club.a)
    club.script("scenario credits", 1, gang=club.b)
    fight(club, club.a, "Ashes won")
    reopen(club)
    edit(club, "Change result", "Blades won")
    confirm(club)
    assert club.a.credits - 100 in (10, 20, 30) and club.b.credits - 100 in range(10, 61, 10)
    assert [side.report.rewards.credits for side in club.game.battles[1].sides] == ["D3x10", "D6x10"]


@pytest.mark.parametrize("in_one_draft", [False, True])
def test_a_result_that_is_changed_back_has_the_rewards_that_were_typed_for_it(in_one_draft):
    club = open_battle(scenario=THE_TRAP)
    battle = fill_in(club, club.a, "Ashes won")
    report(club, club.a, "More for Ashes", "Scenario rewards", values=["45", "2"])
    agree(club, club.a, battle)
    before = books(club.game)
    reopen(club)
    edit(club, "Change result", "Blades won")
    if not in_one_draft:
        confirm(club)
        reopen(club)
    while "Change result" not in (labels := [o.label for o in club.question(ARBITRATOR, "Edit the report").options]):
        edit(club, labels[0])
    edit(club, "Change result", "Ashes won")
    confirm(club)
    assert books(club.game) == before


def test_a_report_that_is_let_stand_halfway_through_a_ruling_pays_its_rewards():
    club = open_battle(scenario=THE_TRAP)
    fill_in(club, club.a, "Ashes won")
    report(club, club.a, "Confirm and send")
    club.answer(ARBITRATOR, "Enter the result", "Change result", "Blades won", ref="BattleOverride-1")
    club.script("scenario credits", 2, gang=club.a)
    club.script("scenario credits", 6, gang=club.b)
    club.answer(ARBITRATOR, "Let it stand", "Confirm", ref="BattleOverride-1")
    assert (club.a.credits, club.b.credits) == (120, 160)
