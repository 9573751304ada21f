import pytest

from engine.model.fighter import Item, Rank
from engine.model.refusal import Refusal
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.post_battle.doc import VisitDoc
from tests.club import Club


def visit(club, patients, *fee_dice):
    for patient in patients:
        club.a.fighters[patient].critical = True
    club.script("doc fee", *fee_dice)
    club.run(club.a, VisitDoc())
    return club


def test_nobody_is_asked_without_a_patient():
    club = visit(Club(), [])
    assert club.asked(club.a) == []


@pytest.mark.parametrize(("face", "injuries"), [(1, None), *((face, ["Hobbled"]) for face in (2, 3, 4, 5)), (6, [])])
def test_each_face_of_the_docs_die(face, injuries):
    club = visit(Club(), [3], 3, 4)
    club.a.fighters[3].gear = [Item("Lasgun", 15), Item("Mesh Armour", 15)]
    club.script("doc", face)
    club.script("injuries", 5, 5, 6, 1, 6, 6, 4, 6)
    club.answer(club.a, "Treat Gunner (70 credits)")
    assert club.a.credits == 30
    if injuries is None:
        assert 3 not in club.a.fighters
        assert [item.name for item in club.a.stash] == ["Lasgun"]
    else:
        patient = club.a.fighters[3]
        assert (patient.injuries, patient.critical, patient.recovery_until) == (injuries, False, 2)


def test_every_fee_and_the_odds_come_before_any_payment():
    club = visit(Club(), [3, 4], 1, 2, 6, 6)
    shown = [(line.lead, line.text) for line in club.question(club.a).lines if not isinstance(line, str)]
    assert shown[:2] == [("Gunner:", "30 credits"), ("Grunt:", "120 credits")]
    assert [lead for lead, _ in shown[2:]] == ["1 in 6:", "2 in 3:", "1 in 6:"]
    assert club.a.credits == 100
    with pytest.raises(Refusal, match="120 credits"):
        club.answer(club.a, "Grunt", "Pay 120 credits")


def test_the_default_treats_as_many_as_can_be_paid_for():
    club = visit(Club(), [2, 3, 4], 4, 5, 2, 3, 1, 4)
    assert club.question(club.a).default.says.startswith("Champ will die untreated.")
    club.script("doc", 6, 6)
    club.default(club.a)
    assert (club.a.credits, list(club.a.fighters)) == (0, [1, 3, 4, 5])


def test_a_player_may_pay_for_one_and_let_another_die():
    club = visit(Club(), [2, 3], 4, 5, 1, 1)
    club.script("doc", 6)
    club.answer(club.a, "Champ", "Pay 90 credits")
    club.answer(club.a, "Treat nobody", "Confirm")
    assert (club.a.credits, list(club.a.fighters), club.asked(club.a)) == (10, [1, 2, 4, 5], [])
    assert "Gunner dies of untreated wounds." in club.a.headlines


def test_each_rogue_doc_gives_one_free_visit_a_cycle_on_which_a_six_still_injures():
    club = Club()
    club.hold(club.a, "rogue_doc_shop")
    enlist(club.a, "Stitch", Rank.HANGER_ON, 50, "Rogue Doc")
    club.script("rogue_doc", 6, 1)
    club.script("injuries", 4, 4)
    visit(club, [3], 6, 6).default(club.a)
    assert club.a.fighters[3].injuries == ["Eye Injury"]
    club.script("doc", 6)
    visit(club, [4, 5], 6, 6, 1, 1).default(club.a)
    assert (club.a.credits, list(club.a.fighters)) == (80, [1, 2, 3, 5, 6])


def test_a_genestealer_cult_pays_three_dice():
    club = visit(Club(type="Genestealer Cult"), [3], 1, 2, 3)
    club.default(club.a)
    assert club.a.credits == 40
