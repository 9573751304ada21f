import pytest

from engine.model.battle import Stage
from engine.model.campaign import Actor
from engine.model.fighter import Captivity
from engine.model.game import Phase
from engine.model.gang import Alignment
from engine.model.refusal import Refusal
from engine.model.territory import TerritoryKind
from engine.rules.necromunda.gangs.founding import found_gang
from engine.rules.necromunda.gangs.holdings import held_by
from engine.rules.running.starting import StartCampaign
from engine.views.waiting import awaited
from tests.club import ARBITRATOR, Club
from tests.cycle import advance, begin_cycle, club_with_land, declare, open_battle


def leave(club, gang):
    club.answer(gang, "Confirm leaving", ref="LeaveCampaign-")


def join(club):
    club.do(lambda turn: found_gang(turn, "Latecomers", "Escher", Alignment.OUTLAW, 50), Actor(50, "Late"))
    return club.game.gangs[club.campaign.gang_of(50)]


def test_a_leavers_territory_goes_to_the_deck_its_battle_is_void_and_captives_go_free_both_ways():
    club = open_battle(club_with_land(3), takeover=True)
    club.a.fighters[3].captivity = Captivity(captor=2, rescue_from=1)
    club.b.fighters[3].captivity = Captivity(captor=1, rescue_from=1)
    club.c.fighters[3].captivity = Captivity(captor=1, rescue_from=1)
    club.answer(club.b, "Cinders", values=["5", "", "", ""], ref="Offers-")
    leave(club, club.b)
    assert list(club.game.gangs) == [1, 3] and club.game.deck == ["old_ruins"]
    assert {each.holder for each in club.game.territories.values()} == {1, 3}
    assert club.game.map.places.keys() == club.game.territories.keys()
    assert club.game.battles[1].stage is Stage.VOID and club.a.battles_fought == 0
    assert not club.a.fighters[3].captivity and club.c.fighters[3].captivity
    assert club.game.phase is Phase.DOWNTIME and "ConsiderOffer" not in club.asked(club.c)


def test_the_reveal_goes_ahead_when_the_last_to_declare_is_removed_and_its_attacker_chooses_again():
    club = club_with_land()
    begin_cycle(club)
    declare(club, club.a, "Takeover", "Old Ruins 2")
    club.answer(ARBITRATOR, "Blades", "Remove the gang", "Confirm removal", values=["Moved away."], ref="Players-")
    assert club.asked(club.a) == ["Redeclare"] and "Arbitrator: Moved away." in club.told()


@pytest.mark.parametrize("picks", [0, 4])
def test_the_others_still_get_five_territories_each_when_a_gang_leaves_the_draft(picks):
    club = Club(3, cycle=0, phase=Phase.SETUP)
    club.play(StartCampaign())
    for _ in range(picks):
        club.default(club.game.gangs[awaited(club.scene())[0]])
    leave(club, club.b)
    advance(club)
    assert [len(held_by(club.scene(), gang)) for gang in (club.a, club.c)] == [6, 6]


def test_a_campaign_that_everyone_has_left_waits_for_a_joiner():
    club = open_battle()
    leave(club, club.a)
    leave(club, club.b)
    assert (club.game.cycle, club.game.territories) == (2, {})
    late = join(club)
    assert club.game.cycle == 3 and club.asked(late)[0] == "Declare"


@pytest.mark.parametrize("advances", range(4))
def test_a_joiner_in_any_phase_holds_nobody_up_and_plays_from_the_next_cycle(advances):
    club = Club(2, cycle=0, phase=Phase.SETUP)
    club.play(StartCampaign())
    for _ in range(advances):
        advance(club)
    cycle, late = club.game.cycle, join(club)
    assert late.credits == 1000
    while club.game.cycle == cycle:
        assert late.id not in awaited(club.scene()) and not held_by(club.scene(), late)
        advance(club)
    assert len(held_by(club.scene(), late)) == 6 and late.id in awaited(club.scene())


def test_a_joiner_who_was_given_a_territory_early_still_gets_an_hq():
    club = club_with_land()
    begin_cycle(club)
    late = join(club)
    club.hold(late, "old_ruins")
    while club.game.cycle == 1:
        advance(club)
    assert TerritoryKind.HQ in [each.kind for each in held_by(club.scene(), late)]


def test_a_player_cannot_withdraw_or_remove_a_rival():
    club = club_with_land()
    for actor, ref in ((Actor(1, "Player", for_gang=2), "LeaveCampaign-"), (club.a, "Players-")):
        with pytest.raises(Refusal, match=r"not your gang|Arbitrator"):
            club.question(actor, ref=ref)
