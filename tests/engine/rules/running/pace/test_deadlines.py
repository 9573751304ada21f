from copy import deepcopy

import pytest

from engine.model.battle import Stage
from engine.model.campaign import CLOCK
from engine.model.game import Phase
from engine.model.pace import DAY, HOUR, Stretch
from engine.model.refusal import Refusal
from engine.model.story import Audience
from engine.rules.necromunda.gangs.holdings import held_by
from engine.rules.running.pace.tick import Tick
from engine.rules.running.starting import StartCampaign
from engine.views.board import board
from tests.club import ARBITRATOR, NOW, Club, text_of
from tests.cycle import begin_cycle, club_with_land, declare, fill_in, open_battle, report
from tests.time_passing import letters, set_deadline, wait

FRIDAY_8PM = NOW + 12 * HOUR  # NOW is 8am UTC on a Friday


def declaring(deadline="3 days"):
    club = club_with_land()
    set_deadline(club, "Declarations", deadline)
    begin_cycle(club)
    return club


def shown(club):
    return [line.time for part in board(club.scene()).sections if part.heading == "Deadlines" for line in part.lines]


def test_nothing_is_decided_for_anyone_without_a_deadline():
    club = club_with_land()
    begin_cycle(club)
    wait(club, 100 * DAY)
    assert club.asked(club.a) == ["Declare"] and not club.a.secrets.declaration
    assert club.campaign.wake_at == 0


def test_at_the_deadline_an_idle_gang_develops_with_recover_and_a_declaration_stands():
    club = declaring()
    declare(club, club.a, "Skirmish", "Blades")
    wait(club, 3 * DAY - 1)
    assert club.game.phase is Phase.DECLARATIONS
    wait(club, 1)
    assert "Ashes: Skirmish against Blades" in club.told() and "Blades: Develop: Recover" in club.told()
    assert "I take the safe defaults for Blades." in club.told()


def test_the_deadline_is_on_the_board_and_in_a_warning_to_the_undeclared_alone():
    club = declaring()
    declare(club, club.a, "Develop", "Recover")
    assert shown(club) == [NOW + 3 * DAY]
    when, then = club.question(club.b).lines[-2:]
    assert (when.time, then.text) == (NOW + 3 * DAY, "The gang Develops with Recover.")
    wait(club, 3 * DAY - HOUR)
    assert letters(club, club.b)[-1].title == "A deadline is near"
    assert NOW + 3 * DAY in [line.time for line in letters(club, club.b)[-1].lines]
    assert not letters(club, club.a)


def test_a_weekday_is_read_in_the_campaigns_zone():
    club = club_with_land()
    club.answer(ARBITRATOR, "Time zone", values=["New York"], ref="Deadlines-")
    set_deadline(club, "Declarations", "friday 8pm")
    begin_cycle(club)
    assert shown(club) == [FRIDAY_8PM + 5 * HOUR]


def test_a_wait_that_begins_just_before_the_weekly_time_gets_the_next_week():
    club = club_with_land()
    set_deadline(club, "Declarations", "friday 8pm")
    club.now = FRIDAY_8PM - HOUR
    begin_cycle(club)
    assert shown(club) == [FRIDAY_8PM + 7 * DAY]


def test_a_date_that_has_gone_by_sets_no_deadline():
    club = club_with_land()
    set_deadline(club, "Declarations", "20 January")
    club.now += 10 * DAY
    begin_cycle(club)
    assert not shown(club)
    assert "no new deadline starts" in club.question(ARBITRATOR, ref="Deadlines-").lines[1].text


@pytest.mark.parametrize("stored", ["friday 7", "8pm IST", "march"])
def test_the_arbitrators_are_asked_once_about_a_stored_deadline_that_is_unclear(stored):
    club = club_with_land()
    club.campaign.pace.allowed[Stretch.DECLARATIONS] = stored
    begin_cycle(club)
    club.do(lambda turn: None)
    [asked] = [each for each in club.history.announcements if "needs setting again" in each.card.title]
    assert asked.audience is Audience.ARBITRATORS and stored in asked.card.lines[0].text


def test_the_draft_is_dealt_at_its_deadline_and_the_declarations_are_left_alone():
    club = Club(3, cycle=0, phase=Phase.SETUP)
    set_deadline(club, "The draft", "1 day")
    club.play(StartCampaign())
    wait(club, 30 * DAY)
    assert (club.game.cycle, club.game.phase) == (1, Phase.DECLARATIONS)
    assert {len(held_by(club.scene(), gang)) for gang in club.game.gangs.values()} == {6}


def test_an_unplayed_battle_goes_to_the_arbitrator_and_the_clock_never_ends_it():
    club = open_battle()
    for stretch in ("Battles", "The rest of the cycle", "Confirming a report"):
        set_deadline(club, stretch, "2 days")
    wait(club, 60 * DAY)
    assert club.game.battles[1].stage is Stage.OPEN and club.asked(club.a) == ["Fight"]
    assert club.question(ARBITRATOR).title == "Ashes v Blades has missed its deadline"
    club.answer(ARBITRATOR, "Give them more time")
    assert not club.asked(None) and shown(club) == [club.now + 2 * DAY]


def test_an_unconfirmed_report_is_accepted_but_a_dispute_waits():
    for disputed in (False, True):
        club = open_battle()
        for stretch in ("Confirming a report", "Battles"):
            set_deadline(club, stretch, "1 day")
        battle = fill_in(club, club.a, "Ashes won")
        report(club, club.a, "Confirm and send")
        if disputed:
            club.answer(club.b, "Dispute", values=["No."])
        wait(club, 5 * DAY)
        assert battle.stage is (Stage.DISPUTED if disputed else Stage.FINISHED)


def test_extending_moves_this_deadline_and_not_the_next():
    club = declaring()
    club.answer(ARBITRATOR, "Extend", values=["2 days"], ref="Deadlines-")
    assert shown(club) == [NOW + 5 * DAY]
    assert list(club.campaign.pace.allowed.values()) == ["3 days"]


def test_a_pause_keeps_the_time_that_was_left_and_stops_reminders():
    club = declaring()
    wait(club, DAY)
    club.answer(ARBITRATOR, "Pause", ref="Deadlines-")
    wait(club, 20 * DAY)
    assert "Paused." in text_of(board(club.scene())) and not letters(club, club.a)
    club.answer(ARBITRATOR, "Resume", ref="Deadlines-")
    assert shown(club) == [club.now + 2 * DAY]


def test_a_deadline_can_be_taken_away():
    club = declaring()
    set_deadline(club, "Declarations", "")
    wait(club, 10 * DAY)
    assert club.game.phase is Phase.DECLARATIONS


def test_a_deadline_that_passed_while_the_bot_was_down_gives_a_day_and_a_warning():
    club = declaring()
    club.answer(club.a, "Never", ref="Reminders-")
    club.now += 4 * DAY
    club.play(Tick(awake_since=club.now), CLOCK)
    assert club.game.phase is Phase.DECLARATIONS and shown(club) == [club.now + DAY]
    assert [card.title for card in letters(club, club.a)] == ["A deadline is near"]
    wait(club, DAY)
    assert club.game.phase is not Phase.DECLARATIONS


def test_a_game_put_back_to_before_a_deadline_passed_gets_the_whole_time_again():
    club = declaring()
    earlier = deepcopy(club.game)
    wait(club, 3 * DAY)
    club.campaign.game = earlier
    club.do(lambda turn: None)
    assert shown(club) == [club.now + 3 * DAY]


def test_deadlines_pause_themselves_once_a_whole_cycle_passes_with_nobody_there():
    club = declaring()
    set_deadline(club, "The rest of the cycle", "1 day")
    wait(club, 365 * DAY)
    assert club.game.cycle == 3 and club.campaign.wake_at == 0
    club.answer(ARBITRATOR, "Resume", ref="Deadlines-")
    assert shown(club) == [club.now + DAY]


def test_players_cannot_set_deadlines_or_run_the_clock():
    club = declaring()
    with pytest.raises(Refusal, match="Arbitrator"):
        club.answer(club.a, "Pause", ref="Deadlines-")
    with pytest.raises(Refusal, match="Only the clock"):
        club.play(Tick())
