from engine.rules.necromunda.battle.fight import Fight
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.views.prompts import prompt
from tests.cycle import begin_cycle, club_with_land, fight, open_battle


def links(club, ref=""):
    return [link.label for link in prompt(club.scene(club.a), ref).others]


def test_adding_to_a_report_never_comes_before_the_next_move():
    club = open_battle()
    fight(club, club.a, "Draw")
    assert prompt(club.scene(club.a)).ref == prompt(club.scene(club.a), "ChooseDowntime").ref
    assert any(label.startswith("Add to the report") for label in links(club))


def test_a_report_that_is_put_aside_waits_under_more():
    club = open_battle()
    fight(club, club.a, "Draw")
    club.answer(club.a, "Done for now", ref="AddDetails")
    assert links(club) == ["More…"]
    assert any(label.startswith("Add to the report") for label in links(club, "GangMatters-"))


def test_a_gangs_own_land_and_every_hq_are_not_listed_as_targets():
    club = club_with_land()
    begin_cycle(club)
    choices = club.question(club.a, "Takeover").entry.choices
    assert [choice.label for choice in choices if not choice.unlisted] == ["Old Ruins 2"]


def test_no_two_links_have_one_name():
    club = open_battle()
    club.do(lambda turn: [turn.open(club.a, each) for each in (Fight(1), TradingPost(), TradingPost())])
    battle = "Skirmish: Ashes v Blades"
    assert sorted(links(club, "GangMatters-")) == [battle, f"{battle} (2)", "Trading Post", "Trading Post (2)"]
