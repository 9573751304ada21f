from collections import Counter

import pytest

from engine.model.campaign import Actor
from engine.model.game import Phase
from engine.model.gang import Alignment
from engine.model.refusal import Refusal
from engine.model.territory import TerritoryKind
from engine.model.territory_cards import TerritoryCards
from engine.rules.necromunda.gangs.founding import found_gang
from engine.rules.necromunda.gangs.holdings import held_by
from engine.rules.running.starting import StartCampaign
from engine.views.prompts import prompt
from tests.club import ARBITRATOR, Club
from tests.cycle import advance


def new_club(gangs=3):
    return Club(gangs, cycle=0, phase=Phase.SETUP)


def kinds(club, gang):
    return Counter(territory.kind for territory in held_by(club.scene(), gang))


def free(club):
    return [territory.name for territory in club.game.territories.values() if not territory.holder]


def picker(club):
    return next(gang for gang in club.game.gangs.values() if "ClaimTerritory" in club.asked(gang))


@pytest.mark.parametrize(("gangs", "minors"), [(2, 0), (5, 1), (6, 3), (40, 3)])
def test_each_player_brings_an_hq_four_specials_and_the_set_number_of_minors(gangs, minors):
    club = new_club(gangs)
    club.game.settings.minor_territories = minors
    club.play(StartCampaign(deal_at_random=True))
    territories = club.game.territories.values()
    expected = {TerritoryKind.HQ: gangs, TerritoryKind.SPECIAL: 4 * gangs, TerritoryKind.MINOR: minors * gangs}
    assert Counter(territory.kind for territory in territories) == Counter(expected)
    assert {kinds(club, gang).total() for gang in club.game.gangs.values()} == {5 + minors}
    assert len({territory.name for territory in territories}) == len(territories)
    assert len(club.game.deck) >= 5
    assert "settlement" not in club.game.deck
    assert (club.game.cycle, club.game.phase) == (1, Phase.DECLARATIONS)


def test_each_house_in_play_is_sure_of_a_card():
    club = new_club(2)
    club.a.type, club.b.type = "Van Saar", "Cawdor"
    club.script("territory", *[1] * 8)
    club.play(StartCampaign(deal_at_random=True))
    cards = club.scene().tables.of(TerritoryCards)
    assert {"Van Saar", "Cawdor"} <= {cards.card(territory.card).house for territory in club.game.territories.values()}


def test_the_order_is_drawn_again_for_each_round():
    club = new_club()
    club.script("draft order", 3, 1, 2, 2)
    club.play(StartCampaign())
    pickers = []
    for _ in range(6):
        pickers.append(picker(club).name)
        club.answer(picker(club), free(club)[0], ref="ClaimTerritory")
    assert pickers == ["Cinders", "Ashes", "Blades", "Blades", "Cinders", "Ashes"]


def test_a_wish_list_drafts_the_best_that_is_left_and_stays_secret():
    club = new_club(2)
    club.script("draft order", 1)
    club.play(StartCampaign())
    first, second, third = free(club)[:3]
    club.answer(club.b, "Type the list", values=[f"{first.upper()}\n{third}, {second}"])
    assert third not in str(prompt(club.scene(Actor(99, "Arbitrator", club.b.id))).question.lines)
    club.answer(club.b, "Draft for me")
    club.answer(club.a, first, ref="ClaimTerritory")
    assert club.territory(third).holder == club.b.id


def test_the_arbitrator_can_deal_the_rest():
    club = new_club()
    club.play(StartCampaign())
    club.answer(ARBITRATOR, "Deal the rest at random", "Confirm")
    assert (free(club), club.game.cycle) == ([], 1)


def test_starting_takes_an_arbitrator_and_two_gangs_and_happens_once():
    with pytest.raises(Refusal, match="needs two gangs"):
        new_club(1).play(StartCampaign())
    club = new_club()
    with pytest.raises(Refusal, match="Arbitrator"):
        club.play(StartCampaign(), club.a)
    club.play(StartCampaign())
    with pytest.raises(Refusal, match="already started"):
        club.play(StartCampaign())


def test_a_late_joiner_gets_an_hq_and_a_fresh_draw_from_the_next_cycle():
    club = new_club(2)
    club.play(StartCampaign(deal_at_random=True))
    club.do(lambda turn: found_gang(turn, "Latecomers", "Escher", Alignment.OUTLAW, 3))
    assert (club.c.credits, kinds(club, club.c), club.asked(club.c)) == (1000, {}, [])
    with pytest.raises(Refusal, match="not playing this cycle"):
        club.answer(club.a, "Skirmish", "Latecomers", ref="Declare")
    while club.game.cycle == 1:
        advance(club)
    assert kinds(club, club.c) == {TerritoryKind.HQ: 1, TerritoryKind.SPECIAL: 4, TerritoryKind.MINOR: 1}
    assert "Declare" in club.asked(club.c)
