from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from engine.model.fighter import Item, Rank
from engine.model.gang import Alignment
from engine.model.odds import percent
from engine.rules.underhive.downtime.appeal import favour_tables
from engine.rules.underhive.downtime.choice import TakeDowntime
from tests.club import Club
from tests.cycle import SHOWDOWN, begin_cycle, club_with_land, declare_all, fight, finish_cycle

GANGS = {
    "favours": "Orlock",
    "favours_cawdor": "Cawdor",
    "favours_delaque": "Delaque",
    "favours_escher": "Escher",
    "favours_goliath": "Goliath",
    "favours_orlock": "Orlock",
    "favours_van_saar": "Van Saar",
    "favours_genestealer": "Genestealer Cult",
    "favours_chaos": "Helot Chaos Cult",
    "favours_outlaw": "Orlock",
}


def appealing(table, total, *, type=None, offering=False, dice=None):
    """13 is reached with one rival of a higher rating."""
    club = Club(type=type or GANGS[table])
    if table in ("favours_outlaw", "favours_chaos"):
        club.a.alignment = Alignment.OUTLAW
    club.a.fighters[5].gear = [Item("Stub Gun", 5)]
    club.b.leader.cost += total > 12
    natural = min(total, 12)
    club.script(table, natural // 2, natural - natural // 2)
    for purpose, faces in (dice or {}).items():
        club.script(purpose, *faces)
    club.run(club.a, TakeDowntime("appeal", offering))
    club.answer(club.a, club.scene().tables[table].name)
    return club


def notes(gang):
    return " ".join(note.text for note in gang.notes)


def xp(gang):
    return [fighter.xp for fighter in gang.fighters.values()]


def recruits(gang):
    return [fighter for fighter in gang.fighters.values() if fighter.id > 5]


@pytest.mark.parametrize(
    ("type", "alignment", "own"),
    [
        ("Escher", Alignment.LAW_ABIDING, ["favours_escher"]),
        ("Escher", Alignment.OUTLAW, ["favours_outlaw"]),
        ("Helot Chaos Cult", Alignment.OUTLAW, ["favours_chaos"]),
        ("Genestealer Cult", Alignment.OUTLAW, ["favours_genestealer"]),
        ("Venators", Alignment.LAW_ABIDING, []),
    ],
)
def test_which_tables_a_gang_may_use(type, alignment, own):
    club = Club(type=type)
    club.a.alignment = alignment
    assert favour_tables(club.scene(), club.a) == [*own, "favours"]


@pytest.mark.parametrize(("richer", "shown"), [(0, "2D6 1+2 = 3"), (2, "+ 2 = 5"), (3, "+ 3 = 6"), (4, "+ 3 = 6")])
def test_each_higher_rated_gang_adds_one_up_to_three_and_a_gang_with_one_table_is_not_asked(richer, shown):
    club = Club(5, type="Venators")
    for rival in list(club.game.gangs.values())[1 : 1 + richer]:
        rival.leader.cost += 5
    club.script("favours", 1, 2)
    club.run(club.a, TakeDowntime("appeal", bonus=False))
    assert shown in club.told(club.a)


@pytest.mark.parametrize(
    ("total", "plain", "with_offering"),
    [
        (2, "Displeasure", "Arms Shipment"),
        (3, "No Effect", "Arms Shipment"),
        (4, "No Effect", "Arms Shipment"),
        (5, "No Effect", "No Effect"),
        (6, "Arms Shipment", "Arms Shipment"),
    ],
)
def test_an_offering_makes_anything_under_five_a_six(total, plain, with_offering):
    assert appealing("favours", total).a.headlines[0].endswith(f"({plain}).")
    assert appealing("favours", total, offering=True).a.headlines[0].endswith(f"({with_offering}).")


@pytest.mark.parametrize("offering", [False, True])
def test_the_stated_chances_match_every_throw_played_through_the_rules(offering):
    played = Counter()
    for faces in product(range(1, 7), repeat=2):
        club = Club()
        club.b.leader.cost += 5
        club.script("favours", *faces)
        club.run(club.a, TakeDowntime("appeal", offering))
        lines = club.question(club.a).lines
        club.answer(club.a, "House Favours")
        played[club.a.headlines[0].partition("(")[2].removesuffix(").")] += 1
    stated = [line.partition(".")[0] for line in lines[-len(played) :]]
    assert sorted(stated) == sorted(f"{percent(Fraction(count, 36))} {name}" for name, count in played.items())


@pytest.mark.parametrize("table", [table for table in GANGS if table != "favours_chaos"])
def test_a_2_costs_a_fighter_of_the_players_choice(table):
    club = appealing(table, 2)
    anyone = table in ("favours_escher", "favours_goliath", "favours_orlock", "favours_van_saar")
    offered = [option.label for option in club.question(club.a).entry.choices]
    assert offered == ["Boss", "Champ"] * anyone + ["Gunner", "Grunt", "Kid"]
    club.default(club.a)
    assert list(club.a.fighters) == [1, 2, 3, 4]
    assert bool(club.a.stash) == (table == "favours_genestealer")


@pytest.mark.parametrize(
    ("table", "name"),
    [
        ("favours", "Arms Shipment"),
        ("favours_cawdor", "Scrap Shipment"),
        ("favours_delaque", "Tools of Subterfuge"),
        ("favours_escher", "Surplus Clan Equipment"),
        ("favours_goliath", "Barrel of Spud-jackers"),
        ("favours_orlock", "Guns and Ammo"),
        ("favours_van_saar", "Trip to the Tech Bazaar"),
    ],
)
def test_a_house_list_budget_lasts_through_the_next_cycle_and_is_never_cash(table, name):
    club = appealing(table, 8, dice={name.lower(): [3, 4]})
    [budget] = club.a.budgets
    assert (budget.why, budget.credits, budget.goods, budget.until) == (name, 70, "house list", 2)
    assert club.a.credits == 100


@pytest.mark.parametrize(("table", "name"), [("favours_chaos", "stolen weaponry"), ("favours_outlaw", "for the cause")])
def test_a_budget_of_common_goods_is_picked_at_once_and_the_rest_is_kept(table, name):
    club = appealing(table, 6, dice={name: [1, 2]})
    club.answer(club.a, "Flail")
    offered = {option.label for option in club.question(club.a).entry.choices}
    assert "Axe" in offered
    assert not {"Lasgun", "Hazard Suit"} & offered  # too dear, and Rare
    club.default(club.a)
    assert ([item.name for item in club.a.stash], club.a.credits) == (["Flail"], 100)
    assert [(budget.credits, budget.goods) for budget in club.a.budgets] == [(10, "common")]


@pytest.mark.parametrize(
    ("table", "total", "words", "until"),
    [
        ("favours_cawdor", 3, "D6 extra Faith dice", 2),
        ("favours_cawdor", 13, "House Agent", 2),
        ("favours_delaque", 5, "3D6", 2),
        ("favours_delaque", 13, "House Agent", 2),
        ("favours_escher", 9, "Wyld Runners", 2),
        ("favours_escher", 11, "House Agent", 2),
        ("favours_escher", 13, "no Bottle tests", 2),
        ("favours_orlock", 3, "Unstable and Limited", 2),
        ("favours_orlock", 10, "Wreckers", 2),
        ("favours_orlock", 12, "House Agent", 2),
        ("favours_orlock", 13, "every Cool test", 0),
        ("favours_van_saar", 9, "worth 170", 2),
        ("favours_genestealer", 3, "Unstable and Reckless", 0),
        ("favours_genestealer", 13, "Purestrain", 2),
        ("favours_chaos", 5, "ritual", 0),
        ("favours_chaos", 13, "Out of Action", 0),
        ("favours_outlaw", 4, "Hive Scum", 2),
        ("favours_outlaw", 13, "Bounty Hunter", 2),
    ],
)
def test_what_the_books_cannot_express_is_a_note(table, total, words, until):
    club = appealing(table, total)
    [note] = club.a.notes
    assert words in note.text
    assert (note.until, club.asked(club.a), club.a.wealth) == (until, [], 670)
    assert note.at_table or not until


@pytest.mark.parametrize(
    ("table", "total", "type", "rank", "words"),
    [
        ("favours", 9, "Orlock", Rank.JUVE, ""),
        ("favours", 10, "Genestealer Cult", Rank.GANGER, ""),
        ("favours_cawdor", 9, "Cawdor", Rank.JUVE, "Group Activation (2)"),
        ("favours_delaque", 10, "Delaque", Rank.GANGER, "60 credits"),
        ("favours_outlaw", 9, "Orlock", Rank.JUVE, "60 credits"),
    ],
)
def test_a_free_recruit(table, total, type, rank, words):
    club = appealing(table, total, type=type)
    assert ([fighter.rank for fighter in recruits(club.a)], club.a.credits) == ([rank], 100)
    assert words in club.told()


def test_an_old_pro_has_2d6_xp():
    club = appealing("favours", 13, dice={"old pro": [4, 5]})
    assert [(fighter.rank, fighter.xp) for fighter in recruits(club.a)] == [(Rank.GANGER, 9)]
    assert [(budget.credits, budget.fighter) for budget in club.a.budgets] == [(100, 6)]


@pytest.mark.parametrize(("table", "name"), [("favours", "house trainer"), ("favours_outlaw", "badzone wisdom")])
def test_a_trainer_gives_d3_plus_one_fighters_d6_xp_each(table, name):
    club = appealing(table, 11, dice={name: [1, 6, 2]})
    club.answer(club.a, values=[2, 5])
    assert xp(club.a) == [0, 6, 0, 0, 2]


def test_cawdors_ordeal_is_for_everyone():
    club = appealing("favours_cawdor", 12, dice={"ordeal": [1, 2, 5, 6, 3], "enlightened": [4]})
    assert (xp(club.a), club.a.leader.recovery_until) == ([0, 1, 1, 4, 1], 2)


def test_delaques_ordeal_is_for_volunteers():
    club = appealing("favours_delaque", 11, dice={"ordeal": [3]})
    club.answer(club.a, values=[4])
    assert xp(club.a) == [0, 0, 0, 1, 0]


def test_a_test_of_strength():
    club = appealing("favours_goliath", 4, dice={"random fighter": [3], "test of strength": [2], "injuries": [6, 1]})
    assert (xp(club.a), club.a.fighters[3].critical) == ([0, 0, 4, 0, 0], True)


def test_vat_leavings_cannot_be_critical_or_dead():
    club = appealing("favours_goliath", 9, dice={"injuries": [6, 1, 6, 6, 4, 4, 5, 2]})
    club.answer(club.a, "Take two")
    assert [fighter.injuries for fighter in recruits(club.a)] == [["Eye Injury"], ["Enfeebled"]]


@pytest.mark.parametrize(
    ("answer", "injuries"),
    [
        ("One, unhurt", [0]),
        ("Two, with 1 Lasting Injury each", [1, 1]),
        ("Three, with 2 Lasting Injuries each", [2] * 3),
    ],
)
def test_fresh_converts(answer, injuries):
    club = appealing("favours_chaos", 10, dice={"injuries": [4, 4, 4, 5] * 3})
    club.answer(club.a, answer)
    assert [len(fighter.injuries) for fighter in recruits(club.a)] == injuries


def test_a_favour_for_this_cycle_won_with_develop_lasts_through_the_next():
    club = club_with_land()
    begin_cycle(club)
    declare_all(club, ("Develop", "Appeal"))
    club.script("favours_orlock", 6, 5)
    club.answer(club.a, "Orlock Favours")
    finish_cycle(club)
    assert len(club.a.notes) == 1
    finish_cycle(club)
    assert club.a.notes == []


@pytest.mark.parametrize("club_night", [False, True])
def test_develop_counts_the_ratings_at_the_reveal_and_downtime_those_after_the_actions(club_night):
    club = club_with_land(3)
    club.c.fighters[5].cost -= 10
    begin_cycle(club)
    club.game.club_night = club_night
    club.script("scenarios", SHOWDOWN)
    declare_all(club, ("Skirmish", "Blades"), ("Develop", "Fortify"), ("Develop", "Appeal"))
    club.script("injuries", 6, 6)
    fight(club, club.a, "Ashes won", {2: [3]})
    club.script("favours", 2, 1, 2, 1)
    club.answer(club.c, club.scene().tables["favours"].name)
    assert "+ 2 = 5" in club.told(club.c)
    club.answer(club.b, "Appeal", ref="ChooseDowntime")
    assert "You roll at +2" in club.question(club.b, ref="ChoosePatron").lines[0]
