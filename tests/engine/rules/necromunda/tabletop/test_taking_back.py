from functools import partial
from random import Random

import pytest

from engine.autoplay.player import random_answer, ways_on
from engine.model.battle import Casualty, Result
from engine.model.copying import copied
from engine.model.fighter import Rank
from engine.model.refusal import Refusal
from engine.model.tabletop.gateway import Variant
from engine.model.tabletop.tracker import ARRANGING, Deed, Tracker
from engine.rules.necromunda.battle.tabletop.horrors.adding import ADD_A_HORROR
from engine.rules.necromunda.gangs.fighters import enlist
from engine.transfer.public import public_game
from tests.club import ARBITRATOR, Club
from tests.cycle import club_with_land, open_battle
from tests.engine.rules.necromunda.tabletop.test_gateway import at_the_gate, escape
from tests.engine.rules.necromunda.tabletop.test_tracker import trapped
from tests.tabletop import HOST, VISITOR, one_off_games, public_card, screen, stage_underhells, tap, the_battle, tracker

HORROR = "HorrorMenu-1"


def test_a_mistyped_starting_crew_is_what_is_taken_back():
    club = at_the_gate(round=4)
    escape(club, 1)
    tap(club, club.a, "Starting crew of Ashes", values=[55])
    tap(club, club.a, "Take back")
    assert "1 escaped, 1 needed, 4 on the table" in screen(club, club.a)
    assert "Taken back: Starting crew of Ashes: 55." in screen(club, club.a)
    tap(club, club.a, "Take back")
    assert "Taken back: One of Ashes is through the gate." in public_card(club)
    tap(club, club.a, "Take back")
    assert "Taken back: the start of round 4." in screen(club, club.b)
    tap(club, club.a, "Next round")
    assert "Taken back" not in screen(club, club.b)


def test_only_an_arbitrator_takes_back_the_crew_limit():
    club = at_the_gate()
    tap(club, ARBITRATOR, "Change the crew limit", values=[3])
    with pytest.raises(Refusal, match="only an Arbitrator"):
        tap(club, club.b, "Take back")
    tap(club, ARBITRATOR, "Take back")
    assert "up to 10" in public_card(club)


def below():
    club = Club(2)
    stage_underhells(club)
    return club


def one_off(*labels, gangs):
    club = one_off_games()
    club.answer(HOST, *labels, values=[gangs], ref="OneOffGames-")
    return club


def with_reinforcements():
    club = club_with_land()
    for number in range(6):
        enlist(club.a, f"Spare {number}", Rank.GANGER, 50)
    open_battle(club, scenario=15)  # Defile the Relic
    for gang in (club.a, club.b):
        club.answer(gang, "Draw my crew", ref="CrewMenu-1")
    return club


GAMES = [
    trapped,
    below,
    *(partial(at_the_gate, variant=variant, round=round) for variant, round in zip(Variant, (4, 0, 8), strict=True)),
    partial(one_off, "Gateway to Hell", Variant.STANDARD, gangs="Rats, 900\nKings, 1200"),
    partial(one_off, "The Underhells", "Entry", gangs="Rats"),
    with_reinforcements,
]


def taps_on(question):
    """Every way on but those that leave the tracker, each as likely as the next."""
    leaving = (ADD_A_HORROR, "done", "report", "abandon", "card", "back")
    return [(way, 1) for way, _ in ways_on(question) if not getattr(way, "key", "").startswith(leaving)]


def scribble_in_the_report(battle, chance):
    battle.result = chance.choice([None, Result(), Result((0,), forfeit=True)])
    for side in battle.sides:
        report, fighter = side.report, chance.randint(1, 5)
        report.casualties = chance.choice([None, [], [Casualty(fighter, 23)]])
        report.wounded_horror, report.killed_horror = (chance.choice([None, [], [fighter]]) for _ in range(2))
        report.crystals = chance.choice([None, 0, 2])


def as_it_stands(club):
    """Less what the tracker keeps on purpose about taps that were taken back."""
    battle = copied(the_battle(club))
    battle.tracker = Tracker(battle.tracker.marks)
    return battle


def test_any_tap_and_then_take_back_leaves_the_battle_as_it_was():
    chance, covered = Random(1), set()
    for game in GAMES:
        club = game()
        by = HOST if club.campaign.one_off else ARBITRATOR
        club.answer(by, "Roll one", ref=f"HorrorMenu-{the_battle(club).id}")
        for _ in range(70):
            if chance.random() < 0.3:
                scribble_in_the_report(the_battle(club), chance)
            before, answer = as_it_stands(club), random_answer(club.scene(by), tracker(club), chance, taps_on)
            if answer is None:
                continue
            try:
                club.play(answer, by)
            except Refusal:
                continue
            if (after := as_it_stands(club)) == before:
                continue
            covered.update(mark.deed for mark in the_battle(club).tracker.last_tap())
            tap(club, by, "Take back")
            assert as_it_stands(club) == before
            assert the_battle(club).tracker.taken_back
            if not after.tracker.has(Deed.ENDED):
                club.play(answer, by)
    rare = {Deed.FRAG, Deed.NO_ROOM, Deed.PLAY_ON}  # and they change only the marks
    assert set(Deed) - covered <= rare | set(ARRANGING)  # which are below


def test_each_change_of_horror_is_taken_back_in_turn():
    club, versions = trapped(), []
    tap(club, club.a, "Next round" if the_battle(club).tracker.round else "Start round 1")
    for labels in (("Choose one", "Peril Minoris", "Xenos Abomination"), ("Profile", "Profile 2"), ("Leave it out",)):
        versions.append(as_it_stands(club))
        club.answer(ARBITRATOR, *labels, ref=HORROR)
    with pytest.raises(Refusal, match="only an Arbitrator"):
        tap(club, club.a, "Take back")
    for version, said in zip(reversed(versions), ("leaves the Horror out", "changes the", "adds a"), strict=True):
        tap(club, ARBITRATOR, "Take back")
        assert as_it_stands(club) == version and f"Taken back: Arbitrator {said}" in screen(club, club.b)


def test_a_players_horror_can_be_taken_back_until_an_agreed_one_has_been_rolled_for():
    club = open_battle()
    club.answer(club.a, "Roll one", ref=HORROR)
    club.answer(club.b, "Decline", ref="AgreeToHorror")
    tap(club, club.b, "Take back")
    club.answer(club.b, "Agree", ref="AgreeToHorror")
    tap(club, club.a, "Take back")
    assert the_battle(club).horror is None
    club.answer(club.a, "Roll one", ref=HORROR)
    club.answer(club.b, "Agree", ref="AgreeToHorror")
    tap(club, club.a, "Start round 1")
    tap(club, club.a, "Take back")
    with pytest.raises(Refusal, match="only an Arbitrator"):
        tap(club, club.a, "Take back")


def test_a_surprise_leaves_nothing_to_take_back():
    club = open_battle()
    before = copied(the_battle(club).tracker)
    club.answer(ARBITRATOR, "Roll a surprise", ref=HORROR)
    assert the_battle(club).surprise and the_battle(club).tracker == before


def test_a_change_of_seat_is_taken_back_and_is_in_no_export():
    club = below()
    tap(club, VISITOR, "Play the Malstrain")
    tap(club, ARBITRATOR, "Free the Malstrain's seat")
    assert not public_game(club.game).battles[1].tracker.has(Deed.SEAT)
    tap(club, club.a, "Take back")
    assert the_battle(club).guests == [VISITOR.user]
    tap(club, VISITOR, "Take back")
    assert the_battle(club).guests == [] and "Taken back: Visitor joins." in screen(club, club.a)
