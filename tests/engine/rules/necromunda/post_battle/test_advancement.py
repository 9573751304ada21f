import pytest

from engine.model.fighter import Rank
from engine.model.refusal import Refusal
from engine.rules.necromunda.post_battle.advancement import ApplyExperience
from engine.rules.necromunda.tables.effects import ResumeChoices
from engine.rules.necromunda.trade.trading_post import TradingPost
from tests.club import Club


def advancing(number, xp, *advance_dice, **traits):
    club = Club()
    fighter = club.a.fighters[number]
    for name, value in {"xp": xp, **traits}.items():
        setattr(fighter, name, value)
    club.script("advance", *advance_dice)
    club.run(club.a, ApplyExperience())
    return club, fighter


@pytest.mark.parametrize(("number", "xp"), [(3, 5), (1, 2)])
def test_too_little_experience_asks_nothing(number, xp):
    club, fighter = advancing(number, xp)
    assert (club.asked(club.a), fighter.xp) == ([], xp)


@pytest.mark.parametrize(
    ("totals", "choices", "cost"),
    [
        ((3, 4), ["Weapon Skill", "Ballistic Skill"], 20),
        ((5, 6), ["Strength", "Toughness"], 30),
        ((7,), ["Movement", "Initiative"], 10),
        ((8, 9), ["Willpower", "Intelligence"], 5),
        ((10, 11), ["Leadership", "Cool"], 10),
    ],
)
def test_a_gangers_roll(totals, choices, cost):
    for total in totals:
        club, gunner = advancing(3, 7, total // 2, total - total // 2)
        assert [option.label for option in club.question(club.a).options] == choices
        club.answer(club.a, choices[1])
        assert (gunner.xp, gunner.cost, len(gunner.advances), club.asked(club.a)) == (1, 100 + cost, 1, [])


@pytest.mark.parametrize(("dice", "profile"), [((1, 1), {}), ((6, 6), {}), ((1, 2), {"WS": 2, "BS": 2})])
def test_a_ganger_becomes_a_specialist_with_a_new_skill(dice, profile):
    club, gunner = advancing(3, 6, *dice, profile=profile, skills=["Fast Shot"])
    club.script("skill", 1, 4)
    club.answer(club.a, "Shooting")
    assert (gunner.rank, gunner.skills, gunner.cost) == (Rank.SPECIALIST, ["Fast Shot", "Marksman"], 120)
    assert club.a.headlines == ["Gunner is promoted to Specialist."]


def test_an_absent_players_specialist_is_owed_the_skill():
    club, gunner = advancing(3, 6, 6, 6)
    club.default(club.a)
    assert gunner.cost == 120
    club.game.cycle += 1
    club.script("skill", 4)
    club.run(club.a, ResumeChoices())
    club.answer(club.a, "Shooting")
    assert (gunner.skills, gunner.cost, club.a.notes) == (["Marksman"], 120, [])


def test_a_ganger_rolls_for_every_six_and_is_not_asked_when_only_one_stat_can_rise():
    club, gunner = advancing(3, 13, 1, 2, 2, 2, profile={"WS": 2, "BS": 4})
    assert (gunner.xp, gunner.profile["BS"], gunner.cost, club.asked(club.a)) == (1, 2, 140, [])


@pytest.mark.parametrize(
    ("path", "xp", "cost"),
    [
        *(([stat], 3, 5) for stat in ("Willpower", "Intelligence")),
        *(([stat], 4, 10) for stat in ("Leadership", "Cool")),
        *(([stat], 5, 10) for stat in ("Initiative", "Movement")),
        *(([stat], 6, 20) for stat in ("Weapon Skill", "Ballistic Skill")),
        *(([stat], 8, 30) for stat in ("Strength", "Toughness")),
        *(([stat], 12, 45) for stat in ("Wounds", "Attacks")),
        (["Random Primary skill", "Brawn"], 6, 20),
        (["Chosen Primary skill", "Brawn", "Hurl"], 9, 20),
        (["Random Secondary skill", "Brawn"], 9, 35),
        (["Chosen Secondary skill", "Brawn", "Hurl"], 12, 35),
        (["Random skill from any set", "Brawn"], 15, 50),
    ],
)
def test_bought_advances(path, xp, cost):
    club, champ = advancing(2, 15)
    club.script("skill", 5)
    club.answer(club.a, "Champ", *path)
    assert (champ.xp, champ.cost, champ.skills) == (15 - xp, 150 + cost, ["Hurl"] if path[1:] else [])


def test_a_houses_own_skills():
    club, champ = advancing(2, 15)
    club.script("skill", 4)
    club.answer(club.a, "Champ", "Random Primary skill", "Another set", values=["Bravado"])
    club.answer(club.a, "Champ", "Chosen Primary skill", "Another set", values=["Big Brother"])
    assert (champ.skills, champ.xp) == (["King Hit", "Big Brother"], 0)


@pytest.mark.parametrize(("number", "left"), [(2, 30 - 8 - 10), (5, 30 - 8 - 8)])
def test_repeats_cost_two_more_except_for_juves_and_stop_at_the_cap(number, left):
    club, fighter = advancing(number, 30, profile={"T": 3})
    for _ in range(2):
        club.answer(club.a, fighter.name, "Toughness")
    assert (fighter.xp, fighter.profile["T"]) == (left, 5)
    with pytest.raises(Refusal):
        club.answer(club.a, fighter.name, "Toughness")


def test_an_advance_out_of_reach_says_why():
    club, _ = advancing(2, 5)
    with pytest.raises(Refusal, match="takes 6 XP"):
        club.answer(club.a, "Champ", "Weapon Skill")


def test_a_specialist_buys_promotion():
    club, gunner = advancing(3, 12, rank=Rank.SPECIALIST)
    club.answer(club.a, "Gunner", "Promotion to Champion", "Combat")
    assert (gunner.rank, gunner.xp, gunner.cost, len(gunner.skills)) == (Rank.CHAMPION, 0, 140, 1)


@pytest.mark.parametrize(("rank", "promoted"), [(Rank.JUVE, Rank.SPECIALIST), (Rank.PROSPECT, Rank.CHAMPION)])
def test_the_young_are_promoted_at_three_advances(rank, promoted):
    club, kid = advancing(5, 3, rank=rank, advances=["WS", "BS"])
    assert club.question(club.a, "Kid").options == []
    club.answer(club.a, "Kid", "Willpower")
    club.answer(club.a, "Kid", f"Promote to {promoted.label}")
    assert (kid.rank, kid.cost) == (promoted, 45)


def test_saved_experience_is_not_asked_about_until_there_is_more_or_the_player_wishes():
    club, boss = advancing(1, 4)
    club.default(club.a)
    club.run(club.a, ApplyExperience())
    assert club.asked(club.a) == []
    boss.xp = 5
    club.run(club.a, ApplyExperience())
    club.answer(club.a, "Save the XP")
    club.run(club.a, TradingPost(), ApplyExperience())
    club.answer(club.a, "Done, and spend saved XP")
    club.answer(club.a, "Boss", "Cool")
    assert (boss.xp, boss.profile["Cl"], boss.xp_saved) == (1, 4, None)
