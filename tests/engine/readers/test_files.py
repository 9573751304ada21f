import json
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from engine.model.fighter import Fighter, Item, Rank
from engine.model.refusal import Refusal
from engine.model.trade import Ware
from engine.readers.files import read_file, read_price_list
from engine.readers.ranks import rank_of, with_ranks
from engine.readers.text import read_text
from engine.readers.workbook import write_sheet, write_template

SAMPLES = {path.name: path.read_bytes() for path in (Path(__file__).parent / "samples").iterdir()}
SHEET = SAMPLES["gang.csv"].decode()
FIGHTERS = [
    ("Grub", Rank.LEADER, 245, "alive"),
    ("Zoë Müller", Rank.CHAMPION, 190, "alive"),
    ('Nix "Two Teeth"', Rank.GANGER, 90, "recovery"),
    ("Señor O'Rourke", Rank.JUVE, 45, "alive"),
    ("Snapper", Rank.BEAST, 130, "alive"),
    ("Old Tam", Rank.GANGER, 80, "dead"),
]


def summary(roster):
    return [(one.name, one.rank, one.cost, one.status) for one in with_ranks(roster).fighters]


def workbook(**sheets):
    book, saved = Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def archive(**members):
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return saved.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_reads_the_same_in_each_of_excels_encodings(encoding):
    roster = read_file("gang.csv", SHEET.replace("\n", "\r\n").encode(encoding))
    assert (summary(roster), roster.value, roster.remarks) == (FIGHTERS, 700, [])
    grub, _, nix, *_ = roster.fighters
    assert (grub.profile, grub.xp, grub.gear) == ({"Cl": 4}, 6, [Item("Boltgun"), Item("Stub gun", count=2)])
    assert nix.gear == [Item("Grenade launcher (frag, krak)")]


@pytest.mark.parametrize(
    "text",
    [
        "My gang, cycle 1\n\nVALUE;Notes;role;Fighter\n245;a, b;leader;Grub\n\n90;;Bruiser;Nix\n335;;;Total\n",
        "#\tName\tRank\tCost (cr)\n1\tGrub\tLeader\t245.00\n2\tNix\tGanger\t90 cr\n\t\t\t335",
        "| Name | Type | Credits |\n|---|---|---|\n| Grub | Forge Tyrant | 245 |\n| Nix | Bruiser | 90 |",
        "Name,Cost\nLeader\nGrub,245\nGangers\nNix,90\n",
        "Name,Rank,Cost,Gear\nGrub,Leader,245,Axe, Stub gun\nNix,Ganger,90\n,,,Knife\n",
        "Grub - Leader - 245\nNix (Bruiser) 90cr",
        "Grub\tForge Tyrant\t245\nNix\tBruiser\t90",
        "1. **Grub** – Leader – 245 credits\n2. Nix: Ganger, 90\nTotal: 335",
        "Leader: Grub 245\n    Boltgun 55\nGanger: Nix 90",
        "- Grub Forge Tyrant 245\n- Nix Bruiser 90",
        "```csv\nName,Rank,Cost\nGrub,Leader,245\nNix,Ganger,90\n```",
        "Grub-Leader-245\nNix-Ganger-90cr",
        "```\nGrub, Leader, 245, Cl 4+, 6 XP\nNix, Ganger, 90, Axe\n```",
    ],
)
def test_rosters_as_people_write_them(text):
    roster = read_text(text)
    assert summary(roster) == [("Grub", Rank.LEADER, 245, "alive"), ("Nix", Rank.GANGER, 90, "alive")]
    assert (roster.credits, roster.remarks) == (None, [])


@pytest.mark.parametrize("name", ["儡脊瞪馆", "Тупа", "C3", "Ж ☠"])
def test_any_name_survives_utf_8(name):
    content = SAMPLES["yaktribe.json"].replace(b"Snapper", name.encode())
    assert [one.name for one in read_file("gang.json", content).fighters[1:3]] == ["Zoë", name]
    assert read_text(f"{name} - Juve - 40").fighters[0].name == name


def test_a_name_may_hold_a_number_or_be_a_word_of_the_game():
    roster = read_text("Unit 7 - Ganger - 50\nGhost - Juve - 30\nTotal - Champion - 120\nRogue Doc - 50\nSix 60")
    assert [row[:3] for row in summary(roster)] == [
        ("Unit 7", Rank.GANGER, 50),
        ("Ghost", Rank.JUVE, 30),
        ("Total", Rank.CHAMPION, 120),
        ("Rogue Doc", Rank.HANGER_ON, 50),
        ("Six", None, 60),
    ]


def test_nothing_is_left_out_or_renamed_in_silence():
    roster = read_text("The Slags\nNix - Ganger - 50\nNix - Ganger - 55\nCredits: 15\nRep 3\nTotal 110")
    assert ([one.name for one in roster.fighters], roster.credits, roster.reputation) == (["Nix", "Nix 2"], 15, 3)
    left_out, renamed, total = roster.remarks
    assert "Line 1" in left_out and "Nix 2" in renamed and "110" in total and "105" in total


def test_a_yaktribe_export():
    roster = read_file("gang.json", SAMPLES["yaktribe.json"])
    assert (roster.name, roster.credits, roster.reputation, roster.value) == ("Slag & Sons", 15, 1, 335)
    assert summary(roster) == [
        ('Grub "Anvil"', Rank.LEADER, 245, "alive"),
        ("Zoë", Rank.SPECIALIST, 90, "recovery"),
        ("Snapper", Rank.BEAST, 0, "alive"),
        ("Old Tam", Rank.GANGER, 80, "dead"),
    ]
    assert "Cl" not in roster.fighters[2].profile
    assert "350" in roster.remarks[0]


def test_a_munda_manager_campaign_gives_the_totals_of_the_gang_named():
    gangs = [{"name": name, "rating": 1200, "wealth": 1290, "credits": 60, "reputation": 7} for name in ("A", "Rats")]
    text = json.dumps({"campaign": {}, "members": [{"gangs": []}, {"gangs": gangs, "new": 1}]})
    roster = read_text(text, "rats")
    assert (roster.name, roster.value, roster.credits, roster.reputation) == ("Rats", 1200, 60, 7)
    assert [item.value for item in roster.stash] == [30]
    with pytest.raises(Refusal, match="A or Rats"):
        read_text(text)


def test_a_workbook_is_searched_for_its_roster():
    content = workbook(Notes=[["Paint them"]], Gang=[["Slags"], [], [None, "Fighter", "Cost"], [None, 13, 245.0]])
    assert summary(read_file("gang.xlsx", content)) == [("13", None, 245, "alive")]


@pytest.mark.parametrize("read", [read_file, read_price_list])
def test_a_formula_with_no_saved_value_says_to_save_the_workbook(read):
    rows = [["Slags"], [], ["Name", "Type", "Rarity", "Cost"], ["Grub", "Leader", None, "=135+110"]]
    with pytest.raises(Refusal, match=r"Row 4: The cost of Grub is a formula .* save it"):
        read("gang.xlsx", workbook(Gang=rows))


def test_an_unsaved_total_is_no_obstacle():
    rows = [["Name", "Type", "Cost"], ["Grub", "Leader", 245], ["Total", None, "=SUM(C2:C2)"], [None, None, "=C3"]]
    roster = read_file("gang.xlsx", workbook(Gang=rows))
    assert (summary(roster), roster.remarks) == (FIGHTERS[:1], [])


def test_an_exported_sheet_holds_no_formula():
    content = write_sheet("=1+1", [Fighter(1, "=SUM(A1)", Rank.LEADER, 5, gear=[Item("=A2, and more")])])
    assert {cell.data_type for row in load_workbook(BytesIO(content)).active for cell in row} == {"s", "n"}
    [fighter] = read_file("gang.xlsx", content).fighters
    assert (fighter.name, fighter.gear) == ("=SUM(A1)", [Item("=A2, and more")])


def test_the_template_is_a_roster():
    assert [row[1] for row in summary(read_file("t.xlsx", write_template()))] == [Rank.LEADER, Rank.GANGER, Rank.JUVE]


@pytest.mark.parametrize(
    ("type", "gang", "rank"),
    [
        ("Little Sister", "Escher", Rank.JUVE),
        ("Master of Shadow", "Delaque", Rank.LEADER),
        ("Ghost Specialist", "Delaque (HoS)", Rank.SPECIALIST),
        ("Subjugator Sergeant", "Enforcers", Rank.CHAMPION),
        ('Enforcer "Sanctioner" Automata', "Enforcers", Rank.BRUTE),
        ("Hybrid Acolyte Early Gen", "Genestealer Cult", Rank.CHAMPION),
        ("Prospector Digger", "Squat Prospectors", Rank.JUVE),
        ("Scrapcode-corrupted Ambot", "Orlock", Rank.BRUTE),
        ("Cherub-Servitor", "", Rank.BEAST),
        ("Hive Scum", "Orlock", Rank.HIRED_GUN),
        ("Hive Scum", "Outcasts", Rank.GANGER),
        ("Squat Bounty Hunter", "Venators", Rank.HIRED_GUN),
        ("Juve or Ganger", "Orlock", None),
        ("Heavy", "Orlock", None),
    ],
)
def test_each_house_has_its_own_words(type, gang, rank):
    assert rank_of(type, gang) is rank


BAD_FILES = {
    "is empty": b"",
    "over 2 MB": b"x" * (2 * 1024 * 1024 + 1),
    "is a PDF": b"%PDF-1.7 ...",
    "web page": b"<!doctype html>",
    "cut off or damaged": SAMPLES["yaktribe.json"][:300],
    "neither a YakTribe": b'{"hello": 1}',
    "workbook, or it is cut off. Save it again": write_template()[:2000],
    "not an Excel workbook": archive(letter="Dear Sir"),
    "unpacks to over": archive(big="0" * 11_000_000),
    "No sheet": workbook(Notes=[["Paint them"]]),
    "no fighters": b"Name,Cost\n",
    "Row 3: The cost of Nix must be a whole number": b"Name,Cost\nGrub,245\nNix,lots\n",
    "Row 2: The cost of Grub must be from 0": b"Name,Cost\nGrub,-5\n",
    "Row 2: Grub has no cost": b"Name,Rank,Cost\nGrub,Leader,\n",
    "Row 2: Cool must be": b"Name,Cost,Cool\nGrub,245,very\n",
    "Row 2 has more cells": b"Name,Cost\nGrub, the Bold,245\n",
    "Row 2: a quotation mark": SHEET[: SHEET.index("Stub gun")].encode(),
    "Row 7 stops short": SHEET[: SHEET.index("0,6+,2")].encode(),
    "Line 2: “Nix” has no cost": b"Grub - Leader - 245\nNix - Ganger",
    "Line 1: I cannot tell which number": b"Grub\tLeader\t245\t6",
    "Line 2: I cannot tell which number": b"Nix - Juve - 5\nGrub - Leader - 245 - Boltgun (55cr)",
    "Line 1: This header has no Cost column": b"Name,Rank,XP\nGrub,Leader,6\n",
    "too long for a list": b"Once upon a time\n" * 10_000,
    "100 fighters at most": "".join(f"N{n} - Juve - 5\n" for n in range(101)).encode(),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_file("gang", BAD_FILES[cause])


def test_a_price_list():
    assert read_price_list("prices.csv", SAMPLES["prices.csv"]).wares == [
        Ware("Rusty cleaver", 10),
        Ware("Sump café flask", 35, 9),
        Ware("Rivet gun, heavy", 120, 11),
        Ware("Ghost lantern", 1200, 12, illegal=True),
    ]
    with pytest.raises(Refusal, match="Row 3: Axe is listed twice"):
        read_price_list("prices.csv", b"Item,Price,Rarity\nAxe,10,C\nAxe,15,C\n")


PIECES = ["Name", "Cost", "Gear", "Leader", "Total", "Credits", "Grub", "245", "5+", "cr", "xp", "Cl", "x2", "Dead"]
PIECES += [*',;|\t\n"()-:.+{[ ²٣\0', " - ", "\r\n", "   ", "1,000", "Name,Rank,Cost,Gear\n", "Name;Cost;Rarity\n"]


@st.composite
def damaged(draw):
    content = draw(st.sampled_from([*(SAMPLES[name] for name in sorted(SAMPLES)), BAD_FILES["No sheet"]]))
    start = draw(st.integers(0, len(content)))
    patch = draw(st.binary(max_size=4) | st.sampled_from(PIECES).map(str.encode))
    return content[:start] + patch + content[start + draw(st.integers(0, 30)) :]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(damaged() | st.lists(st.sampled_from(PIECES), max_size=25).map(lambda parts: "".join(parts).encode()))
def test_any_file_is_read_soundly_or_refused(content):
    for read in (lambda: with_ranks(read_file("f", content)).fighters, lambda: read_price_list("f", content).wares):
        try:
            found = read()
        except Refusal as refusal:
            assert 0 < len(str(refusal)) < 400
        else:
            assert all(0 < len(one.name) <= 64 and 0 <= one.cost <= 1_000_000 for one in found)
