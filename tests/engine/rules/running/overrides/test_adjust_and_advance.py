import pytest

from engine.model.battle import Stage
from engine.model.campaign import Actor
from engine.model.game import Phase
from engine.model.refusal import Refusal, Stale
from engine.model.story import Kind
from engine.rules.kernel.answers import Answer
from engine.rules.running.overrides.adjust import Adjust, Stat
from tests.club import ARBITRATOR, Club, text_of
from tests.cycle import advance, begin_cycle, club_with_land, declare, fill_in, open_battle, report


def test_an_adjustment_is_announced_with_who_what_and_why():
    club = Club()
    club.play(Adjust("ashes", Stat.CREDITS, -30, "Bar tab"))
    [card] = club.posted(Kind.OVERRIDE)
    assert club.a.credits == 70
    assert all(word in text_of(card) for word in ("Arbitrator:", "Ashes", "-30 credits", "Bar tab"))


def test_reputation_stops_at_one_and_heat_at_zero():
    club = Club()
    club.play(Adjust("Ashes", Stat.REPUTATION, -5))
    club.play(Adjust("Ashes", "heat", -5))
    assert (club.reputation(club.a), club.a.heat) == (1, 0)


@pytest.mark.parametrize(("amount", "cause"), [(-101, "only 100"), (1_000_001, "1,000,000"), (0, "nothing")])
def test_an_impossible_amount_is_refused(amount, cause):
    with pytest.raises(Refusal, match=cause):
        Club().play(Adjust("Ashes", Stat.CREDITS, amount))


def test_an_idle_player_develops_with_recover_and_then_clocks_in():
    club = club_with_land()
    begin_cycle(club)
    declare(club, club.a, "Develop", "Lie Low")
    advance(club)
    assert "Develop: Lie Low" in text_of(club.posted(Kind.REVEAL)[0])
    assert (club.game.phase, club.b.developed_with) == (Phase.DOWNTIME, "recover")
    advance(club, club.b)
    assert (club.asked(club.a), club.asked(club.b)) == (["ChooseDowntime"], [])
    assert "Wages" in club.told(club.b)


def test_a_second_tap_does_not_advance_the_next_stretch_too():
    club = club_with_land()
    begin_cycle(club)
    tap = Answer("Advance-", (club.question(ARBITRATOR, ref="Advance-").options[0].token,))
    club.play(tap)
    with pytest.raises(Stale):
        club.play(tap)
    assert (club.game.cycle, club.game.phase) == (1, Phase.DOWNTIME)


def test_an_unplayed_battle_is_listed_and_then_postponed():
    club = open_battle()
    assert "Ashes v Blades is postponed." in text_of(club.question(ARBITRATOR, ref="Advance-").card())
    advance(club)
    assert (club.game.battles[1].stage, club.game.phase) == (Stage.POSTPONED, Phase.DOWNTIME)


def test_an_unconfirmed_report_is_accepted():
    club = open_battle(takeover=True)
    battle = fill_in(club, club.a, "Ashes won")
    report(club, club.a, "Confirm and send")
    advance(club)
    assert (battle.stage, club.territory("Old Ruins 2").holder) == (Stage.FINISHED, club.a.id)


def test_answering_a_secret_for_a_gang_is_announced_without_the_answer():
    club = club_with_land()
    begin_cycle(club)
    declare(club, Actor(99, "Arbitrator", club.a.id), "Skirmish", "Blades")
    assert "Skirmish" not in text_of(club.posted(Kind.OVERRIDE)[0]) + club.told()


def test_the_most_titles_win_a_tie_is_shared_and_play_stops():
    club = open_battle(club_with_land(3))
    club.a.titles, club.c.titles = ["Warmonger"], ["Underdog"]
    club.answer(ARBITRATOR, "Confirm the end", ref="EndCampaign-")
    assert "shared by Ashes and Cinders" in text_of(club.posted(Kind.TITLES)[-1])
    with pytest.raises(Refusal, match="has ended"):
        club.play(Adjust("Ashes", Stat.CREDITS, 5))


def test_a_setting_changes_in_the_open():
    club = Club()
    club.answer(ARBITRATOR, "XP for taking part", "D6", ref="SettingsMenu-")
    assert club.game.settings.participation_xp == "D6"
    assert club.posted(Kind.OVERRIDE)[0].title == "XP for taking part: D6"
