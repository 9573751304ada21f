import msgspec
import pytest

from engine.model import effects as fx
from engine.model.effects import Subject
from engine.model.fighter import Captivity, Item, Rank
from engine.model.game import Phase
from engine.model.tables import Row, Table
from engine.rules.necromunda.tables.effects import apply, roll_on
from engine.rules.necromunda.tables.rolling import roll_row
from tests.club import Club

GUNNER = Subject("Test", fighter=3, enemy=2)


def applying(club, *effects, subject=GUNNER):
    club.do(lambda turn: apply(turn, club.a, effects, subject))
    return club.a.fighters.get(3)


def injured(club, d66, subject=GUNNER):
    club.script("injuries", *divmod(d66, 10))
    return applying(club, fx.RollOn("injuries"), subject=subject)


def test_amounts_may_be_dice_or_losses_and_never_go_below_their_floors():
    club = Club()
    club.script("test", 4, 3)
    applying(club, fx.Credits("D6x10"), fx.Heat("D3"), fx.Reputation(2))
    assert (club.a.credits, club.a.heat, club.reputation(club.a)) == (140, 3, 3)
    applying(club, fx.Credits(-500), fx.Heat(-9), fx.Reputation(-9))
    assert (club.a.credits, club.a.heat, club.reputation(club.a)) == (0, 0, 1)


def test_a_note_names_the_amount_and_the_fighter():
    club = Club()
    club.script("test", 2)
    applying(club, fx.KeepNote("{fighter} owes {n} {favours}.", "D3"))
    assert club.a.notes[0].text == "Gunner owes 2 {favours}."


def test_an_effect_on_a_fighter_who_is_gone_or_on_nobody_does_nothing():
    club = Club()
    applying(club, fx.Lose(), fx.Xp(3), fx.Lose(), fx.RollOn("injuries"))
    applying(club, fx.Lose(), subject=Subject())
    assert (list(club.a.fighters), club.history.rolls) == ([1, 2, 4, 5], [])


@pytest.mark.parametrize(
    ("gear", "gear_lost", "saved"),
    [("lost", False, []), ("salvaged", False, ["Axe"]), ("kept", False, ["Axe", "Flak Armour"]), ("kept", True, [])],
)
def test_what_becomes_of_a_lost_fighters_gear(gear, gear_lost, saved):
    club = Club()
    club.a.fighters[3].gear = [Item("Axe"), Item("Flak Armour")]
    applying(club, fx.Lose(gear=gear), subject=Subject(fighter=3, gear_lost=gear_lost))
    assert [item.name for item in club.a.stash] == saved


def test_a_scar_that_helps_does_so_once_and_one_that_hurts_can_repeat():
    club = Club()
    club.a.fighters[3].profile = {"Cl": 7, "BS": 4, "Ld": 7}
    for d66 in (12, 12, 44, 44, 42, 42):
        gunner = injured(club, d66)
    assert gunner.profile == {"Cl": 6, "BS": 6, "Ld": 8}
    assert gunner.injuries.count("Impressive Scars") == 1


@pytest.mark.parametrize(("d66", "skill"), [(13, "Fearsome"), (14, "Berserker")])
def test_a_scar_is_only_out_cold_for_one_who_has_its_skill_already(d66, skill):
    club = Club()
    club.a.fighters[3].skills = [skill]
    gunner = injured(club, d66)
    assert (gunner.skills, gunner.injuries) == ([skill], [])


@pytest.mark.parametrize(
    ("d6", "modifier", "phase", "captivity"),
    [
        (4, 0, Phase.ACTIONS, None),
        (3, 0, Phase.ACTIONS, Captivity(2, 1)),
        (5, -2, Phase.DOWNTIME, Captivity(2, 2)),
        (6, -4, Phase.ACTIONS, None),
    ],
)
def test_a_captive_escapes_on_four_or_a_natural_six(d6, modifier, phase, captivity):
    club = Club(phase=phase)
    club.script("escape", d6)
    gunner = injured(club, 55, Subject(fighter=3, enemy=2, escape_modifier=modifier))
    assert (gunner.captivity, gunner.convalescing) == (captivity, captivity is None)


def test_with_no_enemy_a_capture_is_only_convalescence():
    gunner = injured(Club(), 56, Subject(fighter=3))
    assert (gunner.captivity, gunner.convalescing) == (None, True)


def test_a_gang_without_juves_reads_juve_as_ganger_and_captives_are_never_picked():
    club = Club(type="Genestealer Cult")
    del club.a.fighters[5]
    club.a.fighters[3].captivity = Captivity(2, 1)
    applying(club, fx.Fighters("each", (fx.Xp(1),), ranks=(Rank.JUVE,)), fx.Recruit(Rank.JUVE))
    assert [fighter.xp for fighter in club.a.fighters.values()] == [0, 0, 0, 1, 0]
    assert club.a.fighters[6].rank is Rank.GANGER


def test_a_choice_inside_a_choice_survives_being_stored():
    club = Club()
    train = fx.Fighters("chosen", (fx.Xp(2),))
    applying(club, fx.Either((fx.Choice("Rest"), fx.Choice("Train", (train,)))))
    for labels, values in ((["Train"], None), ([], [5])):
        club.campaign = msgspec.msgpack.decode(msgspec.msgpack.encode(club.campaign), type=type(club.campaign))
        club.answer(club.a, *labels, values=values)
    assert club.a.fighters[5].xp == 2


@pytest.mark.parametrize(
    ("table", "loop"), [("scavenge", fx.RollOn("scavenge")), ("explore", fx.Special("AbandonedFacility"))]
)
def test_a_replaced_table_that_leads_back_to_itself_comes_to_an_end(table, loop):
    club = Club()
    club.game.tables[table] = Table("Loop", "D6", (Row(roll="1-6", name="Decent Loot", effects=(fx.Credits(1), loop)),))
    club.do(lambda turn: roll_on(turn, club.a, table, Subject()))
    assert 101 < club.a.credits < 110


def test_a_reroll_that_bars_every_result_lets_the_first_stand():
    club, rolled = Club(), []
    club.script("traps", 6)
    club.do(lambda turn: rolled.append(roll_row(turn, None, "traps", reroll=["1-6"])[1].name))
    assert rolled == ["Melta Trap"]
