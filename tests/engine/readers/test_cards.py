"""Fighters who take several lines each."""

import pytest

from engine.model.fighter import STATS, Item, Rank
from engine.model.refusal import Refusal
from engine.readers.ranks import with_ranks
from engine.readers.text import read_text

FIGURES = ['5"', "3+", "3+", "3", "3", "2", "4+", "2", "5+", "4+", "6+", "7+"]
PROFILES = [
    "\t".join(STATS) + "\n" + "\t".join(FIGURES) + "\nXP\t3 XP",
    " ".join([*STATS, "XP"]) + "\n" + " ".join([*FIGURES, "3"]),
    "\n".join([*STATS[:8], "Sv", *STATS[8:], "XP", *FIGURES[:8], "6+", *FIGURES[8:], "3"]),
    "\n".join(f"{stat}\n{figure}" for stat, figure in zip([*STATS, "XP"], [*FIGURES, "3"], strict=True)),
]
HEADS = ["{0} {3}¢\n{1} ({2})", "{0}\n{1}\n{2}\n{3}\nCredits", "{0}\n{3}¢\n{1} ({2})", "{0} - {1} - {2} - {3}"]
HEADS += [
    "{0}\nRecovery\n{3}¢\n{1} ({2})\nLegacy: Orlock\nCard\nLore\nEdit",
    "A1\n{0}\n{1} ({2}), Scout\nLevel Up\n{3}\nCredits",
]
FIGHTERS = [
    ("Mog", "Road Captain", "Leader", 210),
    ("Ghost", "Greenhorn", "Juve", 45),
    ("Stig 2", "Oddity", "Ganger", 60),
]
TITLE = "Pit Dogs\nRating 315¢\nCredits 685¢\nStash 0¢\n"
REST = (
    'Special Rules Gang Fighter (Leader), Tools of the Trade\nLasgun (15¢)\t18"\t24"\t+1\t-\t3\t-\t1\t2+\nPlentiful\n'
)


def cards(head=HEADS[0], profile=PROFILES[0]):
    return TITLE + "".join(f"{head.format(*fighter)}\n{profile}\n{REST}" for fighter in FIGHTERS)


def summary(text):
    return [(one.name, one.rank, one.cost) for one in with_ranks(read_text(text)).living]


@pytest.mark.parametrize("profile", PROFILES, ids=range(4))
@pytest.mark.parametrize("head", HEADS)
def test_a_print_view(head, profile):
    text = cards(head, profile)
    assert summary(text) == [("Mog", Rank.LEADER, 210), ("Ghost", Rank.JUVE, 45), ("Stig 2", Rank.GANGER, 60)]
    roster = read_text(text)
    mog = roster.fighters[0]
    assert (roster.credits, mog.xp, mog.profile["M"], mog.profile["Cl"], mog.gear) == (685, 3, 5, 4, None)


def test_a_card_marked_dead():
    assert [row[0] for row in summary(cards().replace("Ghost 45¢", "Ghost 45¢\nDead"))] == ["Mog", "Stig 2"]


def test_a_card_with_no_profile_is_not_left_out_in_silence():
    roster = read_text(cards().replace("Ghost 45¢", "Pip\nGreenhorn (Juve)\nGhost 45¢"))
    assert (roster.value, "Pip" in roster.remarks[1]) == (315, True)


def test_a_profile_with_no_cost_is_refused():
    with pytest.raises(Refusal, match="Line 7: I cannot tell whose"):
        read_text(cards().replace("Mog 210¢", "Mog"))


@pytest.mark.parametrize(
    ("head", "cost"),
    [("Rex\nMog\n100¢\nHound (Exotic Beast)", 100), ("Rex\nHound (Exotic Beast)\n*\nCredits\nOwned by Mog", 0)],
)
def test_a_beasts_card_names_its_owner(head, cost):
    assert summary(f"{cards(HEADS[4 if cost else 5])}{head}\n{PROFILES[0]}")[3:] == [("Rex", Rank.BEAST, cost)]


def test_a_typed_list_may_have_a_profile_for_its_leader_alone():
    text = f"Mog - Leader - 210\n{' '.join(STATS)}\n5 3 3 3 3 2 4 2 5 4 6 7\nPip - Greenhorn - 45"
    assert summary(text) == [("Mog", Rank.LEADER, 210), ("Pip", Rank.JUVE, 45)]


@pytest.mark.parametrize("head", ["{} - {} - {}", "Name: {}\nType: {}\nCredits: {}"])
def test_labelled_lines_belong_to_the_fighter_above(head):
    details = "Cool: 4+\nXP: 3\nWeapons: Axe, Lasgun\nSkills: Sprint"
    text = f"{head.format('Mog', 'Leader', 210)}\n{details}\n\n{head.format('Pip', 'Juve', 45)}\nStatus: Dead"
    mog, pip = read_text(text).fighters
    assert (mog.cost, mog.profile, mog.xp, mog.skills) == (210, {"Cl": 4}, 3, ["Sprint"])
    assert (mog.gear, pip.status) == ([Item("Axe"), Item("Lasgun")], "dead")


def test_prices_in_a_line_of_gear_are_no_part_of_its_names():
    [mog] = read_text("Mog - Leader - 210\nGear: Axe (10), Lasgun 15cr, Mesh armour 15").fighters
    assert (mog.cost, [item.name for item in mog.gear]) == (210, ["Axe", "Lasgun", "Mesh armour"])
