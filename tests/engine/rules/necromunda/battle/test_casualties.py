import pytest

from engine.model.fighter import STATS, Item, Rank
from engine.model.refusal import Refusal
from tests.cycle import agree, club_with_land, fill_in, open_battle, report

GUNNER = 3


def hurt(*d66s, result="Draw", club=None, fighter=GUNNER, details=()):
    """Gang a's fighter goes Out of Action. Gang b's second battle keeps the Action Phase open."""
    club = club or club_with_land()
    club.a.fighters[fighter].profile = dict.fromkeys(STATS, 4)
    open_battle(club)
    battle = fill_in(club, club.a, result, {1: [fighter]})
    for detail, *answer in details:
        values = answer.pop() if answer and isinstance(answer[-1], list) else None
        report(club, club.a, "More for Ashes", detail, *answer, values=values)
    club.script("injuries", *(int(digit) for d66 in d66s for digit in str(d66)))
    club.script(f"participation {fighter}", 1)
    agree(club, club.a, battle)
    return club, club.a.fighters.get(fighter)


def changed(fighter):
    return {stat: value for stat, value in fighter.profile.items() if value != 4}


@pytest.mark.parametrize(
    ("d66", "state", "stats", "skills"),
    [
        (12, "", {"Cl": 3}, []),
        (13, "", {}, ["Fearsome"]),
        (14, "", {}, ["Berserker (against Blades)"]),
        (15, "", {}, []),
        (26, "", {}, []),
        (31, "convalescing", {}, []),
        (36, "convalescing", {}, []),
        (41, "", {}, []),
        (42, "", {}, []),
        (43, "convalescing", {"Ld": 5, "Cl": 5}, []),
        (44, "in Recovery", {"BS": 5}, []),
        (45, "in Recovery", {"WS": 5}, []),
        (46, "in Recovery", {"M": 3}, []),
        (51, "in Recovery", {"S": 3}, []),
        (52, "in Recovery", {"T": 3}, []),
        (53, "in Recovery", {"Int": 5, "Wil": 5}, []),
        (61, "critically injured", {}, []),
        (65, "critically injured", {}, []),
    ],
)
def test_lasting_injuries(d66, state, stats, skills):
    _, fighter = hurt(d66)
    assert ("convalescing" if fighter.convalescing else fighter.unfit, changed(fighter), fighter.skills) == (
        state,
        stats,
        skills,
    )
    assert (fighter.cost, fighter.xp) == (100, 1)


def test_recovery_lasts_through_the_next_cycle():
    assert hurt(44)[1].recovery_until == 2


def test_a_lesson_learned_is_d3_xp():
    club = club_with_land()
    club.script("lesson learned", 3)
    _, fighter = hurt(11, club=club)
    assert (fighter.xp, fighter.convalescing) == (1 + 3, True)


@pytest.mark.parametrize(("d66", "had", "stats"), [(12, "Impressive Scars", {}), (42, "Partially Deafened", {"Ld": 5})])
def test_a_repeat_injury(d66, had, stats):
    club = club_with_land()
    club.a.fighters[GUNNER].injuries = [had]
    assert changed(hurt(d66, club=club)[1]) == stats


@pytest.mark.parametrize(("face", "convalescing"), [(1, True), (2, False)])
def test_an_old_battle_wound_opens_on_a_one(face, convalescing):
    club = club_with_land()
    club.a.fighters[GUNNER].injuries = ["Old Battle Wound"]
    club.script("old_wound", face)
    assert hurt(15, club=club)[1].convalescing is convalescing


def test_multiple_injuries_reroll_out_cold_and_the_worst():
    club = club_with_land()
    club.script("multiple injuries", 2)
    _, fighter = hurt(54, 21, 66, 44, 55, 54, 46, club=club)
    assert fighter.injuries == ["Eye Injury", "Hobbled"]


@pytest.mark.parametrize(
    ("result", "webbed", "face", "captive"),
    [
        ("Ashes won", False, 3, True),
        ("Ashes won", False, 4, False),
        ("Draw", False, 4, True),
        ("Draw", False, 5, False),
        ("Blades won", False, 5, True),
        ("Ashes won", True, 5, True),
        ("Blades won", True, 6, False),
    ],
)
def test_escaping_capture_takes_four_or_a_natural_six(result, webbed, face, captive):
    club = club_with_land()
    club.script("escape", face)
    _, fighter = hurt(55, result=result, club=club, details=[["Webbed", [GUNNER]]] * webbed)
    assert (fighter.captivity and fighter.captivity.captor, fighter.convalescing) == (
        2 if captive else None,
        not captive,
    )


@pytest.mark.parametrize(("left_the_field", "stash"), [("No", ["Lasgun"]), ("Yes", [])])
def test_the_dead_leave_their_gear_but_not_their_armour(left_the_field, stash):
    club = club_with_land()
    club.a.fighters[GUNNER].gear = [Item("Lasgun", 15), Item("Flak Armour", 10)]
    _, fighter = hurt(66, club=club, details=[["Nobody left on the table", left_the_field]])
    assert (fighter, [item.name for item in club.a.stash]) == (None, stash)
    assert (club.a.corpses, club.b.corpses) == (1, 1)


def test_the_champion_succeeds_a_dead_leader():
    club, _ = hurt(66, fighter=1)
    assert club.a.leader.name == "Champ"


def test_equal_heirs_are_the_players_choice():
    club = club_with_land()
    club.a.fighters[GUNNER].rank = Rank.CHAMPION
    hurt(66, club=club, fighter=1)
    club.answer(club.a, "Gunner", ref="ChooseSuccessor")
    assert club.a.leader.name == "Gunner"


@pytest.mark.parametrize(("face", "injuries"), [(2, ["Hobbled"]), (3, [])])
def test_the_seriously_injured_succumb_on_one_or_two(face, injuries):
    club = club_with_land()
    club.script("succumb", face)
    hurt(15, 46, club=club, details=[["Seriously Injured at the end", [4]]])
    assert club.a.fighters[4].injuries == injuries


def test_dice_typed_from_the_table_are_used_and_checked():
    club = open_battle()
    battle = fill_in(club, club.a, "Draw", {1: [GUNNER], 2: [4]})
    with pytest.raises(Refusal, match="37 cannot be rolled on D66"):
        report(club, club.a, "Type injury dice", values=["37", ""])
    report(club, club.a, "Type injury dice", values=["45", ""])
    club.script("injuries", 5, 1)
    agree(club, club.a, club.game.battles[battle.id])
    assert (club.a.fighters[GUNNER].injuries, club.b.fighters[4].injuries) == (["Hand Injury"], ["Spinal Injury"])


@pytest.mark.parametrize(
    ("house", "d66", "offered"), [("Orlock", 65, True), ("Orlock", 66, False), ("Escher", 66, True)]
)
def test_stinger_mould_rerolls_one_injury_and_only_for_escher_a_death(house, d66, offered):
    club = club_with_land()
    club.a.type = house
    club.hold(club.a, "stinger_mould_sprawl")
    hurt(d66, 15, club=club)
    assert ("RerollInjury" in club.asked(club.a)) is offered
    if offered:
        club.answer(club.a, "Re-roll")
        assert not club.a.fighters[GUNNER].unfit
