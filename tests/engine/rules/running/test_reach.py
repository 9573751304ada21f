"""Nudges, and what happens when reminders run out."""

import pytest

from engine.model.campaign import Actor
from engine.model.pace import DAY, HOUR
from engine.model.refusal import Refusal
from engine.rules.running.reach.nudging import NudgeThem
from engine.rules.running.reach.ways import is_unanswering
from engine.views.board import board
from tests.club import ARBITRATOR, text_of
from tests.cycle import begin_cycle, club_with_land, declare
from tests.time_passing import letters, wait


@pytest.fixture
def club():
    """Ashes has declared; Blades and Cinders have not."""
    club = club_with_land(3)
    begin_cycle(club)
    declare(club, club.a, "Skirmish", "Blades")
    return club


def test_a_nudge_goes_to_the_others_who_are_awaited_once_in_twelve_hours_whoever_asks(club):
    assert club.play(NudgeThem(), club.b).reply.title == "Nudged Cinders"
    club.now += 12 * HOUR - 1
    reply = club.play(NudgeThem(), club.a).reply
    assert reply.title == "Nudged Blades" and "Already nudged: Cinders" in text_of(reply)
    club.now += 1
    club.answer(ARBITRATOR, "Confirm", ref="NudgeMenu-")
    assert [len(letters(club, gang)) for gang in (club.a, club.b, club.c)] == [0, 1, 2]


def test_an_onlooker_cannot_nudge(club):
    with pytest.raises(Refusal, match="players and Arbitrators"):
        club.play(NudgeThem(), Actor(1234, "Onlooker"))


def test_someone_is_unanswering_from_their_second_reminder_or_nudge_until_they_move(club):
    wait(club, 2 * DAY)
    assert not is_unanswering(club.campaign, 2)
    club.play(NudgeThem(), club.a)
    assert is_unanswering(club.campaign, 2)
    declare(club, club.b, "Develop", "Recover")
    assert not is_unanswering(club.campaign, 2)


def test_the_arbitrator_is_told_once_when_reminders_run_out_and_every_button_works(club):
    declare(club, club.c, "Develop", "Recover")
    wait(club, 6 * DAY - 1)
    assert not letters(club, None)
    wait(club, 60 * DAY)
    [notice] = letters(club, None)
    titles = [club.question(ARBITRATOR, ref=link.ref).title for link in notice.links]
    assert notice.title == "Blades is not answering" and titles[:3] == ["Advance Blades?", "Send a nudge?", "Blades"]
    club.answer(ARBITRATOR, "Confirm", ref=notice.links[0].ref)
    wait(club, 6 * DAY)
    assert [card.title for card in letters(club, None)].count("Blades is not answering") == 2  # now about its battle


def test_the_board_names_each_gangs_player(club):
    del club.campaign.seats[3]
    order = next(section for section in board(club.scene()).sections if section.heading == "Initiative")
    assert [line.user for line in order.lines] == [1, 2, 0]


def test_the_arbitrator_is_told_of_a_player_who_takes_no_reminders_each_time_that_they_hold_things_up(club):
    club.answer(club.b, "Never", ref="Reminders-")
    declare(club, club.c, "Develop", "Recover")
    wait(club, 6 * DAY - 1)
    assert not letters(club, None)
    wait(club, 60 * DAY)
    [notice] = letters(club, None)
    assert notice.title == "Blades is not answering" and "turned reminders off" in text_of(notice)
    club.answer(club.a, "Never", ref="Reminders-")
    declare(club, club.b, "Develop", "Recover")
    wait(club, 6 * DAY)
    assert [card.title for card in letters(club, None)].count("Blades is not answering") == 2
    assert not letters(club, club.b)
