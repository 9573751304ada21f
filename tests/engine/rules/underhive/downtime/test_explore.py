from collections import Counter
from fractions import Fraction

import pytest

from engine.model.actions import Action, ActionKind, Declaration
from engine.model.fighter import Captivity, Item
from engine.model.refusal import Refusal
from engine.model.story import Kind
from engine.rules.underhive.downtime.choice import ChooseDowntime, TakeDowntime
from engine.rules.underhive.downtime.explore import explore_chances
from tests.club import Club, text_of
from tests.cycle import begin_cycle, club_with_land, declare_all

LASGUN, AXE, DEATH, XP = 13, 45, 1, 96


def exploring(d20, party=(3,), *, club=None, prepared=False, **dice):
    club = club or Club()
    club.script("explore", d20)
    for purpose, faces in dice.items():
        club.script(purpose.replace("_", " ").replace("horrific accident", "horrific accident!"), *faces)
    club.run(club.a, TakeDowntime("explore", prepared))
    club.answer(club.a, values=party)
    return club


def stash(gang):
    return {item.name: item.count for item in gang.stash}


@pytest.mark.parametrize("d20", [5, 10])
def test_nothing_much_is_one_scavenge_and_d6_times_five(d20):
    club = exploring(d20, scavenge=[LASGUN], nothing_much=[4])
    assert (stash(club.a), club.a.credits) == ({"Lasgun": 1}, 120)


@pytest.mark.parametrize("d20", [11, 15])
def test_decent_loot_is_two_scavenges_and_thirty_credits_told_in_one_card(d20):
    club = exploring(d20, scavenge=[LASGUN, AXE])
    assert (stash(club.a), club.a.credits) == ({"Lasgun": 1, "Axe": 1}, 130)
    [card] = club.posted(Kind.EXPLORE)
    assert all(shown in text_of(card) for shown in ("Ashes", "Gunner", f"D20 {d20}")) and "D100" not in text_of(card)
    assert all(shown in text_of(club.details(card)) for shown in ("D100 13", "D100 45"))


@pytest.mark.parametrize(("d20", "party"), [(19, [3]), (20, [3]), (19, [3, 4]), (18, [3, 4, 5])])
def test_a_total_of_19_or_20_finds_smuggled_goods(d20, party):
    assert stash(exploring(d20, party, smuggled=[1]).a) == {"Medicae Kit": 1}


@pytest.mark.parametrize(("d20", "party"), [(20, [3, 4]), (19, [3, 4, 5]), (20, [3, 4, 5])])
def test_a_total_of_21_or_more_finds_esoteric_goods(d20, party):
    assert stash(exploring(d20, party, esoteric=[8]).a) == {"Arc Rifle": 1}


@pytest.mark.parametrize(("d8", "out_until"), [(2, 2), (3, 2), (4, 0), (8, 0)])
def test_an_accident_still_pays_and_can_mean_recovery(d8, out_until):
    club = exploring(4, scavenge=[LASGUN], horrific_accident=[2], accident=[d8])
    assert (stash(club.a), club.a.credits, club.a.fighters[3].recovery_until) == ({"Lasgun": 1}, 110, out_until)


def test_an_accident_rolls_for_each_and_rerolls_beneficial_and_captive_injuries():
    injuries = [1, 1, 1, 4, 5, 5, 5, 6, 5, 4, 1, 2, 4, 4]  # 54 leads to one more roll, in which 12 is barred too
    club = exploring(2, [3, 4, 5], scavenge=[2], accident=[1, 2, 8], injuries=injuries, multiple_injuries=[1])
    gunner, grunt, kid = (club.a.fighters[number] for number in (3, 4, 5))
    assert (gunner.injuries, gunner.xp, gunner.captivity) == (["Eye Injury"], 0, None)
    assert (grunt.recovery_until, kid.recovery_until, club.dice.unused()) == (2, 0, {})


def test_preparation_turns_an_accident_into_nothing_much():
    club = exploring(1, prepared=True, scavenge=[LASGUN], nothing_much=[6])
    club.answer(club.a, "Keep Lasgun")
    assert (stash(club.a), club.a.credits) == ({"Lasgun": 1}, 130)
    assert "accident" not in [roll.purpose for roll in club.history.rolls]


def test_preparation_allows_one_reroll_of_each_scavenge_before_it_is_applied():
    club = exploring(11, prepared=True, scavenge=[DEATH, LASGUN, AXE])
    assert (len(club.a.fighters), club.posted()) == (5, [])
    club.default(club.a)
    club.answer(club.a, "Keep Lasgun")
    assert (len(club.a.fighters), stash(club.a), club.asked(club.a)) == (5, {"Axe": 1, "Lasgun": 1}, [])
    assert "D100 1\n" in text_of(club.details(club.posted(Kind.EXPLORE)[0]))


def test_preparation_gives_no_reroll_of_smuggled_goods():
    club = exploring(19, prepared=True, smuggled=[1])
    assert (stash(club.a), club.asked(club.a)) == ({"Medicae Kit": 1}, [])


def test_scavenge_1_kills_one_of_the_party_whose_gear_is_lost():
    club = Club()
    club.a.fighters[4].gear = [Item("Stub Gun", 5)]
    exploring(10, [3, 4], club=club, scavenge=[DEATH, AXE], random_fighter=[2])
    assert (list(club.a.fighters), stash(club.a)) == ([1, 2, 3, 5], {"Axe": 1})


def test_scavenge_96_gives_d10_xp_to_a_chosen_member_of_the_party():
    club = Club()
    club.script("hard-won experience", 9)
    exploring(5, [3, 4], club=club, scavenge=[XP])
    assert [option.label for option in club.question(club.a).entry.choices] == ["Gunner", "Grunt"]
    club.answer(club.a, values=[4])
    assert [fighter.xp for fighter in club.a.fighters.values()] == [0, 0, 0, 9, 0]


def test_a_party_is_one_to_three_fit_fighters():
    club = Club()
    club.a.fighters[1].captivity = Captivity(2, 1)
    club.run(club.a, TakeDowntime("explore", bonus=False))
    for party in ([], [2, 3, 4, 5], [1]):
        with pytest.raises(Refusal):
            club.answer(club.a, values=party)


def test_a_gang_with_nobody_fit_cannot_explore():
    club = Club()
    for fighter in club.a.fighters.values():
        fighter.recovery_until = 2
    club.run(club.a, TakeDowntime("explore", bonus=True))
    assert club.a.headlines == ["Stayed at home, with nobody fit to explore."]
    club.a.developed_with = ""
    club.run(club.a, ChooseDowntime())
    with pytest.raises(Refusal, match="Nobody is fit"):
        club.answer(club.a, "Explore")


@pytest.mark.parametrize("prepared", [False, True])
@pytest.mark.parametrize("size", [1, 2, 3])
def test_the_stated_chances_match_every_face_played_through_the_rules(size, prepared):
    headlines = (exploring(d20, [3, 4, 5][:size], prepared=prepared).a.headlines[0] for d20 in range(1, 21))
    played = Counter(headline.removeprefix("Explored (").removesuffix(").") for headline in headlines)
    stated = explore_chances(Club().scene(), size, prepared=prepared)
    assert stated == {name: Fraction(played[name], 20) for name in stated}
    assert sum(stated.values()) == 1


def test_the_prompt_gives_the_chances_for_each_size_of_party():
    club = Club()
    club.run(club.a, TakeDowntime("explore", bonus=False))
    shown = {line.lead: line.text for line in club.question(club.a).lines if not isinstance(line, str)}
    assert shown["Horrific Accident!"] == "20% · 15% · 10%"
    assert shown["Not Meant for your Eyes"] == "0% · 5% · 10%"


def with_facility(card, *, deck=("tunnels", "wastes"), titles=(), d20=16):
    club = Club()
    club.give_hqs()
    club.game.deck, club.a.titles = list(deck), list(titles)
    territory = club.hold(club.a, card)
    return exploring(d20, club=club, territory=[1]), territory


@pytest.mark.parametrize("d20", [16, 18])
def test_a_facility_swaps_a_territory_for_a_blind_draw_and_the_old_card_goes_back(d20):
    club, territory = with_facility("old_ruins", d20=d20)
    assert [option.label for option in club.question(club.a).entry.choices] == ["Old Ruins"]
    club.answer(club.a, "Old Ruins")
    assert (territory.name, territory.holder, club.game.deck) == ("Tunnels", 1, ["wastes", "old_ruins"])
    assert "Gave up Old Ruins for Tunnels" in text_of(club.posted(Kind.EXPLORE)[0])


def test_swapping_a_minor_territory_gives_up_its_reputation():
    club, _ = with_facility("slums", deck=("old_ruins", "wastes"))
    before = club.reputation(club.a)
    club.answer(club.a, "Slums")
    assert (club.reputation(club.a), club.game.deck) == (before - 2, ["wastes"])


def test_the_swap_is_optional():
    club, territory = with_facility("old_ruins")
    club.default(club.a)
    assert (territory.name, club.a.stash, club.game.deck) == ("Old Ruins", [], ["tunnels", "wastes"])


@pytest.mark.parametrize(
    ("answer", "held", "left"), [("Keep Tunnels", "Tunnels", "wastes"), ("Draw again", "Wastes", "tunnels")]
)
def test_a_freeholder_may_draw_again_once(answer, held, left):
    club, territory = with_facility("old_ruins", titles=["Freeholder"])
    club.answer(club.a, "Old Ruins")
    club.answer(club.a, answer)
    assert (territory.name, club.game.deck, club.asked(club.a)) == (held, [left, "old_ruins"], [])


def test_with_only_an_hq_and_a_contested_territory_a_facility_is_decent_loot():
    club = Club()
    club.give_hqs()
    contested = club.hold(club.a, "old_ruins")
    club.game.actions = [Action(2, Declaration(ActionKind.TAKEOVER, contested.id))]
    exploring(17, club=club, scavenge=[LASGUN, AXE])
    assert (stash(club.a), club.a.credits, club.asked(club.a)) == ({"Lasgun": 1, "Axe": 1}, 130, [])


def test_the_card_names_each_find_once_and_the_result_in_a_sentence_of_its_own():
    club = exploring(5, scavenge=[LASGUN], nothing_much=[4])
    card = text_of(club.posted(Kind.EXPLORE)[0])
    assert (card.count("Lasgun"), card.count("Nothing Much")) == (1, 1)
    assert "Nothing Much. Odds" in card
    assert "To the stash: Lasgun" in card


@pytest.mark.parametrize("clicks", [(1, 2), (2, 1)])
def test_a_card_that_two_gangs_would_draw_goes_by_initiative_whoever_answers_first(clicks):
    club = club_with_land()
    begin_cycle(club)
    declare_all(club)
    club.game.deck = ["tunnels", "wastes"]
    club.script("explore", 16, 16)
    club.script("territory", 1, 1)
    for id in clicks:
        gang = club.game.gangs[id]
        club.answer(gang, "Explore")
        club.answer(gang, values=[5])
        club.answer(gang, club.question(gang).entry.choices[0].label)
    assert [club.territory(name).holder for name in ("Tunnels", "Wastes")] == [1, 2]
