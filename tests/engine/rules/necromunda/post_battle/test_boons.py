from itertools import product

import pytest

from engine.model.fighter import Captivity, Item, Rank
from engine.model.gang import Alignment
from engine.model.tables import catalogue
from engine.model.territory_cards import TerritoryCards
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.post_battle.boons import CollectBoons, LandWindfalls
from tests.club import Club


def holding(*cards, type="Outcasts", gangs=2):
    club = Club(gangs, type=type)
    club.hold(club.a, *cards)
    club.script("recruits", 2, 3)
    return club


def collect(club, *faces):
    club.script("income", *faces)
    club.run(club.a, CollectBoons())
    return club.a.credits - 100


# Card, gang, the income dice, the credits they give, and the reputation while it is held.
BOONS = [
    ("settlement", "Orlock", [4], 40, 1),
    ("old_ruins", "Orlock", [3], 30, 0),
    ("rogue_doc_shop", "Orlock", [], 0, 0),
    ("promethium_cache", "Orlock", [], 0, 0),
    ("wastes", "Orlock", [], 0, 0),
    ("sludge_sea", "Orlock", [], 0, 0),
    ("workshop", "Orlock", [], 0, 0),
    ("refuse_drift", "Orlock", [6, 3], 45, 0),
    ("refuse_drift", "Cawdor", [3, 3], 30, 1),
    ("corpse_farm", "Orlock", [], 0, 0),
    ("corpse_farm", "Cawdor", [], 0, 1),
    ("bone_shrine", "Orlock", [6, 3], 45, 0),
    ("bone_shrine", "Cawdor", [6, 3, 2, 2], 65, 2),
    ("drinking_hole", "Orlock", [], 0, 1),
    ("drinking_hole", "Delaque", [], 0, 2),
    ("needle_ways", "Orlock", [], 0, 0),
    ("needle_ways", "Delaque", [], 0, 0),
    ("synth_still", "Orlock", [], 0, 0),
    ("synth_still", "Escher", [], 0, 1),
    ("stinger_mould_sprawl", "Orlock", [], 0, 0),
    ("stinger_mould_sprawl", "Escher", [], 0, 1),
    ("narco_den", "Orlock", [5], 25, 0),
    ("narco_den", "Escher", [5, 4], 45, 1),
    ("slag_furnace", "Orlock", [5], 25, 0),
    ("slag_furnace", "Goliath", [5], 25, 2),
    ("fighting_pit", "Orlock", [], 0, 0),
    ("fighting_pit", "Goliath", [], 0, 2),
    ("smelting_works", "Orlock", [5], 25, 0),
    ("smelting_works", "Goliath", [5, 4], 45, 0),
    ("mine_workings", "Escher", [5], 50, 0),
    ("mine_workings", "Orlock", [5], 50, 2),
    ("tunnels", "Escher", [], 0, 0),
    ("tunnels", "Orlock", [], 0, 1),
    ("toll_crossing", "Escher", [5], 25, 0),
    ("toll_crossing", "Orlock", [5], 25, 0),
    ("generatorium", "Orlock", [], 0, 0),
    ("generatorium", "Van Saar", [], 0, 1),
    ("archaeotech_device", "Orlock", [], 0, 0),
    ("archaeotech_device", "Van Saar", [], 0, 2),
    ("tech_bazaar", "Orlock", [5], 50, 0),
    ("tech_bazaar", "Van Saar", [5], 50, 1),
    *((minor, "Orlock", [], 0, 2) for minor in ("sump_sea", "abandoned_factorum", "slums", "sluiceways")),
    *((minor, "Orlock", [], 0, 2) for minor in ("collapsed_dome_minor", "sewer_tunnels", "heat_sink")),
]


@pytest.mark.parametrize(("card", "type", "faces", "credits", "reputation"), BOONS)
def test_each_territory_pays_without_asking(card, type, faces, credits, reputation):
    club = holding(card, type=type)
    assert collect(club, *faces) == credits
    assert ("income", None) not in club.dice.unused()
    assert club.reputation(club.a) == 1 + reputation
    assert club.asked(club.a) == []
    assert len(club.a.fit_fighters) == 5
    assert club.posted() == []


def test_every_card_is_there_and_its_text_fits_a_menu_line():
    cards = catalogue(TerritoryCards)
    assert (len(cards.special), len(cards.minor)) == (26, 7)
    for card in (*cards.special.values(), *cards.minor.values()):
        for boon in filter(None, (card.boon, card.enhanced, *card.by_alignment.values())):
            assert 0 < len(boon.text) <= 100
            assert set(boon.income_with) <= set(cards.special)


@pytest.mark.parametrize("card", ["rogue_doc_shop", "workshop"])
def test_outlaws_get_credits_in_place_of_a_hanger_on(card):
    club = holding(card)
    club.a.alignment = Alignment.OUTLAW
    assert collect(club, 4) == 40


@pytest.mark.parametrize(
    ("type", "cards", "faces", "credits"),
    [
        ("Escher", ("narco_den", "synth_still"), (5, 4), 90),
        ("Goliath", ("smelting_works", "slag_furnace"), (5, 4, 1), 95),
        ("Van Saar", ("tech_bazaar", "archaeotech_device"), (5, 4), 90),
        ("Orlock", ("narco_den", "synth_still"), (5,), 25),
    ],
)
def test_paired_territories_pay_their_house_more(type, cards, faces, credits):
    assert collect(holding(*cards, type=type), *faces) == credits


@pytest.mark.parametrize(
    ("type", "card", "faces", "ranks"),
    [
        ("Orlock", "settlement", (5, 5), []),
        ("Orlock", "settlement", (1, 1), []),
        ("Orlock", "settlement", (2, 6), [Rank.JUVE]),
        ("Orlock", "settlement", (6, 6), [Rank.GANGER]),
        ("Venators", "settlement", (1, 1), [Rank.GANGER]),
        ("Venators", "settlement", (6, 2), [Rank.GANGER]),
        ("Venators", "settlement", (6, 6), [Rank.GANGER]),
        ("Venators", "settlement", (1, 2), []),
        ("Goliath", "slag_furnace", (6, 1), [Rank.JUVE]),
        ("Orlock", "slag_furnace", (6, 1), []),
    ],
)
def test_recruits(type, card, faces, ranks):
    club = Club(type=type)
    club.hold(club.a, card)
    club.script("recruits", *faces)
    collect(club)
    assert [fighter.rank for fighter in club.a.fighters.values()][5:] == ranks


def test_a_dome_runner_adds_ten_to_old_ruins():
    club = holding("old_ruins")
    enlist(club.a, "Scurry", Rank.HANGER_ON, 20, "Dome Runner")
    assert collect(club, 2) == 30


def test_a_fixer_earns_once_a_cycle_while_fit():
    club = Club()
    club.a.fighters[1].skills = club.a.fighters[2].skills = ["fixer"]
    club.a.fighters[2].recovery_until = 2
    club.script("skill income", 3)
    assert collect(club) == 30


def test_uphive_raiments_earn_d3_times_ten():
    club = Club()
    club.a.fighters[1].gear = [Item("Uphive Raiments", 50)]
    club.script("skill income", 2)
    assert collect(club) == 20


def test_a_double_at_the_refuse_drift_pays_but_lays_a_fighter_up():
    club = holding("refuse_drift")
    club.script("random fighter", 3)
    assert collect(club, 4, 4) == 40
    assert club.a.fighters[3].recovery_until == 2
    assert "A double at Refuse Drift: an accident." in [line.text for line in club.a.news if not line.change]


@pytest.mark.parametrize(("type", "faces", "credits"), [("Orlock", (2, 5), 70), ("Cawdor", (2, 5, 1, 1), 90)])
def test_a_corpse_farm_pays_for_each_death_once(type, faces, credits):
    club = holding("corpse_farm", type=type)
    club.a.corpses = 2
    assert collect(club, *faces) == credits
    assert collect(club) == credits


def test_only_captives_at_work_add_to_a_mine():
    club = holding("mine_workings")
    club.b.fighters[3].captivity = Captivity(1, 1, True, mine=1)
    club.b.fighters[4].captivity = Captivity(1, 1, True)
    assert collect(club, 2, 5) == 70


def test_the_dome_pays_for_every_die_unless_two_match():
    club = holding("collapsed_dome")
    collect(club, 1, 2, 4, 6)
    club.answer(club.a, "4 dice, 72% risk")
    assert club.a.credits == 230
    collect(club, 2, 5, 2)
    club.script("random fighter", 4)
    club.script("injuries", 4, 4)
    club.answer(club.a, "3 dice, 44% risk")
    assert club.a.credits == 230
    assert club.a.fighters[4].injuries == ["Eye Injury"]


def test_the_domes_stated_risks_are_those_of_its_dice():
    club = holding("collapsed_dome")
    collect(club)
    stated = [option.label.partition(", ")[2] for option in club.question(club.a).options]
    assert stated == ["17% risk", "44% risk", "72% risk", "91% risk", "98% risk"]
    empty_handed = 0
    for faces in product(range(1, 7), repeat=3):
        club = holding("collapsed_dome")
        collect(club, *faces)
        club.answer(club.a, "3 dice, 44% risk")
        empty_handed += club.a.credits == 100
    assert round(100 * empty_handed / 216) == 44


def test_the_whole_pack_at_the_gambling_den():
    winnings = []
    for card in range(1, 55):
        club = holding("gambling_den")
        club.script("playing card", card)
        collect(club)
        club.answer(club.a, "Clubs")
        winnings.append("joker" if "joker" in club.told() else club.a.credits - 100)
    assert winnings == [0] * 26 + list(range(20, 141, 10)) + list(range(10, 71, 5)) + ["joker"] * 2


def test_a_joker_gives_the_income_away_but_only_before_the_titles():
    club = holding("gambling_den", "bone_shrine", gangs=3)
    club.script("playing card", 54)
    club.script("windfall", 2)
    collect(club, 6, 4)
    club.default(club.a)
    assert [gang.credits for gang in (club.a, club.b, club.c)] == [100, 100, 100]
    club.do(lambda turn: turn.then(LandWindfalls(), LandWindfalls()))
    assert [gang.credits for gang in (club.a, club.b, club.c)] == [100, 100, 150]


def test_both_gambles_share_a_prompt():
    club = holding("collapsed_dome", "gambling_den")
    club.script("playing card", 13)
    collect(club, 1, 2)
    club.answer(club.a, "2 dice, 17% risk", "Hearts")
    assert (club.a.credits, club.asked(club.a)) == (100 + 30 + 140, [])


def test_losing_the_gamble_to_an_override_does_not_lose_the_other_boons():
    club = holding("bone_shrine", "gambling_den")
    collect(club, 1, 2)
    club.game.territories[2].holder = 2
    club.default(club.a)
    assert club.a.credits == 115


def test_the_freeholder_sees_every_roll_before_any_is_applied():
    club = holding("settlement", "refuse_drift")
    club.a.titles = ["Freeholder"]
    assert collect(club, 3, 6, 6, 1, 2) == 0
    club.answer(club.a, "Refuse Drift income")
    assert (club.a.credits, len(club.a.fit_fighters), club.asked(club.a)) == (100 + 30 + 15, 5, [])


def test_the_freeholder_may_re_roll_for_a_recruit_or_keep_everything():
    club = holding("settlement")
    club.a.titles = ["Freeholder"]
    club.script("recruits", 6, 6)
    collect(club, 3)
    club.answer(club.a, "Settlement recruit")
    assert (club.a.credits, club.a.fighters[6].rank) == (130, Rank.GANGER)
    collect(club, 1)
    club.default(club.a)
    assert club.a.credits == 140
