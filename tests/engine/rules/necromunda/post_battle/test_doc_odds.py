from collections import Counter
from fractions import Fraction

from engine.model.story import Line
from engine.rules.necromunda.post_battle.doc import VisitDoc
from tests.club import Club


def with_a_patient():
    club = Club()
    club.a.fighters[3].critical = True
    club.script("doc fee", 1, 1)
    club.run(club.a, VisitDoc())
    return club


def test_the_stated_odds_match_every_face_played_through_the_rules():
    fates = Counter()
    for face in range(1, 7):
        club = with_a_patient()
        club.script("doc", face)
        club.script("injuries", 4, 6)
        club.answer(club.a, "Treat Gunner (20 credits)")
        patient = club.a.fighters.get(3)
        fates["dies" if patient is None else "lasting injury" if patient.injuries else "nothing worse"] += 1
    club = with_a_patient()
    odds = [line for line in club.question(club.a).lines if isinstance(line, Line) and " in " in line.lead]
    assert len(odds) == len(fates)
    for fate, faces in fates.items():
        [stated] = [line.lead for line in odds if fate in line.text]
        assert Fraction(stated.rstrip(":").replace(" in ", "/")) == Fraction(faces, 6)
