"""The test gang's roster as a sheet, with some rows changed."""

from engine.readers.text import read_text
from engine.rules.necromunda.roster_sync.importing import ImportRoster

ROWS = {"Boss": "Leader,200", "Champ": "Champion,150", "Gunner": "Ganger,100", "Grunt": "Ganger,80", "Kid": "Juve,40"}


def sheet(top="", **changed):
    rows = [f"{name},{row}\n" for name, row in (ROWS | changed).items() if row]
    return ImportRoster(read_text(f"{top}\nName,Rank,Cost,XP,Status,Gear,ID\n{''.join(rows)}"))


def take(club, top="", **changed):
    club.play(sheet(top, **changed), club.a)
    return club.answer(club.a, "Confirm import", ref="ConfirmImport")
