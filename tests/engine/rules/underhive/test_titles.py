import pytest

from engine.model.bends import Bend
from engine.model.settings import TitleTies, UnderdogRule
from engine.model.story import Kind
from engine.rules.necromunda.gangs.influences import bend_value
from engine.rules.running.standings import standings_card
from engine.rules.underhive.ending import verdict
from engine.rules.underhive.titles import AwardTitles, title_gaps
from tests.club import Club, text_of


def holders(club, title):
    club.do(lambda turn: turn.then(AwardTitles()))
    return [gang.id for gang in club.game.gangs.values() if title in gang.titles]


def with_credits(*credits):
    club = Club(len(credits))
    for gang, amount in zip(club.game.gangs.values(), credits, strict=True):
        gang.credits = amount
    return club


def test_each_title_goes_to_its_leader_on_one_card():
    club = with_credits(0, 1, 402)
    club.a.battles_fought, club.b.earned_reputation = 1, 4
    club.hold(club.c, "slums")
    holders(club, "")
    assert [gang.titles for gang in club.game.gangs.values()] == [
        ["Warmonger", "Underdog"],
        ["Hive Boss"],
        ["Renowned", "Freeholder"],
    ]
    [card] = club.posted(Kind.TITLES)
    assert "Warmonger: Ashes (1 battle)" in text_of(card)


@pytest.mark.parametrize(("credits", "renowned"), [((400, 0, 0), []), ((401, 0, 0), [1]), ((900, 500, 0), [])])
def test_renowned_leads_the_second_richest_by_more_than_400(credits, renowned):
    assert holders(with_credits(*credits), "Renowned") == renowned


@pytest.mark.parametrize(
    ("rule", "credits", "underdogs"),
    [
        (UnderdogRule.ANYONE_BEHIND_RICHEST, (300, 0, 0), []),
        (UnderdogRule.ANYONE_BEHIND_RICHEST, (301, 1, 0), [3]),
        (UnderdogRule.ANYONE_BEHIND_RICHEST, (500, 100, 0), [2, 3]),
        (UnderdogRule.POOREST_BEHIND_RICHEST, (300, 100, 0), []),
        (UnderdogRule.POOREST_BEHIND_RICHEST, (500, 100, 0), [3]),
        (UnderdogRule.POOREST_BEHIND_NEXT, (900, 300, 0), []),
        (UnderdogRule.POOREST_BEHIND_NEXT, (900, 301, 0), [3]),
    ],
)
def test_an_underdog_trails_by_more_than_300(rule, credits, underdogs):
    club = with_credits(*credits)
    club.game.settings.underdog = rule
    assert holders(club, "Underdog") == underdogs


@pytest.mark.parametrize(
    ("ties", "holder", "after"),
    [
        (TitleTies.VACANT, 1, []),
        (TitleTies.SHARED, 1, [1, 2]),
        (TitleTies.HOLDER_KEEPS, 2, [2]),
        (TitleTies.HOLDER_KEEPS, 3, []),
    ],
)
def test_ties(ties, holder, after):
    club = Club(3)
    club.game.settings.title_ties = ties
    club.a.battles_fought = club.b.battles_fought = 2
    club.game.gangs[holder].titles = ["Warmonger"]
    assert holders(club, "Warmonger") == after


def test_by_default_only_the_poorest_is_an_underdog():
    assert holders(with_credits(900, 500, 400, 300, 200, 100, 0), "Underdog") == [7]


@pytest.mark.parametrize(
    ("ties", "after"), [(TitleTies.VACANT, []), (TitleTies.SHARED, [2, 3]), (TitleTies.HOLDER_KEEPS, [3])]
)
def test_gangs_tied_for_poorest_follow_the_rule_for_ties(ties, after):
    club = with_credits(301, 0, 0)
    club.game.settings.title_ties, club.c.titles = ties, ["Underdog"]
    assert holders(club, "Underdog") == after


def test_winners_share_first_place_and_the_rest_go_by_territory_then_wealth():
    club = with_credits(0, 10, 20, 0, 0)
    club.a.earned_reputation = 9
    club.hold(club.b, "slums")
    club.d.titles, club.game.gangs[5].titles = ["Underdog"], ["Warmonger"]
    places = [section.heading for section in standings_card(club.scene(), "").sections]
    assert places == ["1. Dregs", "1. Embers", "3. Blades", "4. Cinders", "5. Ashes"]
    assert verdict(club.scene()) == "Victory is shared by Dregs and Embers, with 1 title."


def test_nobody_shares_warmonger_before_a_battle_has_been_fought():
    club = Club()
    club.game.settings.title_ties = TitleTies.SHARED
    assert holders(club, "Warmonger") == []


def test_a_gang_that_has_yet_to_play_neither_wins_nor_spoils_a_title():
    club = with_credits(401, 0, 5000)
    club.c.plays_from = 2
    assert (holders(club, "Renowned"), title_gaps(club.scene(), club.c)) == ([1], [])


def test_the_gaps_are_exactly_what_it_takes():
    club = with_credits(100, 0)
    club.b.battles_fought, club.a.earned_reputation = 2, 3
    assert [f"{line.lead} {line.text}" for line in title_gaps(club.scene(), club.a)] == [
        "Warmonger: needs 3 more battles.",
        "Hive Boss: on course, with 3 reputation.",
        "Renowned: needs 301 more wealth.",
        "Underdog: needs 401 less wealth.",
        "Freeholder: needs 1 more territory.",
    ]


@pytest.mark.parametrize(
    ("title", "bends"),
    [
        ("Warmonger", {Bend.SCENARIO_VETO}),
        ("Hive Boss", {Bend.SEEK_COOL_REROLL}),
        ("Renowned", {Bend.ACTS_LAST}),
        ("Underdog", {Bend.UNDERDOG_TABLE}),
        ("Freeholder", {Bend.BOON_REROLL, Bend.TERRITORY_REDRAW}),
    ],
)
def test_what_each_title_bends(title, bends):
    club = Club()
    club.a.titles = [title]
    assert {bend for bend in Bend if bend_value(club.scene(), club.a, bend)} == bends
