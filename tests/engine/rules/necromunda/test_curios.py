"""Esoteric goods that are found out, or used up, by the fighter who takes them."""

import pytest

from engine.model.dice import Roll
from engine.model.effects import Subject
from engine.model.fighter import Captivity, Item
from engine.model.refusal import Refusal
from engine.rules.necromunda.gangs.books import unstash
from engine.rules.necromunda.gangs.fighters import add_xp
from engine.rules.necromunda.gangs.wares import ware_named
from engine.rules.necromunda.post_battle.captives import ManageCaptives
from engine.rules.necromunda.post_battle.doc import VisitDoc
from engine.rules.necromunda.tables.effects import injure
from engine.rules.necromunda.trade.equipping import equip
from tests.club import Club
from tests.cycle import agree, fight, fill_in, open_battle, report
from tests.engine.rules.necromunda.trade.shopper import at_the_post, price_paid
from tests.engine.rules.running.corrections.test_corrections import confirm, edit, reopen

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


@pytest.mark.parametrize(
    ("face", "again", "kind", "shifts"),
    [
        (1, [], "", 0),
        (2, [], "Worn and Incomplete", 2),
        (3, [5], "", 0),
        (3, [6], "Treasure", 0),
        (4, [], "Ancient and Faded", 4),
        (5, [], "Secret Pathways", 0),
        (6, [], "Recent and Accurate", 6),
    ],
)
def test_a_dome_runner_map_is_found_out_and_may_shift_the_scenario(face, again, kind, shifts):
    club = taking("Dome Runner Map", dome_runner_map=[face], treasure_map=again)
    gear = club.a.fighters[4].gear
    assert ([item.name for item in gear], len(club.a.notes)) == (
        ([f"Dome Runner Map ({kind})"], 0) if kind else ([], 1)
    )
    club = open_battle(scenario=10)
    club.a.fighters[4].gear = gear
    offered = [each for each in club.question(club.a, ref="Fight").every_option() if each.key == "shift"]
    assert sum(len(each.more().options) for each in offered) == shifts


@pytest.mark.parametrize(("result", "found"), [("Ashes won", 80), ("Draw", 0)])
def test_a_treasure_map_pays_for_a_win(result, found):
    club = open_battle()
    club.a.fighters[4].gear, club.game.battles[1].sides[0].report.crew = [Item("Dome Runner Map (Treasure)")], [4]
    club.script("victory income", 4)
    fight(club, club.a, result)
    assert club.a.credits == 100 + found


def injured(club, *d66s):
    for d66 in d66s:
        club.do(lambda turn, d66=d66: injure(turn, club.a, Roll(d66), Subject(fighter=4)))
    return club.a.fighters.get(4)


def test_an_archaeo_carapace_grafts_a_bionic_for_each_injury_and_the_sixth_takes_its_wearer():
    club = taking("Archaeo-carapace")
    club.a.fighters[4].profile["BS"] = 4
    grunt = injured(club, 44, 44, 43, 45, 46, 51)
    assert (len(grunt.gear), grunt.injuries, grunt.profile, grunt.unfit) == (1 + 5, [], {"BS": 4}, "")
    assert injured(club, 41).injuries == ["Old Battle Wound"]
    assert injured(club, 53) is None


def test_a_halo_device_passes_a_death_to_another_and_a_correction_passes_on_the_new_injury():
    club = open_battle()
    club.a.leader.gear = [Item("Halo Device", 250)]
    battle = fill_in(club, club.a, "Draw", {1: [1]})
    report(club, club.a, "Type injury dice", values=[66])
    agree(club, club.a, battle)
    club.answer(club.a, "Pass it on", "Kid")
    assert list(club.a.fighters) == [1, 2, 3, 4]
    reopen(club)
    edit(club, "Type injury dice", values=[44])
    confirm(club)
    assert (club.a.leader.injuries, club.a.fighters[5].injuries) == ([], ["Eye Injury"])


def test_a_sanctioning_writ_lets_a_law_abiding_captor_claim_a_bounty():
    club = at_the_post()
    club.a.stash, club.b.fighters[2].captivity = [Item("Sanctioning Writ", 25)], Captivity(1, 1, rescue_spent=True)
    club.answer(club.a, "Use Sanctioning Writ", "Blades", "Champ")
    club.answer(club.a, "Done")
    club.run(club.a, ManageCaptives())
    club.answer(club.a, "Champ", "Claim the bounty", "Confirm")
    assert (club.a.credits, club.a.stash) == (500 + 150, [])


def test_any_weapon_can_be_bought_master_crafted_at_rare_ten_for_a_quarter_more():
    assert price_paid(at_the_post(sought=10), "master-crafted Bolter/Plasma Gun") == 145
    with pytest.raises(Refusal, match="Rare"):
        price_paid(at_the_post(sought=9), "Master-crafted Lasgun")


def test_a_curio_that_came_in_a_roster_is_rolled_for_at_the_trading_post():
    club = at_the_post()
    club.a.leader.gear = [Item("Xenoculum", 80)]
    club.script("xenoculum", 3)
    club.answer(club.a, "Try out a curio", "Boss: Xenoculum")
    assert club.a.leader.gear == [Item("Xenoculum (Ghost Form)", 80)]
    assert "curio" not in [option.key for option in club.question(club.a).every_option()]
