"""Skills and gear from each app's print view, and rosters of the 2026 edition."""

from pathlib import Path

import pytest

from engine.model.fighter import Rank
from engine.model.refusal import Refusal
from engine.model.trade import Ware
from engine.readers.cells import item_counts
from engine.readers.files import read_file, read_price_list
from engine.readers.ranks import with_ranks
from engine.readers.text import read_text

SHOTGUNS = {
    "gyrinx": ["Combat shotgun", "Firestorm ammo", "Mono-sight"],
    "munda-manager": ["Combat shotgun (Mono-sight)"],
    "yaktribe": ["Combat shotgun"],
}
COPIES = {
    "as it is": str,
    "no tabs": lambda text: text.replace("\t", " ").replace("\xa0", " "),
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "blank lines": lambda text: text.replace("\n", "\r\n\r\n"),
}


def printed(app):
    return (Path(__file__).parent / "samples" / f"{app}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize("app", SHOTGUNS)
def test_skills_and_gear(app, copy):
    roster = read_text(COPIES[copy](printed(app)))
    mog, ghost = roster.fighters
    assert (mog.name, mog.cost, mog.skills) == ("Mog", 260, ["Iron Will", "Nerves of Steel"])
    assert [item.name for item in mog.gear] == [*SHOTGUNS[app], "Fighting knife", "Mesh armour", "Respirator"]
    assert (ghost.name, ghost.cost, ghost.skills, item_counts(ghost.gear)) == ("Ghost", 45, None, {"Stub gun": 2})
    assert ["Recovery" in remark for remark in roster.remarks[1:]] == ([True] if app == "munda-manager" else [])


def test_a_weapons_profiles_are_not_gear_when_their_indent_is_lost():
    mog, _ = read_text("\n".join(map(str.strip, printed("gyrinx").splitlines()))).fighters
    assert [item.name for item in mog.gear][:3] == SHOTGUNS["gyrinx"]


HEADER = "M WS BS S T W I A Sv Ld Cl Wil Int XP"
SHEET = f"""Name Type Cost {HEADER}
Mog Leader 230 5 3+ 3+ 3 3 3 4 3 5+ 8 8 9 8 61
Pip Juve 90 6 5+ 5+ 3 3 1 4 1 6+ 5 6 8 5 1""".replace(" ", ",")
IN_ONE_ROW = "{}\nOddity ({})\n{}\nCredits\n" + HEADER + '\n5" 3+ 3+ 3 3 3 4 3 5+ 8 8 9 8 13\n'
IN_TWO_ROWS = '{0}\nOddity\n{2}¢\nM WS BS S T W I A Sv\n5" 3+ 3+ 3 3 3 4 3 5+\n'
IN_TWO_ROWS += "Ld Cl Wil Int Type XP\n8 8 9 8 Fighter ({1}) 13/19\n"
OF_2026 = {
    "sheet": SHEET,
    "sheet with no plus signs": SHEET.replace("+", ""),
    "sheet with XP to go": SHEET.replace(",61", ",61/79"),
    "sheet with only Cool": "Name,Type,Cost,Cl,XP\nMog,Leader,230,8,64\nPip,Juve,90,6,1",
    "typed list": "Mog - Leader - 230 - XP 61\nPip - Juve - 90 - XP 1",
    **{
        name: card.format("Mog", "Leader", 230) + card.format("Pip", "Juve", 90)
        for name, card in (("one row", IN_ONE_ROW), ("two rows", IN_TWO_ROWS))
    },
}


@pytest.mark.parametrize("layout", OF_2026)
def test_the_2026_edition_gives_no_profile_and_no_xp(layout):
    roster = with_ranks(read_text(OF_2026[layout]))
    assert [(one.name, one.rank, one.cost, one.profile, one.xp) for one in roster.fighters] == [
        ("Mog", Rank.LEADER, 230, {}, None),
        ("Pip", Rank.JUVE, 90, {}, None),
    ]
    assert "2026 edition" in roster.remarks[0]


NO_LEADER = f"""Name Type Cost {HEADER}
Tam Champion 200 5 3 4 4 3 2 5 2 5 7 8 7 7 {{}}
Wen Ganger 110 5 4 4 3 3 1 4 1 6 6 6 6 6 {{}}""".replace(" ", ",")


@pytest.mark.parametrize(
    "roster",
    [NO_LEADER.format(37, 13), NO_LEADER.format("", ""), "Tam - Champion - 200 - XP 40\nWen - Ganger - 110 - XP 13"],
    ids=["sheet", "sheet with no XP", "typed list"],
)
def test_the_2026_edition_is_known_with_no_plus_sign_and_no_leader(roster):
    read = read_file("gang.csv", roster.encode(), "")
    assert [(one.profile, one.xp) for one in read.fighters] == [({}, None)] * 2 and "2026 edition" in read.remarks[0]


@pytest.mark.parametrize("rank", ["Champion", "Leader"])
def test_a_veteran_beside_a_clever_ganger_is_not_of_2026(rank):
    sheet = f"Name,Type,Cost,Ld,Cl,Wil,Int,XP\nTam,{rank},200,7,7,7,7,61\nWen,Ganger,110,7,7,7,4,2"
    assert [(one.profile["Cl"], one.xp) for one in read_text(sheet).fighters] == [(7, 61), (7, 2)]


def test_a_champion_with_head_injuries_and_xp_in_hand_is_not_of_2026():
    tam, _ = read_text(NO_LEADER.format(40, 5).replace("7,8,7,7", "5,5,8,8")).fighters
    assert (tam.profile["Wil"], tam.xp) == (8, 40)


@pytest.mark.parametrize("profile", ["5 3+ 3+ 3 3 2 4+ 2 5+ 5+ 4+ 6+ 7+", "5 3 3 3 3 2 4 2 5 5 4 6 7"])
def test_a_column_for_the_save_does_not_make_a_sheet_one_of_2026(profile):
    [mog] = read_text(f"Name Type Cost {HEADER}\nMog Leader 230 {profile} 9".replace(" ", ",")).fighters
    assert (mog.profile["Cl"], mog.xp) == (4, 9)


@pytest.mark.parametrize(("illegal", "rare", "common"), [("I10", "R7", "C"), ("10", "7", "")])
def test_a_price_list_with_two_rarity_columns(illegal, rare, common):
    rows = [f"Sump dust,{illegal},Illegal,20", f"Bolt cutter,{rare},Rare,35", f"Rope,{common},Common,5"]
    rows += [f"Engraving,{rare},Rare,10% of item", "Relic,,Exclusive,90"]
    assert read_price_list("p.csv", "\n".join(["Name,Rarity Rating,Rarity,Cost", *rows]).encode()) == (
        [Ware("Sump dust", 20, 10, illegal=True), Ware("Bolt cutter", 35, 7), Ware("Rope", 5)],
        ["Engraving", "Relic"],
    )


def test_rarity_columns_that_disagree_are_refused():
    with pytest.raises(Refusal, match="Row 2: Rope is both “Illegal” and “R7”"):
        read_price_list("p.csv", b"Name,Rarity Rating,Rarity,Cost\nRope,R7,Illegal,5")
