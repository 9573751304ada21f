import pytest

from engine.model.battle import Stage
from engine.model.game import Phase
from engine.model.pace import DAY
from engine.model.refusal import Refusal
from engine.views.waiting import awaited
from tests.club import ARBITRATOR
from tests.cycle import advance, begin_cycle, club_with_land, declare, open_battle
from tests.time_passing import letters, wait


def go_away(club, gang, until="2 weeks"):
    club.answer(gang, values=[until], ref="Absence-")
    club.answer(ARBITRATOR, "Agree")


def test_it_takes_the_arbitrators_consent():
    club = club_with_land()
    club.answer(club.b, values=["2 weeks"], ref="Absence-")
    assert not club.b.away_until
    club.answer(ARBITRATOR, "Refuse")
    assert not club.b.away_until and letters(club, club.b)[0].title == "Time away refused"


@pytest.mark.parametrize("attack", [("Skirmish", "Blades"), ("Takeover", "Old Ruins 2")])
def test_a_gang_that_is_away_cannot_be_attacked(attack):
    club = club_with_land()
    go_away(club, club.b)
    begin_cycle(club)
    with pytest.raises(Refusal, match="not playing"):
        declare(club, club.a, *attack)


def test_it_holds_nobody_up_and_keeps_its_standing_for_titles():
    club = club_with_land()
    club.b.earned_reputation = 20
    go_away(club, club.b)
    begin_cycle(club)
    while club.game.cycle == 1:
        assert awaited(club.scene()) == [club.a.id]
        advance(club, club.a)
    assert "Hive Boss" in club.b.titles


def test_going_away_in_mid_declarations_calls_off_attacks_both_ways():
    club = club_with_land(3)
    begin_cycle(club)
    declare(club, club.a, "Skirmish", "Blades")
    declare(club, club.b, "Skirmish", "Cinders")
    go_away(club, club.b)
    declare(club, club.c, "Develop", "Recover")
    assert club.asked(club.a) == ["Redeclare"] and not club.game.battles


def test_its_open_battle_is_postponed_and_not_lost():
    club = open_battle(takeover=True)
    go_away(club, club.b)
    assert club.game.battles[1].stage is Stage.POSTPONED and club.game.territories[4].holder == club.b.id


def test_with_everyone_away_the_campaign_rests_until_one_comes_back_to_declare():
    club = open_battle()
    go_away(club, club.a, "1 week")
    go_away(club, club.b, "3 weeks")
    wait(club, 7 * DAY - 1)
    assert (club.game.cycle, club.game.phase, awaited(club.scene())) == (2, Phase.DECLARATIONS, [])
    wait(club, 1)
    assert not club.a.away_until and club.b.away_until
    assert club.game.cycle == 2 and club.question(club.a).title == "Declare your action"


def test_a_player_can_come_back_early():
    club = club_with_land()
    go_away(club, club.b)
    begin_cycle(club)
    club.answer(club.b, "Come back now", ref="Absence-")
    assert awaited(club.scene()) == [1, 2]


def test_a_request_that_was_left_until_too_late_can_still_be_seen_but_not_agreed():
    club = club_with_land()
    club.answer(club.b, values=["1 day"], ref="Absence-")
    club.now += 2 * DAY
    assert club.question(ARBITRATOR).title == "Blades asks to be away"
    with pytest.raises(Refusal, match="has passed"):
        club.answer(ARBITRATOR, "Agree")
