from engine.model.fighter import STATS, FighterRecord, Item
from engine.rules.necromunda.gangs.fighters import change_stat
from engine.rules.necromunda.post_battle.advances import improve_stat
from engine.views.fighter_card import fighter_ref
from engine.views.gang_sheet import gang_sheet
from engine.views.prompts import prompt
from tests.club import Club, text_of
from tests.tabletop import words_of


def shown(club, name):
    scene = club.scene(club.a)
    return words_of(prompt(scene, *fighter_ref(scene, name)).question).replace("\xa0", " ")


def test_a_card_has_the_profile_as_it_now_is_and_all_else():
    club = Club()
    boss = club.a.leader
    boss.profile = dict(zip(STATS, (5, 3, 3, 3, 3, 2, 4, 2, 4, 5, 5, 5), strict=True))
    boss.gear, boss.skills, boss.injuries = [Item("Stub gun", count=2)], ["Overseer"], ["Eye Injury"]
    boss.xp, boss.diseased, boss.record = 1, True, FighterRecord(4, 1, 2)
    club.do(lambda turn: (improve_stat(turn, club.a, boss, "WS", 20), change_stat(turn, club.a, boss, "BS", -1)))
    assert shown(club, "boss").splitlines() == [
        "Boss",
        "Leader of Ashes · 220 credits",
        "M 5″ · WS 2+ · BS 4+ · S 2",
        "T 2 · W 2 · I 4+ · A 2",
        "Ld 4+ · Cl 5+ · Wil 5+ · Int 5+",
        "Condition: diseased",
        "Gear: Stub gun × 2",
        "Skills: Overseer",
        "Injuries: Eye Injury",
        "Advances: Weapon Skill",
        "XP: 1 (2 more for an advance)",
        "Record: 4 battles, 1 kill, 2 MVPs",
    ]


def test_a_rivals_fighter_of_the_same_name_is_found_by_their_gang():
    club = Club()
    club.b.fighters[3].xp = 2
    assert "Ganger of Blades" in shown(club, "Gunner (Blades)")
    assert "XP: 2 (4 more for an advance)" in shown(club, "Gunner (Blades)")


def test_the_gang_sheet_names_lasting_injuries():
    club = Club()
    club.a.fighters[5].injuries = ["Hobbled", "Eye Injury", "Hobbled"]
    assert "Kid Juve · 40 · Hobbled × 2, Eye Injury" in text_of(gang_sheet(club.scene(), club.a))
