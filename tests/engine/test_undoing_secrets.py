"""Where an undo meets secrets and seats."""

import pytest

from engine.model.actions import ActionKind, Declaration
from engine.model.campaign import Actor
from engine.model.game import Phase
from engine.model.gang import Alignment, Fortification
from engine.model.pace import DAY
from engine.rules.necromunda.gangs.founding import found_gang
from engine.rules.running.membership.leaving import remove_gang
from engine.rules.running.membership.seats import HandOver
from engine.rules.running.pace.absence import send_away
from engine.rules.running.starting import StartCampaign
from tests.club import ARBITRATOR, Club, text_of
from tests.cycle import advance, begin_cycle, club_with_land, declare, open_battle
from tests.journalled import Journalled, referee_at

FOR_ASHES = Actor(ARBITRATOR.user, ARBITRATOR.name, for_gang=1)
DECK = [f"Card {number}" for number in range(20)]


@pytest.fixture
async def kept(tmp_path):
    async with referee_at(tmp_path) as referee:
        club = club_with_land(3)
        club.campaign.dice_key = b"fixed, so that two draws of traps never match by chance"
        yield await Journalled.of(referee, club)


def said(outcome):
    return text_of(outcome.announcements[0].card)


def seat(club, user):
    club.play(HandOver("Blades", user, "Someone"))


def trap_blades(club):
    club.b.fortification, club.b.secrets.tactics = Fortification.TRAPPED, DECK
    open_battle(club, takeover=True)
    club.answer(club.b, "Draw two tactics", ref="Fight")
    return club.b.secrets.traps[1], club.b.secrets.hands[1]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda club: club.do(lambda turn: send_away(turn, turn.game.gangs[1], turn.now + DAY)),
        lambda club: declare(club, FOR_ASHES, "Develop", "Recover"),
    ],
)
async def test_a_declaration_that_was_replaced_comes_back_as_its_player_last_left_it(kept, mistake):
    begin_cycle(club := kept.table)
    declare(club, club.a, "Skirmish", "Blades")
    declare(club, club.a, "Skirmish", "Cinders")
    mistake(club)
    await kept.undo()
    declare(club, club.b, "Develop", "Recover")
    advance(club)
    assert "Skirmish against Cinders" in club.told(club.a)


async def test_orders_and_offers_made_for_a_gang_are_taken_back(kept):
    begin_cycle(club := kept.table)
    point = await kept.sync()
    club.answer(club.a, "Re-rolls", "Keep the first roll, unless it loses a fighter", ref="StandingOrdersMenu-")
    club.answer(FOR_ASHES, "Trading Post", "Skip it", ref="StandingOrdersMenu-")
    club.answer(FOR_ASHES, "Declaration", "Skirmish", "Blades", ref="StandingOrdersMenu-")
    club.answer(FOR_ASHES, "Blades", values=[90, "", "", ""], ref="Offers-")
    await kept.undo(point)
    assert (club.a.orders.rerolls, club.a.orders.skip_trading, club.a.secrets.standing) == (True, False, None)
    assert club.asked(club.b) == ["Declare"]


async def test_an_offer_is_open_again_when_its_acceptance_is_undone(kept):
    begin_cycle(club := kept.table)
    club.answer(club.a, "Blades", values=[90, "", "", ""], ref="Offers-")
    club.answer(club.b, "Accept")
    await kept.undo()
    assert club.b.credits == 100 and "ConsiderOffer" in club.asked(club.b)


async def test_taking_a_seat_and_undoing_shows_no_secret_that_stays_in_force(kept):
    traps, _ = trap_blades(club := kept.table)
    seat(club, ARBITRATOR.user)
    seen = [club.b.secrets.traps[1]]
    assert "changed hands since: Blades" in said(await kept.undo())
    seen.append(club.b.secrets.traps[1])
    assert traps not in seen and (club.b.secrets.hands, club.b.secrets.tactics) == ({}, [])
    held = await kept.sync()
    seat(club, 2)
    assert club.b.secrets.traps[1] not in seen
    await kept.undo(held)
    assert club.b.secrets.traps[1] not in seen


async def test_a_seat_that_is_handed_back_and_undone_costs_its_player_nothing(kept):
    traps, hand = trap_blades(club := kept.table)
    point = await kept.sync()
    seat(club, ARBITRATOR.user)
    seat(club, 2)
    await kept.undo(point)
    assert (club.b.secrets.traps[1], club.b.secrets.hands[1], club.b.secrets.tactics) == (traps, hand, DECK)


async def test_a_borrowed_seat_does_not_foretell_the_traps_of_a_battle_to_come(kept):
    club = kept.table
    club.b.fortification = Fortification.TRAPPED
    seat(club, ARBITRATOR.user)
    point = await kept.sync()
    seen = open_battle(club, takeover=True).b.secrets.traps[1]
    await kept.undo(point)
    seat(club, 2)
    assert open_battle(club, takeover=True).b.secrets.traps[1] != seen


async def test_traps_fall_anew_when_an_undo_turns_markers_face_down_again(kept):
    traps, _ = trap_blades(club := kept.table)
    start = club.question(ARBITRATOR, ref="RoundTracker-1").options[0].label
    club.answer(ARBITRATOR, start, ref="RoundTracker-1")
    club.answer(ARBITRATOR, "Trap marker", "Marker 2", "Confirm", ref="RoundTracker-1")
    assert "Real traps fall anew, since markers have been turned over: Blades" in said(await kept.undo())
    assert len(club.b.secrets.traps[1]) == 6 and club.b.secrets.traps[1] != traps


async def test_a_standing_declaration_that_has_been_revealed_is_not_made_again(kept):
    begin_cycle(club := kept.table)
    club.answer(club.a, "Declaration", "Skirmish", "Blades", ref="StandingOrdersMenu-")
    assert club.a.secrets.declaration == Declaration(ActionKind.SKIRMISH, opponent=2)
    advance(club)
    await kept.undo()
    assert (club.a.secrets.declaration, club.a.secrets.standing) == (None, None)


async def test_dealing_the_draft_and_undoing_leaves_no_wish_list_in_force(kept):
    kept = await Journalled.of(kept.referee, club := Club(2, 0, Phase.SETUP))
    club.play(StartCampaign())
    waiting = club.game.gangs[club.game.order[1]]
    club.answer(waiting, club.question(waiting, ref="WishList").entry.choices[0].label, ref="WishList")
    club.answer(waiting, "Draft for me", ref="WishList")
    club.answer(ARBITRATOR, "Deal the rest at random", "Confirm")
    await kept.undo()
    waiting = club.game.gangs[waiting.id]
    assert (waiting.secrets.wishes, waiting.drafts_itself, club.asked(waiting)) == ([], False, ["WishList"])


async def test_a_joiner_who_founded_twice_has_the_seat_of_whichever_gang_comes_back(kept):
    club = kept.table

    def found(name):
        club.do(lambda turn: found_gang(turn, name, "Orlock", Alignment.LAW_ABIDING, 50))

    found("First")
    first = await kept.sync()
    await kept.undo()
    found("Second")
    await kept.undo(first)
    assert club.game.gangs[club.campaign.gang_of(50)].name == "First"
    await kept.undo()
    assert club.game.gangs[club.campaign.gang_of(50)].name == "Second"


async def test_an_undo_gives_nobody_two_gangs(kept):
    begin_cycle(club := kept.table)
    point = await kept.sync()
    club.do(lambda turn: remove_gang(turn, turn.game.gangs[1]))
    seat(club, 1)
    assert "another gang now: Ashes" in said(await kept.undo(point))
    assert club.campaign.seats == {2: 1, 3: 3}


async def test_standing_orders_are_shown_neither_by_acting_for_a_gang_nor_by_taking_its_seat(kept):
    club = kept.table

    def shown(to):
        return club.question(to, ref="StandingOrdersMenu-").lines

    without = shown(FOR_ASHES), shown(club.b)
    for gang in (club.a, club.b):
        club.answer(gang, "Trading Post", "Skip it", ref="StandingOrdersMenu-")
    assert shown(club.b) != without[1]
    seat(club, ARBITRATOR.user)
    await kept.undo()
    assert (shown(FOR_ASHES), shown(ARBITRATOR)) == without


async def test_a_crew_that_has_been_seen_is_withdrawn_and_dealt_from_other_dice(kept):
    club = open_battle(kept.table)
    club.answer(club.a, values=[1, 2], ref="CrewMenu-1")
    before = await kept.sync()
    club.answer(club.b, values=[3], ref="CrewMenu-1")
    assert "since they have been seen: Ashes and Blades" in said(await kept.undo(before))
    assert (club.a.secrets.crews, club.campaign.redraws) == ({}, {1: 1, 2: 1})
    assert [(side.crew, side.report.crew) for side in club.game.battles[1].sides] == [(None, None)] * 2


async def test_an_undo_keeps_a_secret_change_of_crew(kept):
    club = open_battle(kept.table)
    club.answer(club.a, values=[1, 2], ref="CrewMenu-1")
    before = await kept.sync()
    club.answer(club.a, "Pick again", values=[3], ref="CrewMenu-1")
    club.answer(club.b, "Hire guns", "Hive Scum", values=[0], ref="Fight")
    await kept.undo(before)
    assert club.a.secrets.crews[1].fighters == [3]
