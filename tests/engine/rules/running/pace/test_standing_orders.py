import pytest

from engine.model.actions import ActionKind
from engine.model.campaign import Actor
from engine.model.game import Phase
from engine.model.story import as_lines
from engine.rules.necromunda.post_battle.doc import VisitDoc
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.rules.underhive.downtime.choice import ChooseDowntime
from engine.rules.underhive.seeking import RerollCool
from engine.views.board import board
from tests.club import ARBITRATOR, Club
from tests.cycle import advance, begin_cycle, club_with_land, declare

SKIP = "Trading Post", "Skip it"
DOC = "The Doc", "Treat everyone, and ask only if someone would die"
REROLLS = "Re-rolls", "Keep the first roll, unless it loses a fighter"


def order(club, gang, *labels):
    return club.answer(gang, *labels, ref="StandingOrdersMenu-")


def test_a_standing_declaration_is_made_as_the_cycle_begins_and_can_be_changed_for_that_cycle():
    club = club_with_land()
    order(club, club.a, "Declaration", "Skirmish", "Blades")
    begin_cycle(club)
    assert club.a.secrets.declaration.kind is ActionKind.SKIRMISH
    declare(club, club.a, "Develop", "Fortify")
    declare(club, club.b, "Develop", "Recover")
    assert "Ashes: Develop: Fortify" in club.told()
    while club.game.cycle == 1:
        advance(club)
    assert club.a.secrets.declaration.kind is ActionKind.SKIRMISH


def test_two_standing_declarations_look_the_same_to_everyone_else():
    seen = []
    for declaration in (("Skirmish", "Blades"), ("Develop", "Explore")):
        club = club_with_land()
        assert not order(club, club.a, "Declaration", *declaration).public
        begin_cycle(club)
        acting = club.question(Actor(ARBITRATOR.user, "Arbitrator", for_gang=1), ref="StandingOrdersMenu-")
        seen.append((club.history, board(club.scene()), as_lines(acting.lines), club.campaign.wake_at))
    assert seen[0] == seen[1]


def test_a_standing_declaration_that_is_no_longer_legal_asks_instead():
    club = club_with_land()
    order(club, club.a, "Declaration", "Takeover", "Old Ruins 2")
    club.game.territories[4].holder = club.a.id
    begin_cycle(club)
    assert club.question(club.a).title == "Declare your action"


def test_a_campaign_of_nothing_but_standing_orders_stops_before_each_reveal():
    club = club_with_land()
    for gang in (club.a, club.b):
        for labels in (("Declaration", "Develop", "Lie Low"), ("Downtime action", "Clock In"), SKIP, DOC, REROLLS):
            order(club, gang, *labels)
    begin_cycle(club)
    for cycle in (1, 2, 3):
        assert (club.game.cycle, club.game.phase) == (cycle, Phase.DECLARATIONS)
        club.answer(club.b, "Confirm and reveal")


def test_a_standing_downtime_action_is_taken_unless_it_is_barred_or_a_raid_looms():
    for change, asked in (
        ({}, []),
        ({"developed_with": "fortify"}, ["ChooseDowntime"]),
        ({"heat": 30}, ["ChooseDowntime"]),
    ):
        club = Club()
        order(club, club.a, "Downtime action", "Fortify")
        for field, value in change.items():
            setattr(club.a, field, value)
        club.run(club.a, ChooseDowntime())
        assert club.asked(club.a) == asked
        assert (club.a.fortification == "fortified") == (not asked)


@pytest.mark.parametrize(("credits", "asked"), [(500, []), (0, ["PayDoc"])])
def test_the_doc_is_paid_unasked_only_when_nobody_would_be_left_to_die(credits, asked):
    club = Club()
    order(club, club.a, *DOC)
    club.a.credits, club.a.fighters[3].critical = credits, True
    club.script("doc", 6)
    club.run(club.a, VisitDoc())
    assert club.asked(club.a) == asked and club.a.fighters[3].critical == bool(asked)


@pytest.mark.parametrize(("labels", "decision"), [(SKIP, TradingPost()), (REROLLS, RerollCool(5))])
def test_an_order_answers_the_open_question_and_can_be_withdrawn(labels, decision):
    club = Club()
    club.run(club.a, decision)
    order(club, club.a, *labels)
    assert not club.asked(club.a)
    order(club, club.a, labels[0], "Ask me")
    club.run(club.a, decision)
    assert club.asked(club.a) == [type(decision).__name__]
