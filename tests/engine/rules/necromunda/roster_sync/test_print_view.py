from engine.readers.text import read_text
from engine.rules.necromunda.roster_sync.importing import ImportRoster

CARD = """Boss
200¢
Road Captain (Leader)
M WS BS S T W I A Ld Cl Wil Int
5" 3+ 3+ 3 3 2 4+ 2 5+ 5+ 6+ 7+
Skills Iron Will
Gear Mesh armour (15¢)
"""


def test_a_pasted_card_gives_its_skills_and_gear_at_no_charge(club):
    club.play(ImportRoster(read_text(CARD)), club.a)
    club.answer(club.a, "Confirm import", ref="ConfirmImport")
    boss = club.a.fighters[1]
    assert (boss.skills, [item.name.lower() for item in boss.gear]) == (["Iron Will"], ["mesh armour"])
    assert (boss.cost, club.a.credits, club.asked(club.a)) == (200, 100, [])
