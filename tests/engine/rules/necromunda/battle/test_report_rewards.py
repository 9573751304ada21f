import pytest

from engine.model.battle import Rewards
from engine.model.questions import PickOne
from tests.cycle import agree, fill_form, fill_in, next_step, open_battle, report

MENU = "BattleMenu-1"


def playing(scenario):
    club = open_battle()
    club.game.battles[1].scenario = scenario
    club.a.earned_reputation = club.b.earned_reputation = 10
    club.a.fought_against, club.b.fought_against = [2], [1]
    return club


def gains(club):
    """Credits and reputation, apart from the 1 that Ashes get for winning the Skirmish."""
    return [(gang.credits - 100, gang.earned_reputation - had) for gang, had in ((club.a, 11), (club.b, 10))]


# Ashes attack and win. Every die shows 2.
@pytest.mark.parametrize(
    ("scenario", "counts", "ashes", "blades"),
    [
        ("Forgotten Riches", [3, 1], (60, 2), (20, 0)),
        ("Smash & Grab", [2, 1, 1], (40 + 60, 2), (20, 0)),
        ("Looters", [3, 1], (60, 3), (-60, 1)),
        ("Looters", [6, 0], (100, 6), (-100, -2)),
        ("Border Dispute", ["Neither"], (20, 0), (20, 0)),
        ("Border Dispute", ["Only the Defender's"], (20, 2), (20, -2)),
        ("Downtown Dust-Up", [2, 1], (-40, 1 + 3 - 2), (0, 1)),
        ("Shootout", [2, "Did not draw second", "Drew second, with 4 failed Cool tests"], (20, 1), (0, 1 + 2)),
        ("Dome Rush", [1, 2], (40 + 20, 2), (40, 0)),
        ("Settlement Raid", [4], (80, 2), (0, 0)),
        ("Desperate Raid", [2], (40, 1), (0, 0)),
        ("Assassinate", ["Fled"], (80, 2), (0, 0)),
        ("Data-Purge", [3, 5], (20, 1 + 3), (100, 0)),
    ],
)
def test_extras_are_counted_and_then_rolled(scenario, counts, ashes, blades):
    club = playing(scenario)
    for purpose in ("scenario credits", "scenario reputation", "extra credits", "extra reputation"):
        club.script(purpose, *[2] * 12)
    battle = fill_in(club, club.a, "Ashes won", ticks=["Ashes: Killed a hiver"])
    blanks = [""] * (len(next_step(club, club.a).entry.fields) - len(counts))
    report(club, club.a, values=[*(f"={count}" for count in counts), *blanks])
    agree(club, club.a, battle)
    assert gains(club) == [ashes, blades]


def test_a_shootout_counts_the_casualties_and_a_sixth_question_takes_one_tap():
    club = playing("Shootout")
    fill_in(club, club.a, "Ashes won", {2: [3, 4]}, stop=True)
    count = next_step(club, club.a).entry.fields[2]
    assert [choice.label for choice in count.choices if choice.key in count.picked] == ["2"]
    fill_form(club, club.a, "Boss", "Did not draw second")
    assert isinstance(next_step(club, club.a).entry, PickOne)
    report(club, club.a, "Kid")
    assert next_step(club, club.a).title == "Is this right?"


def test_extras_that_were_left_can_be_claimed_later():
    club = playing("Desperate Raid")
    agree(club, club.a, fill_in(club, club.a, "Ashes won"))
    club.script("extra credits", 4, 5)
    club.answer(club.a, "Scenario extras", values=["=2"], ref=MENU)
    assert gains(club)[0] == (0, 1)
    club.answer(club.b, "Confirm it", ref="ConfirmAddition")
    assert gains(club)[0] == (90, 1)


def test_a_typed_sum_is_not_topped_up_with_extras():
    club = playing("Desperate Raid")
    battle = fill_in(club, club.a, "Ashes won")
    battle.sides[0].report.rewards = Rewards("2D6x10", "1")
    agree(club, club.a, battle)
    assert "Scenario extras" not in [option.label for option in club.question(club.a, ref=MENU).every_option()]
