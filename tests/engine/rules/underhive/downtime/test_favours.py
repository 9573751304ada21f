"""The Favours that change a fighter: skills, powers, upgrades, replacements and terms."""

import pytest

from engine.model.effects import Subject
from engine.model.fighter import Item, Rank, Terms
from engine.rules.necromunda.gangs.abilities import collect_battle_income
from engine.rules.necromunda.post_battle.advances import can_improve
from engine.rules.necromunda.post_battle.recovery import HealNaturally
from engine.rules.necromunda.tables.effects import ResumeChoices, roll_on
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.rules.underhive.downtime.choice import TakeDowntime
from tests.club import Club
from tests.engine.rules.underhive.downtime.test_appeal import appealing, recruits


def for_grunt(table, total, **grunt):
    club = appealing(table, total, dice={"random fighter": [4]})
    for field, value in ({"cost": 50} | grunt).items():
        setattr(club.a.fighters[4], field, value)
    if club.asked(club.a) == ["ChooseFighters"]:
        club.answer(club.a, values=[4])
    return club


@pytest.mark.parametrize(
    ("table", "total", "path", "skills"),
    [
        ("favours_goliath", 11, ["Muscle"], ["Iron Man"]),
        ("favours_van_saar", 12, ["Tech"], ["Gadgeteer"]),
        ("favours_genestealer", 9, ["Agility"], ["Clamber"]),
        ("favours_genestealer", 11, ["Mind Control"], ["Unsanctioned Psyker", "Mind Control"]),
        ("favours_chaos", 12, ["Dark Shield"], ["Unsanctioned Psyker", "Dark Shield"]),
    ],
)
def test_a_skill_or_power_is_learnt_at_no_cost(table, total, path, skills):
    club = for_grunt(table, total)
    club.script("skill", 2)
    club.answer(club.a, *path)
    grunt = club.a.fighters[4]
    assert (grunt.skills, grunt.cost, grunt.advances, club.a.notes, club.asked(club.a)) == (skills, 50, [], [], [])


def test_a_skill_rolled_twice_becomes_a_pick_from_its_set():
    club = for_grunt("favours_goliath", 11, skills=["Headbutt"])
    club.script("skill", 4)
    club.answer(club.a, "Brawn")
    assert len(club.question(club.a).entry.choices) == 5
    club.answer(club.a, "Hurl")
    assert club.a.fighters[4].skills == ["Headbutt", "Hurl"]


@pytest.mark.parametrize(("total", "decision"), [(11, "ChooseSkill"), (13, "ChooseUpgrade")])
def test_an_absent_players_gift_is_offered_again_next_cycle(total, decision):
    club = for_grunt("favours_goliath", total)
    club.default(club.a)
    club.run(club.a, ResumeChoices())
    assert club.asked(club.a) == []
    club.game.cycle += 1
    club.run(club.a, ResumeChoices())
    assert (club.asked(club.a), club.a.memory.put_off) == ([decision], [])


@pytest.mark.parametrize(
    ("path", "cost", "profile"),
    [
        (["Vatborn", "Dermal Hardening"], 60, {"S": 4, "T": 5, "I": 4}),
        (["Vatborn", "Overdeveloped Musculature"], 55, {"S": 5, "T": 4, "I": 5}),
        (["Natborn", "Prime Specimen", "I"], 60, {"S": 4, "T": 4, "I": 3}),
        (["Unborn", "Doc's Experiment", "T", "S"], 55, {"S": 3, "T": 5, "I": 4}),
        (["Unborn", "Scar Tissue"], 60, {"S": 4, "T": 4, "I": 4}),
    ],
)
def test_gene_smithing(path, cost, profile):
    club = for_grunt("favours_goliath", 13, profile={"S": 4, "T": 4, "I": 4})
    assert "The Tyrant's Own" not in [each.label for each in club.question(club.a, "Natborn").entry.choices]
    club.answer(club.a, *path)
    grunt = club.a.fighters[4]
    assert (grunt.gear[0].name, grunt.cost, grunt.profile, grunt.recovery_until) == (path[1], cost, profile, 2)
    assert club.a.credits == 100


def test_cyberteknika_mends_its_injury():
    club = for_grunt("favours_van_saar", 13, injuries=["Eye Injury"], profile={"BS": 4})
    club.answer(club.a, "Ocular", "Ocular Cyberteknika (Omega)")
    grunt = club.a.fighters[4]
    assert (grunt.cost, grunt.injuries, grunt.profile) == (155, [], {"BS": 3})


def test_cyberteknika_is_upgraded_and_never_downgraded():
    club = for_grunt("favours_van_saar", 13, cost=115, gear=[Item("Motive Cyberteknika (Gamma)", 65)])
    [omega] = club.question(club.a, "Motive").entry.choices
    club.answer(club.a, "Motive", omega.label)
    assert (club.a.fighters[4].gear, club.a.fighters[4].cost) == ([Item("Motive Cyberteknika (Omega)", 100)], 150)


@pytest.mark.parametrize(
    ("answer", "rank", "cost"),
    [
        ("Acolyte", Rank.CHAMPION, 85),
        ("Acolyte with an Extra Arm", Rank.CHAMPION, 130),
        ("Neophyte", Rank.GANGER, 45),
        ("Neophyte with an Extra Arm", Rank.GANGER, 90),
        ("Aberrant", Rank.GANGER, 95),
    ],
)
def test_alien_evolution(answer, rank, cost):
    club = for_grunt("favours_genestealer", 7, gear=[Item("Axe", 10)])
    club.answer(club.a, answer)
    assert [(one.rank, one.cost) for one in recruits(club.a)] == [(rank, cost)]
    assert (4 in club.a.fighters, club.a.stash, club.a.credits) == (False, [Item("Axe", 10)], 100)
    assert not club.a.memory.departed[0].dead


def test_a_devoured_fighter_leaves_a_spawn_unless_there_is_one():
    club = appealing("favours_chaos", 2, dice={"random fighter": [2, 2], "profile": [1, 6, 2, 5, 6, 1]})
    [spawn] = recruits(club.a)
    assert (spawn.cost, spawn.profile) == (130, {"WS": 5, "S": 5, "T": 5, "W": 2, "I": 3, "A": 1})
    club.b.leader.cost = 0
    club.script("favours_chaos", 1, 1)
    club.game.ratings = {1: 1, 2: 0}
    club.run(club.a, TakeDowntime("appeal", False))
    club.answer(club.a, "Chaos Favours")
    assert list(club.a.fighters) == [1, 4, 5, 6]


def test_the_blessed_of_cawdor_has_gear_and_cannot_be_retired_until_the_favour_ends():
    club = appealing("favours_cawdor", 9)
    assert [(budget.credits, budget.fighter) for budget in club.a.budgets] == [(60, 6)]
    club.run(club.a, TradingPost())
    for cycle, barred in ((2, True), (3, False)):
        club.game.cycle = cycle
        assert bool(club.question(club.a, "Retire").entry.choices[-1].barred) == barred


def test_an_unwilling_upgrade_falls_on_two_for_the_next_cycle():
    club = appealing("favours_van_saar", 3, dice={"random fighter": [2, 4]})
    assert {one.name: one.terms for one in club.a.fighters.values() if one.terms} == {
        name: [Terms("Unwilling Upgrade", 2, "D3")] for name in ("Champ", "Kid")
    }


@pytest.mark.parametrize(("cycle", "xp"), [(2, 3), (3, 0)])
def test_an_unwilling_upgrade_earns_d3_xp_while_it_lasts(cycle, xp):
    club = Club(cycle=cycle)
    club.a.fighters[4].terms = [Terms("Unwilling Upgrade", 2, "D3")]
    club.script("survivor 4", 3)
    club.do(lambda turn: collect_battle_income(turn, club.a, [club.a.fighters[3], club.a.fighters[4]]))
    assert (club.a.fighters[3].xp, club.a.fighters[4].xp) == (0, xp)


def test_a_specialist_can_be_lost_as_a_ganger():
    club = appealing("favours", 2)
    club.a.fighters[3].rank = Rank.SPECIALIST
    club.answer(club.a, values=[3])
    assert 3 not in club.a.fighters


@pytest.mark.parametrize(("face", "injuries", "bs"), [(5, ["Eye Injury", "Horrid Scars"], 4), (6, ["Horrid Scars"], 3)])
def test_hyper_healing_mends_an_injury_on_a_6(face, injuries, bs):
    club = Club()
    grunt = club.a.fighters[4]
    grunt.gear, grunt.injuries, grunt.profile = [Item("Hyper Healing", 15)], ["Eye Injury", "Horrid Scars"], {"BS": 4}
    club.script("healing", face)
    club.run(club.a, HealNaturally())
    if face == 6:
        club.default(club.a)
    assert (grunt.injuries, grunt.profile["BS"], club.asked(club.a)) == (injuries, bs, [])


@pytest.mark.parametrize("faces", [(6, 6, 4, 6), (4, 6, 6, 6)])
def test_redundant_organs_take_the_lower_of_two_injuries(faces):
    club = Club()
    club.a.fighters[4].gear = [Item("Redundant Organs", 15)]
    club.script("injuries", *faces)
    club.do(lambda turn: roll_on(turn, club.a, "injuries", Subject(fighter=4)))
    assert club.a.fighters[4].injuries == ["Hobbled"]


@pytest.mark.parametrize(("advances", "stat", "can"), [(2, "S", True), (3, "S", False), (2, "T", False)])
def test_rapid_muscle_growth_allows_a_third_strength_advance(advances, stat, can):
    club = Club()
    grunt = club.a.fighters[4]
    grunt.gear, grunt.advances = [Item("Rapid Muscle Growth", 5)], [stat] * advances
    assert can_improve(club.scene(), grunt, stat) == can
