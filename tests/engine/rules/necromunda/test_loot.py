"""Every face of the three loot tables."""

import pytest

from engine.model.effects import Subject
from engine.model.names import fold
from engine.rules.necromunda.tables.effects import roll_on
from engine.rules.necromunda.tables.loot import ChooseGoods
from engine.rules.necromunda.trade.buying import BuyItem
from engine.rules.necromunda.trade.trading_post import TradingPost
from tests.club import Club

SCAVENGE_ITEMS = {
    "Lockpunch": [4, 92, 93, 94, 95],
    "Lho-Sticks": [5, 6, 7],
    "Blind Snake Pouch": [8],
    "Chem Synth": [9],
    "Reclaimed Autogun": [10, 11, 12, 37, 63, 67],
    "Lasgun": [13, 14, 15, 33],
    "Laspistol": [16, 17],
    "Reclaimed Autopistol": [18, 19, 20, 61, 62],
    "Autopistol": [21, 22],
    "Autogun": [23, 32, 71],
    "Throwing Knives": [24, 25, 26],
    "Frag Grenade": [27],
    "Hotshot Las-Pack": [28, 43],
    "Strip Kit": [29, 57, 58, 59],
    "Frag Trap": [30],
    "Skinblade": [35, 38],
    "Smoke Grenade": [36],
    "Stun Grenade": [39],
    "Kalma": [42],
    "Chainsword": [44],
    "Axe": [45, 46, 47],
    "Flail": [48, 49],
    "Cleaver": [50, 51],
    "Whip": [52],
    "Second Best": [53],
    "Two-Handed Axe": [54],
    "Telescopic Sight": [55],
    "Wild Snake": [56],
    "Flak Armour": [64, 65, 66],
    "Hazard Suit": [68, 69, 70],
    "Mesh Armour": [72, 73],
    "Ablative Overlay": [74],
    "Armoured Undersuit": [75],
    "Scrap Shield": [76, 77],
    "Grapnel Launcher": [78, 79],
    "Drop Rig": [80, 81, 97],
    "Filter Plugs": [82, 83, 84],
    "Respirator": [85, 86, 87],
    "Photo-Lumen": [88, 89, 90],
    "Necromundan Giant Rat": [91],
    "Bolt Pistol": [99],
}
SCAVENGE = {face: (0, {name: 1}) for name, faces in SCAVENGE_ITEMS.items() for face in faces}
SCAVENGE |= {2: (0, {}), 3: (0, {}), 31: (10, {}), 34: (10, {}), 98: (100, {}), 60: (0, {"Filter Plugs": 3})}
SCAVENGE |= {40: (10, {"Lasgun": 1}), 41: (10, {"Lasgun": 1})}
SMUGGLED = {
    1: (0, {"Medicae Kit": 1}),
    2: (0, {"Master-Crafted Chainsword": 1}),
    4: (0, {"Ammo Cache": 1}),
    5: (0, {"Industrial Respirator": 1, "Respirator": 2}),
    6: (0, {"Grapnel Launcher": 1, "Bio-Booster": 1}),
    7: (0, {"Displacer Field": 1}),
    8: (0, {"Reflec-Shroud": 1}),
    9: (0, {"Ceramite Shield": 1, "Scrap Shield": 3}),
    11: (0, {"Photon Flash Grenade": 1}),
    12: (60, {"Flares": 3}),
    13: (0, {"Web Pistol": 1}),
    14: (0, {"Power Sword": 1}),
    15: (0, {"Bolt Pistol": 1}),
    16: (0, {"Boltgun": 1}),
    17: (0, {"Falsehood": 1}),
    18: (0, {"Needle Rifle": 1}),
    20: (0, {"Plasma Pistol": 1}),
}
RELICS = ["Xenoculum", "Archaeotech Device", "Chrono-Crystal", "Mnemonic Inload Spike", "Malefic Artefact"]
RELICS += ["Threadneedle Worms", "Balefire Thrower", "Arc Rifle", "Yu'Vath Puzzlebox", "Necrotic Beamer"]
ESOTERIC = {face: (0, {name: 1}) for face, name in enumerate(RELICS, 1)}


def looting(table, face, **more):
    club = Club()
    for purpose, rolled in {table: face, **more}.items():
        club.script(purpose, rolled)
    club.do(lambda turn: roll_on(turn, club.a, table, Subject()))
    return club


def haul(gang):
    return gang.credits - 100, {fold(item.name): item.count for item in gang.stash}


@pytest.mark.parametrize(
    ("table", "faces", "expected"),
    [
        ("scavenge", set(range(1, 101)) - {1, 96, 100}, SCAVENGE),
        ("smuggled", set(range(1, 21)) - {3, 10, 19}, SMUGGLED),
        ("esoteric", range(1, 11), ESOTERIC),
    ],
)
def test_every_plain_result(table, faces, expected):
    wanted = {
        face: (credits, {fold(name): n for name, n in items.items()}) for face, (credits, items) in expected.items()
    }
    assert {face: haul(looting(table, face).a) for face in faces} == wanted


def test_scavenge_100_rolls_for_smuggled_goods():
    assert haul(looting("scavenge", 100, smuggled=14).a) == (0, {"powersword": 1})


@pytest.mark.parametrize(("face", "credits", "weapons"), [(3, 60, 2), (10, 100, 3)])
def test_common_weapons_are_chosen_from_the_trading_post(face, credits, weapons):
    club = looting("smuggled", face)
    offered = {option.label for option in club.question(club.a).entry.choices}
    assert {"Lasgun", "Axe"} <= offered
    assert not {"Boltgun", "Flak Armour"} & offered
    for _ in range(weapons):
        club.answer(club.a, "Lasgun")
    assert (haul(club.a), club.asked(club.a)) == ((credits, {"lasgun": weapons}), [])


def test_special_autogun_ammo_is_the_players_choice():
    club = looting("smuggled", 19)
    assert {"Static Rounds", "Warp Rounds"} <= {option.label for option in club.question(club.a).entry.choices}
    club.answer(club.a, "Static Rounds")
    assert haul(club.a) == (0, {"staticrounds": 1})


def test_loot_adds_its_list_price_to_wealth_but_the_chrono_crystal_adds_nothing_and_cannot_be_sold():
    rifle, crystal = looting("esoteric", 8), looting("esoteric", 3)
    assert (rifle.a.wealth - rifle.b.wealth, crystal.a.wealth - crystal.b.wealth) == (100, 0)
    assert crystal.a.stash[0].bound


def test_free_goods_kept_for_later_are_spent_at_the_trading_post():
    club = Club()
    club.run(club.a, ChooseGoods("For the Cause", 30), TradingPost())
    club.answer(club.a, "Keep the rest for later")
    club.play(BuyItem("Lasgun", count=3), club.a)
    assert (club.a.credits, club.a.stash[0].count, club.a.budgets) == (85, 3, [])
