import pytest

from engine.model.pace import DAY, Stretch
from engine.model.refusal import Refusal, Stale
from engine.rules.kernel.answers import Answer
from engine.rules.running.nights.scheduling import ClubNights, ScheduleNights
from tests.club import ARBITRATOR, text_of
from tests.club_nights import meeting, moment, say, skirmishes, wait_until
from tests.cycle import begin_cycle, club_with_land
from tests.time_passing import letters, set_deadline, wait

FIRST = "Thursday 21 January, 19:00"


def scheduled(when="every other thursday 7pm", **more):
    club = club_with_land()
    club.play(ScheduleNights(when, **more))
    return club


def dues(club):
    return {deadline.due for deadline in club.campaign.pace.deadlines.values()}


def roll_calls(club):
    return [post for post in club.history.announcements if post.key.startswith("night")]


def test_scheduling_switches_club_night_order_on_and_says_so():
    club = scheduled(tables=3)
    said = text_of(club.posted()[-1])
    assert club.game.settings.club_night_order
    assert "Club-night order is now on" in said
    assert "every other Thursday at 19:00 (UTC time): 2 rounds, 3 tables" in said
    with pytest.raises(Refusal, match="Club nights need"):
        club.answer(ARBITRATOR, "Order of battles", "Strictly one at a time", ref="SettingsMenu-")


def test_only_an_arbitrator_schedules_and_bad_input_changes_nothing():
    club = scheduled()
    with pytest.raises(Refusal, match="Arbitrator"):
        club.play(ScheduleNights("mondays"), club.a)
    with pytest.raises(Refusal, match="rounds"):
        club.play(ScheduleNights("mondays", rounds=7))
    assert club.campaign.nights.night.at == "2027-01-21T19:00:00"


def test_seven_pm_stays_seven_pm_when_the_clocks_change():
    club = scheduled("every thursday 7pm from 25 march", zone="London")
    assert [line.time for line in club.posted()[-1].lines if line.time][:2] == [
        moment("03-25 19:00"),
        moment("04-01 18:00"),
    ]


@pytest.mark.parametrize(
    ("to", "at"),
    [("friday", "01-22T19"), ("tuesday 6pm", "01-19T18"), ("8pm", "01-21T20"), ("30 jan", "01-30T19")],
)
def test_a_moved_night_keeps_what_was_not_said_and_leaves_the_others_alone(to, at):
    club = scheduled()
    club.answer(ARBITRATOR, FIRST, values=[to], ref=ClubNights().ref)
    assert club.campaign.nights.night.at == f"2027-{at}:00:00"
    wait_until(club, "02-01 12:00")
    assert club.campaign.nights.night.at == "2027-02-04T19:00:00"


def test_one_post_asks_who_is_coming_and_its_buttons_die_with_its_night():
    club = scheduled()
    wait_until(club, "01-18 18:59")
    assert not roll_calls(club)
    wait_until(club, "01-18 19:00")
    yes, one_game, no, _ = roll_calls(club)[0].card.links
    assert [yes.label, one_game.label, no.label] == ["Yes", "One game only", "No"]

    club.play(Answer(no.ref, (no.answer,)), club.a)
    assert "Not coming: Ashes\nNo word yet: Blades" in text_of(roll_calls(club)[-1].card)
    club.answer(ARBITRATOR, FIRST, "Skip it", ref=ClubNights().ref)
    assert "This night is off. The next is Thursday 4 February" in text_of(roll_calls(club)[-1].card)
    assert len({post.key for post in roll_calls(club)}) == 1
    assert club.campaign.nights.night.answers == {}
    with pytest.raises(Stale, match="over, or has been moved"):
        club.play(Answer(yes.ref, (yes.answer,)), club.a)


def test_a_later_start_on_the_same_day_keeps_the_answers():
    club = scheduled()
    say(club, club.a, "No")
    club.answer(ARBITRATOR, FIRST, values=["8pm"], ref=ClubNights().ref)
    assert club.campaign.nights.night.answers == {club.a.id: "No"}


@pytest.mark.parametrize(
    ("typed", "first", "second"),
    [
        ("the day before", "01-20 23:59", "02-03 23:59"),
        ("8pm the day before", "01-20 20:00", "02-03 20:00"),
        ("2 days before the night at noon", "01-19 12:00", "02-02 12:00"),
        ("3 hours before", "01-21 16:00", "02-04 16:00"),
    ],
)
def test_a_deadline_hangs_on_the_night_and_follows_it_when_it_is_skipped(typed, first, second):
    club = scheduled()
    set_deadline(club, Stretch.DECLARATIONS, typed)
    begin_cycle(club)
    assert dues(club) == {moment(first)}
    club.answer(ARBITRATOR, FIRST, "Skip it", ref=ClubNights().ref)
    assert dues(club) == {moment(second)}


def test_a_deadline_that_hangs_on_a_night_needs_one():
    with pytest.raises(Refusal, match="/night schedule"):
        set_deadline(club_with_land(), Stretch.DECLARATIONS, "the day before")
    with pytest.raises(Refusal, match="must come after"):
        set_deadline(scheduled(), Stretch.BATTLES, "the day before")


def test_a_battles_time_runs_from_its_night():
    club = meeting(2, *skirmishes("Blades"))
    set_deadline(club, Stretch.BATTLES, "3 days")
    assert dues(club) == {moment("01-24 19:00")}
    wait_until(club, "01-21 08:59")
    assert letters(club, club.a) == []
    wait_until(club, "01-24 19:00")
    assert club.asked(None) == ["RuleOnLateBattle"]


def test_a_pause_silences_the_night_and_leaves_a_deadline_on_the_next_one():
    club = scheduled()
    set_deadline(club, Stretch.DECLARATIONS, "the day before")
    begin_cycle(club)
    club.answer(ARBITRATOR, "Pause", ref="Deadlines-")
    wait_until(club, "01-25 12:00")
    assert roll_calls(club) == []
    club.answer(ARBITRATOR, "Resume", ref="Deadlines-")
    assert dues(club) == {moment("02-03 23:59")}


def test_a_campaign_that_nobody_plays_stops_asking():
    club = scheduled("thursdays")
    wait(club, 70 * DAY)
    assert len({post.key for post in roll_calls(club)}) == 2


def test_without_nights_battles_are_chased_again():
    club = meeting(2, *skirmishes("Blades"))
    club.answer(ARBITRATOR, "Stop them", "Confirm", ref=ClubNights().ref)
    wait(club, 2 * DAY)
    assert [card.title for card in letters(club, club.a)] == ["The campaign is waiting for you"]
