"""2023 rosters whose figures could pass for the 2026 edition's."""

from engine.readers.text import read_text


def test_a_battered_leader_beside_a_veteran_ganger_is_not_the_2026_edition():
    sheet = "Name,Rank,Cost,XP,Ld,Cl,Wil,Int\nEmber,Leader,365,5,7,8,8,8\nSkiv,Ganger,315,4,6,6,6,5"
    assert [(one.xp, one.profile.get("Cl")) for one in read_text(sheet).fighters] == [(5, 8), (4, 6)]


def test_a_leader_with_a_good_2023_cool_is_not_the_2026_edition():
    sheet = "Name,Rank,Cost,Ld,Cl,Wil,Int\nEmber,Leader,365,7,5,7,7\nVex,Ganger,425,3,4,7,7"
    assert [one.profile.get("Cl") for one in read_text(sheet).fighters] == [5, 4]
