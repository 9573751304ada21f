"""Esoteric goods that are found out, or used up, by the fighter who takes them."""

import pytest

from engine.model.fighter import Item
from engine.rules.necromunda.gangs.books import unstash
from engine.rules.necromunda.gangs.fighters import add_xp
from engine.rules.necromunda.gangs.wares import ware_named
from engine.rules.necromunda.post_battle.doc import VisitDoc
from engine.rules.necromunda.trade.equipping import equip
from tests.club import Club

TYPES = {
    ("Archaeotech Device", "archaeotech"): ["", "Viewer", "Cutting Beam", "Lifter", "Holo Projector"],
    ("Malefic Artefact", "malefic"): [
        *("", "Whisper Vox", "Void Gate", "Aetheric Lantern", "Chronoscope", "Terror Telepathica")
    ],
    ("Xenoculum", "xenoculum"): ["", "Xenos Claws", "Ghost Form", "Horror Aura", "Alien Chem-factory", "Brain Booster"],
}


def taking(name, **dice):
    club = Club()
    club.a.fighters[4].cost, club.a.stash = 50, [Item(name, 80)]
    for purpose, faces in dice.items():
        club.script(purpose, *faces)
    club.do(lambda turn: equip(turn, club.a, club.a.fighters[4], unstash(club.a, club.a.stash[0])))
    return club


@pytest.mark.parametrize(
    ("name", "table", "face", "kind"),
    [(*item, face, kind) for item, kinds in TYPES.items() for face, kind in enumerate(kinds, 1)],
)
def test_a_type_is_rolled_on_taking_it(name, table, face, kind):
    club = taking(name, **{table: [face]})
    grunt = club.a.fighters[4]
    assert (grunt.gear, grunt.cost) == (([Item(f"{name} ({kind})", 80)], 130) if kind else ([], 50))
    assert bool(grunt.recovery_until) == (face == 1 and table != "malefic")
    assert bool(club.a.notes) == (face == 1 and table == "malefic")


@pytest.mark.parametrize(
    ("face", "gun"), list(enumerate(["Boltgun", "Boltgun", "Flamer", "Meltagun", "Plasma Gun", "Frag Launcher"], 1))
)
def test_an_archaeotech_weapon(face, gun):
    club = taking("Archaeotech Device", archaeotech=[6], archaeotech_weapon=[face])
    assert club.a.fighters[4].gear[0].name == f"Archaeotech Device (Compact {gun})"


def test_a_known_type_is_kept_and_is_still_illegal():
    club = taking("Xenoculum (Ghost Form)", xenoculum=[1])
    assert ware_named(club.scene(), club.a.fighters[4].gear[0].name).illegal


def test_a_brain_booster_adds_one_to_xp_gained():
    club = taking("Xenoculum", xenoculum=[6])
    club.do(lambda turn: [add_xp(turn, club.a, club.a.fighters[4], xp, "") for xp in (2, 0, -1)])
    assert club.a.fighters[4].xp == 2


def test_a_chem_factory_covers_the_dearest_doc_fee():
    club = taking("Xenoculum", xenoculum=[5])
    club.a.fighters[2].critical = club.a.fighters[3].critical = True
    club.script("doc fee", 1, 2, 6, 6)
    club.script("doc", 6, 6)
    club.run(club.a, VisitDoc())
    club.default(club.a)
    assert (club.a.credits, len(club.a.fighters)) == (70, 5)


def test_an_inload_spike_injures_and_teaches():
    club = taking("Mnemonic Inload Spike", injuries=[1, 4, 5, 5, 4, 4])
    club.answer(club.a, "Cunning", "Infiltrate")
    grunt = club.a.fighters[4]
    assert (grunt.gear, grunt.cost, grunt.injuries, grunt.skills) == ([], 50, ["Eye Injury"], ["Infiltrate"])


def test_an_inload_spike_can_kill_or_need_the_doc():
    killed = taking("Mnemonic Inload Spike", injuries=[6, 6])
    assert (killed.asked(killed.a), killed.a.stash, 4 in killed.a.fighters) == ([], [], False)
    critical = taking("Mnemonic Inload Spike", injuries=[6, 1])
    critical.default(critical.a)
    assert critical.asked(critical.a) == ["PayDoc"]
