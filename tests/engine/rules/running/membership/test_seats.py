import pytest

from engine.model.campaign import CLOCK, Actor
from engine.model.gang import Fortification
from engine.model.refusal import Refusal
from engine.rules.running.membership.arbitrators import Appoint, Dismiss
from engine.rules.running.membership.channel import MoveCampaign
from engine.rules.running.membership.players import NoticeDeparture
from engine.rules.running.membership.seats import ClaimGang, HandOver
from engine.rules.underhive.cards import declaration
from engine.views.prompts import prompt
from engine.views.waiting import awaited
from tests.club import ARBITRATOR, text_of
from tests.cycle import begin_cycle, club_with_land, declare, open_battle
from tests.time_passing import letters

SAM, KIM = Actor(50, "Sam"), Actor(51, "Kim")
MANAGER = Actor(60, "Owner", manages_server=True)


@pytest.fixture
def club():
    club = club_with_land()
    begin_cycle(club)
    declare(club, club.a, "Skirmish", "Blades")
    return club


def give_up(club, gang):
    club.answer(gang, "Leave the gang for another player", "Confirm: give it up", ref="LeaveCampaign-")


def test_a_gang_that_is_handed_over_declares_afresh_and_the_old_player_loses_it(club):
    old = club.actor(club.a)
    club.play(HandOver("ashes", SAM.user, SAM.name))
    assert ("Nothing yet" in text_of(declaration(club.scene(SAM))), club.asked(club.a)) == (True, ["Declare"])
    with pytest.raises(Refusal, match="no gang"):
        declaration(club.scene(old))
    with pytest.raises(Refusal, match="another gang"):
        club.question(old, ref=prompt(club.scene(SAM)).ref)


@pytest.mark.parametrize(("heir", "deck"), [(SAM, ["Click"]), (ARBITRATOR, [])])
def test_a_deck_goes_to_a_new_player_but_never_to_an_arbitrator(club, heir, deck):
    club.a.secrets.tactics = ["Click"]
    club.play(HandOver("Ashes", heir.user, heir.name))
    assert (club.a.secrets.tactics, club.a.secrets.declaration) == (deck, None)


def test_an_arbitrator_who_takes_a_seat_finds_its_traps_moved():
    club = club_with_land()
    club.b.fortification = Fortification.TRAPPED
    club.script("real traps", *[1] * 6, *[7] * 6)
    open_battle(club, takeover=True)
    club.play(HandOver("Blades", ARBITRATOR.user, ARBITRATOR.name))
    assert club.b.secrets.traps == {1: [7, 8, 9, 10, 11, 12]}


def test_nobody_gets_a_second_gang(club):
    with pytest.raises(Refusal, match="already plays Blades"):
        club.play(HandOver("Ashes", 2, "Player 2"))
    give_up(club, club.a)
    with pytest.raises(Refusal, match="already plays Blades"):
        club.play(ClaimGang("Ashes"), club.b)


def test_a_claim_seats_nobody_until_it_is_approved_and_then_rival_claims_lapse(club):
    give_up(club, club.a)
    club.play(ClaimGang("Ashes"), SAM)
    club.play(ClaimGang("Ashes"), KIM)
    assert 1 not in club.campaign.seats and not letters(club, club.a)
    club.answer(ARBITRATOR, "Approve")
    assert club.campaign.seats[1] == SAM.user and not club.asked(None)
    assert letters(club, club.a)[0].title == "Ashes is yours"


def test_a_gang_with_a_player_cannot_be_claimed_and_a_refused_claim_seats_nobody(club):
    with pytest.raises(Refusal, match="has a player"):
        club.play(ClaimGang("Ashes"), SAM)
    give_up(club, club.a)
    club.play(ClaimGang("Ashes"), SAM)
    club.answer(ARBITRATOR, "Refuse")
    assert 1 not in club.campaign.seats


def test_one_tap_carries_on_without_a_player_who_left_the_server_until_someone_claims_the_gang(club):
    for _ in range(2):
        club.play(NoticeDeparture(2), CLOCK)
    assert club.asked(None) == ["RuleOnDeparture"]
    club.answer(ARBITRATOR, "Carry on without them")
    assert 2 not in club.campaign.seats and awaited(club.scene()) == [1]
    club.play(ClaimGang("Blades"), SAM)
    club.answer(ARBITRATOR, "Approve")
    assert not club.b.away_until


def test_an_arbitrator_or_a_server_manager_appoints_in_the_open(club):
    club.play(Appoint(SAM.user, SAM.name))
    club.play(Appoint(KIM.user, KIM.name), MANAGER)
    club.play(Dismiss(ARBITRATOR.user, ARBITRATOR.name), SAM)
    assert club.campaign.arbitrators == [SAM.user, KIM.user]
    assert "Owner appoints Kim, as a server manager." in text_of(club.posted()[-2])
    assert "Sam dismisses Arbitrator." in text_of(club.posted()[-1])


@pytest.mark.parametrize("by", [ARBITRATOR, MANAGER])
def test_the_last_arbitrator_cannot_be_dismissed(club, by):
    with pytest.raises(Refusal, match="needs an Arbitrator"):
        club.play(Dismiss(ARBITRATOR.user, ARBITRATOR.name), by)


@pytest.mark.parametrize(
    "command", [Appoint(1, "Me"), Dismiss(99, "Them"), HandOver("Blades", 50, "Sam"), MoveCampaign(10, 21)]
)
def test_a_player_can_do_none_of_it(club, command):
    with pytest.raises(Refusal, match="Only this campaign's Arbitrator"):
        club.play(command, club.a)


def test_a_campaign_does_not_move_to_another_server(club):
    with pytest.raises(Refusal, match="within its server"):
        club.play(MoveCampaign(11, 21))
