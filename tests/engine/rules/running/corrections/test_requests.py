"""A player asks for a correction."""

import pytest

from engine.model.refusal import Refusal
from engine.rules.running.corrections.requests import RequestCorrection
from tests.club import ARBITRATOR, text_of
from tests.cycle import club_with_land, fight, finish_cycle, open_battle
from tests.engine.rules.running.corrections.test_corrections import books, confirm, preview, reopen
from tests.time_passing import letters

DRAFT = "DraftCorrection"


def drafted(club, battle):
    club.play(RequestCorrection(battle), club.b)
    club.answer(club.b, "Edit the report", "Change result", "Blades won", ref=DRAFT)


def send(club):
    club.answer(club.b, "Send to the Arbitrator", values=["We won it."], ref=DRAFT)


def test_an_old_battle_reaches_the_arbitrator_ready_to_preview_and_nothing_changes_until_then():
    club = open_battle()
    battle = fight(club, club.a, "Ashes won")
    finish_cycle(club)
    before, reputations = books(club), (club.reputation(club.a), club.reputation(club.b))
    drafted(club, battle)
    assert not club.asked(None)
    send(club)
    assert books(club) == before and DRAFT not in club.asked(club.b)
    assert "We won it." in text_of(letters(club, club.a)[-1]) and "Won by Blades" in preview(club)
    confirm(club, "Confirm, and keep what followed")
    assert (club.reputation(club.a), club.reputation(club.b)) == (reputations[0] - 1, reputations[1] + 1)


def test_income_that_is_paid_while_the_request_waits_is_in_the_preview():
    club = open_battle(takeover=True)
    drafted(club, fight(club, club.a, "Ashes won"))
    send(club)
    finish_cycle(club)
    assert "The income of Old Ruins 2" in preview(club)


def test_the_player_hears_of_a_refusal_and_cannot_edit_what_was_sent():
    club = open_battle()
    drafted(club, battle := fight(club, club.a, "Ashes won"))
    send(club)
    with pytest.raises(Refusal, match="already looking"):
        club.play(RequestCorrection(battle), club.b)
    club.answer(ARBITRATOR, "Leave it as it was")
    assert "as it was" in club.b.news[-1].text and not club.game.corrections


def test_an_unsent_draft_neither_blocks_the_arbitrator_nor_slips_into_their_correction():
    club = open_battle()
    drafted(club, fight(club, club.a, "Ashes won"))
    reopen(club)
    assert "Won by Ashes" in preview(club) and DRAFT not in club.asked(club.b)


def test_only_a_gang_that_fought_can_ask():
    club = open_battle(club_with_land(3))
    with pytest.raises(Refusal, match="Only the gangs in a battle"):
        club.play(RequestCorrection(fight(club, club.a, "Ashes won")), club.c)


def test_a_draft_that_was_never_sent_does_not_block_the_opponent_after_its_cycle():
    club = open_battle()
    drafted(club, battle := fight(club, club.a, "Ashes won"))
    finish_cycle(club)
    assert not club.game.corrections and DRAFT not in club.asked(club.b)
    club.play(RequestCorrection(battle), club.a)
    assert DRAFT in club.asked(club.a)
