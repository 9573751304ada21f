"""Lines that could pass for fighters, and fighters that could be misread."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from engine.model.fighter import Item, Rank
from engine.model.refusal import Refusal
from engine.readers.files import read_file, read_price_list
from engine.readers.ranks import with_ranks
from engine.readers.roster import Status
from engine.readers.text import read_text

LINES = "Mog - Leader - 210\nPip - Juve - 45\n"
SHEET = "Name,Type,Cost\nMog,Leader,210\nPip,Juve,45\n"
UNDER_A_SHEET = ["Total points,,255", "Total gang cost,,255", "TOTAL (2 fighters),,255", "Total,2 fighters,255"]
UNDER_A_SHEET += ["Credits to spend,,745", "All told,,255", "Stash,,\nLasgun,,15", "Dead,,\nOld Tom,Ganger,60"]
UNDER_A_SHEET += ["Axe,Weapon,10", "Juves,,45", "Money,,745", "Tom (dead),Ganger,60", "Tom - RIP,Ganger,60"]
UNDER_A_SHEET += ["Item,Qty,Value\nRope,2,20", "Stash,,\nItem,Qty,Value\nRope,2,20"]
UNDER_LINES = ["Total points: 255", "Kills: 4", "Scalps: 2", "745 credits left", "Lasgun - 15"]
UNDER_LINES += ["Stash:\nRivet lance - 30", "Dead:\nOld Tom - Ganger - 60", "- Rivet lance (30)"]
UNDER_LINES += ["~~Tom - Ganger - 60~~", "Tom - Ganger - 60 RIP", "Tom - Ganger - 60 (died cycle 2)", "January 2027"]


@pytest.mark.parametrize(
    "text",
    [
        *(f"{SHEET}{rest}\n" for rest in UNDER_A_SHEET),
        *(LINES + rest for rest in UNDER_LINES),
        f"Pit Dogs - 1000 credits\n{LINES}",
        f"Pit Dogs (Orlock) - 255cr\n{LINES}",
        "Mog 210¢\nRoad Captain (Leader)\nPip 45¢\nGreenhorn (Juve)",
        "Mog\nRoad Captain (Leader)\n210¢\nPip\nGreenhorn (Juve)\n45¢",
        "Leader\nMog 210\nJuves\nPip 45",
        "210 Mog Leader\n45 Pip Juve",
        "Leader Mog 210\nJuve Pip 45",
        SHEET.replace("210", "2.10E+02"),
        "Mog - Leader - 120 + 90\nPip - Juve - 35 + 10 = 45",
        "Mog the Road Captain, 210 creds\nPip the Greenhorn, 45 creds",
        "Leader\nMog [210 credits]: Lasgun\nJuves (1)\nPip - 45",
        "Name     Type     Cost  XP\nMog      Leader   210   3\nPip      Juve     45    0",
        "| Name | Type | Cost |\n|---|---|---|\n| **Mog** | Leader | 210 |\n| Pip | Juve | 45 |",
        "Fighter,Name,Cost\nLeader,Mog,210\nJuve,Pip,45\n",
        "Nickname,Unit,Current value\nMog,Leader,210\nPip,Juve,45\n",
        "Name,Type,Cost,Total\nMog,Leader,210,210\nPip,Juve,45,255\n",
        "Name,Type,Cost\nMog,Leader,210\n\nName,Cost,Type\nPip,45,Juve\n",
    ],
)
def test_these_hold_just_the_two_fighters(text):
    read = [(one.name, one.rank, one.cost) for one in with_ranks(read_text(text)).living]
    assert read == [("Mog", Rank.LEADER, 210), ("Pip", Rank.JUVE, 45)]


def test_a_fighter_with_no_rank_is_still_a_fighter():
    assert [one.name for one in read_text(f"{LINES}Stig - 60").living] == ["Mog", "Pip", "Stig"]


def test_a_stash_is_read_under_its_heading():
    assert read_text(f"{LINES}Stash\nRivet lance - 30\nRope x2").stash == [Item("Rivet lance", 30), Item("Rope", 0, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Type,Qty,Cost\nMooks,Ganger,3,50\n",
        "Name,Qty,Cost,Total\nMooks,3,50,150\n",
        "3x Bruiser - 50",
        "Bruiser x3 - 50",
    ],
)
def test_a_quantity_is_that_many_fighters(text):
    roster = read_text(text)
    assert (len({one.name for one in roster.fighters}), roster.value) == (3, 150)


@pytest.mark.parametrize(
    ("text", "word"), [("Name,Cost,Equipment Cost\nMog,120,90\n", "Equipment Cost"), (f"{LINES}Cash - 60", "Cash")]
)
def test_a_doubtful_figure_is_remarked_on(text, word):
    assert word in read_text(text).remarks[0]


@pytest.mark.parametrize(
    ("column", "cell", "status"),
    [
        ("Alive?", "No", Status.DEAD),
        ("Status", "Dead (cycle 3)", Status.DEAD),
        ("Status", "Captured by Rats", "captive"),
        ("Status", "Left arm broken", Status.ALIVE),
        ("Retired", "Yes", Status.RETIRED),
        ("Captured", "TRUE", Status.CAPTIVE),
        ("Dead", "Cycle 2", Status.DEAD),
        ("Dead", "FALSE", Status.ALIVE),
        ("Notes", "Killed in cycle 2", Status.DEAD),
        ("Notes", "Killed a Leader", Status.ALIVE),
        ("Notes", "Killed: 3", Status.ALIVE),
        ("Notes", "Left at home", Status.ALIVE),
        ("Notes", "Dead-eye", Status.ALIVE),
    ],
)
def test_a_status_as_people_write_it(column, cell, status):
    assert read_text(f"Name,Cost,{column}\nPip,45,{cell}\n").fighters[0].status == status


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Gang,Name,Type,Cost\nDogs,Mog,Leader,210\nRats,Tom,Leader,200\n", "several gangs"),
        ("Name,Mog,Pip\nType,Leader,Juve\nCost,210,45\n", "Give each a row"),
        ("Name    Type    Cost  XP\nBig Mog Leader  210   3\n", "tell these columns apart"),
        ("Name,Type,Base Cost,Gear Cost\nMog,Leader,120,90\n", "no Cost column"),
        ("Hello all\nSame place as ever\nBring 50", "no fighters"),
        ("Date,Item,Amount\n1/2/24,Beer,12\n", "no fighters"),
    ],
)
def test_what_is_no_one_roster_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_text(text)


def test_a_bracket_can_change_a_columns_meaning():
    [mog] = read_text("Name,Total (XP),Cost (cr),XP (spent),XP (total),XP (current)\nMog,15,210,12,15,3\n").fighters
    assert (mog.cost, mog.xp) == (210, 3)


def test_a_price_list_is_no_roster_even_as_the_open_sheet():
    with pytest.raises(Refusal, match="price list"):
        read_text("Name,Cost,Availability\nLamp,20,Common\n")
    book, saved = Workbook(), BytesIO()
    for row in (["Name", "Cost", "Rarity"], ["Lamp", 20, "R9"]):
        book.active.append(row)
    gang = book.create_sheet("Gang")
    for line in SHEET.splitlines():
        gang.append(line.split(","))
    book.save(saved)
    assert read_file("gang.xlsx", saved.getvalue()).value == 255


def test_wares_that_cannot_be_bought_are_left_out_of_a_price_list():
    wares, left_out = read_price_list("p", b"Name,Cost,Rarity\nLamp,20,R9\nRelic,90,Exclusive\nJunk,2D6x10,Common\n")
    assert ([ware.name for ware in wares], left_out) == (["Lamp"], ["Relic", "Junk"])
