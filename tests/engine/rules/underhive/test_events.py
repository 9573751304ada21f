import pytest

from engine.model.effects import Credits, Subject
from engine.model.fighter import Captivity
from engine.model.game import Phase
from engine.model.refusal import Refusal
from engine.model.story import Kind
from engine.model.tables import Row, Table
from engine.rules.necromunda.gangs.influences import event_in_force
from engine.rules.necromunda.tables.effects import apply
from engine.rules.underhive.downtime.choice import ChooseDowntime
from engine.rules.underhive.events import draw_event
from tests.club import Club, text_of


def drawn(d20, votes=(True, True), d6=None, club=None):
    club = club or Club(phase=Phase.DECLARATIONS)
    club.game.event = "Caravan"
    club.a.event_vote, club.b.event_vote = votes
    club.script("events", d20)
    club.script("event vote", *([d6] if d6 else []))

    def initiative_phase(turn):
        with turn.story(Kind.EVENT, "A new cycle"):
            draw_event(turn)

    club.do(initiative_phase)
    return club


@pytest.mark.parametrize(
    ("votes", "d6", "event"),
    [
        ((True, True), 1, "Gas Leak"),
        ((False, False), 6, ""),
        ((True, False), 4, ""),
        ((True, False), 5, "Gas Leak"),
        ((True, None), 4, ""),
        ((False, None), 5, "Gas Leak"),
        ((None, None), 6, "Gas Leak"),
    ],
)
def test_a_unanimous_vote_decides_and_anything_else_is_a_five_up(votes, d6, event):
    assert drawn(5, votes, d6).game.event == event


def test_a_gang_that_has_yet_to_play_has_no_vote():
    club = Club(3)
    club.c.plays_from, club.c.event_vote = 2, False
    assert drawn(5, d6=1, club=club).game.event == "Gas Leak"


@pytest.mark.parametrize(
    ("faces", "name", "bends", "at_table"),
    [
        ([1], "Trading Post Looted!", {"rarity_ceiling": 10}, ""),
        ([2], "Adeptus Arbites Patrol", {"heat_percent": 200}, ""),
        ([3, 18], "Power Failure", {}, "4+"),
        ([4], "Disease", {}, "1-4"),
        ([5], "Gas Leak", {}, "Strength 4"),
        ([6], "Quiet Streets", {"heat_percent": 0, "no_new_people": 1}, ""),
        ([7], "Slaver Guild Visit", {"anyone_sells_captives": 1, "captive_price_percent": 150}, ""),
        ([8], "Disappearances", {"disappearances": 1}, "8″"),
        ([9], "Wrong Place, Wrong Time", {}, "Downtown Dust-Up"),
        ([10], "Ordo Hereticus Crackdown", {"psyker_heat": 10, "psyker_redraw": 1, "confiscation": 1}, "random crew"),
        ([11, 12, 13, 14, 15], "Business as Usual", {}, ""),
        ([16], "Celebration", {}, ""),
        ([17], "Caravan", {"common_price_percent": 50}, ""),
        ([19, 20], "Promethium Barrels", {}, "4 barrels"),
    ],
)
def test_every_face_of_the_event_die(faces, name, bends, at_table):
    for face in faces:
        club = drawn(face)
        event = event_in_force(club.scene())
        assert (event.name, event.bends, bool(event.at_table)) == (name, bends, bool(at_table))
        assert at_table in event.at_table
        assert event.prices == ({"Wild Snake": 15, "Second Best": 7} if face == 16 else {})
        [card] = club.posted(Kind.EVENT)
        assert f"{name}{'' if name.endswith('!') else '.'} {event.text} D20 {face}" in text_of(card)


@pytest.mark.parametrize(
    ("d20", "dice", "told"),
    [
        (3, {"visibility": 1}, "Visibility 3″"),
        (9, {"hivers": 2}, "No hivers"),
        (9, {"hivers": 3, "hivers about": 2}, "5 hivers"),
    ],
)
def test_the_dice_that_an_event_rolls_before_a_battle(d20, dice, told):
    club = drawn(d20)
    for purpose, face in dice.items():
        club.script(purpose, face)
    club.do(lambda turn: apply(turn, club.a, event_in_force(turn).before_battle, Subject()))
    assert told in club.told()


def diseased(*faces, club=None):
    club = club or Club(phase=Phase.DECLARATIONS)
    club.script("disease", *faces, gang=club.a)
    club.script("disease", 2, 3, 4, 5, 6, gang=club.b)
    return drawn(4, club=club)


def health(gang):
    unwell = (fighter for fighter in gang.fighters.values() if fighter.diseased or fighter.recovery_until)
    return {fighter.name: (fighter.diseased, fighter.recovery_until) for fighter in unwell}


def test_disease_strikes_on_a_one_and_each_fighter_toughens_up_or_rests_for_this_cycle():
    club = diseased(1, 2, 1, 6, 3)
    assert "Boss and Gunner fall sick. D6 each: 1 2 1 6 3" in text_of(club.posted(Kind.EVENT)[0])
    assert club.asked(club.b) == []
    club.answer(club.a, values=[3])
    assert health(club.a) == {"Boss": (True, 0), "Gunner": (False, 1)}


def test_the_sick_toughen_up_by_default_and_the_choice_comes_before_whatever_is_queued_next():
    club = diseased(1, 2, 2, 2, 2)
    club.run(club.a, ChooseDowntime())
    assert club.asked(club.a) == ["TreatDisease"]
    with pytest.raises(Refusal, match="something else to answer first"):
        club.question(club.a, ref="ChooseDowntime")
    club.default(club.a)
    assert (health(club.a), club.asked(club.a)) == ({"Boss": (True, 0)}, ["ChooseDowntime"])


def test_disease_spares_captives_and_asks_nothing_about_those_in_recovery():
    club = Club()
    club.a.fighters[1].captivity, club.a.fighters[2].recovery_until = Captivity(2, 1), 1
    diseased(1, 2, 2, 2, club=club)
    assert (health(club.a), club.asked(club.a), club.dice.unused()) == ({"Champ": (True, 1)}, [], {})


def test_a_campaigns_own_event_is_applied_to_each_gang_under_its_name():
    club = Club()
    club.game.tables["events"] = Table("Events", "D20", (Row(roll="1-20", name="Tithe", effects=(Credits(-10),)),))
    drawn(1, club=club)
    assert (club.a.credits, club.b.credits) == (90, 90)
    assert text_of(club.posted(Kind.EVENT)[0]).endswith("Ashes\nTithe\nBlades\nTithe")
