import pytest

from engine.model.battle import BattleKind, Stage
from engine.model.game import Phase
from engine.model.refusal import Refusal
from engine.model.story import Kind
from tests.club import ARBITRATOR, text_of
from tests.cycle import SHOWDOWN, advance, begin_cycle, club_with_land, declare, declare_all, fight


def started(gangs, *declarations, club_night=False):
    club = club_with_land(gangs)
    club.game.settings.club_night_order = club_night
    begin_cycle(club)
    club.script("scenarios", *[SHOWDOWN] * 6)
    declare_all(club, *declarations)
    return club


def holder(club, name):
    return club.territory(name).holder


def open_battles(club):
    return [battle.title for battle in club.game.battles.values() if battle.stage is Stage.OPEN]


def test_the_worked_example_a_takes_over_b_then_b_skirmishes_c_then_c_develops():
    club = started(3, ("Takeover", "Old Ruins 2"), ("Skirmish", "Cinders"), ("Develop", "Clock In"))
    assert open_battles(club) == ["Ashes v Blades"]

    fight(club, club.a, "Ashes won")
    assert holder(club, "Old Ruins 2") == club.a.id
    assert open_battles(club) == ["Blades v Cinders"]
    assert club.c.credits == 100, "Develop waits until the Skirmish is resolved"

    before = club.reputation(club.c)
    fight(club, club.b, "Cinders won")
    assert club.reputation(club.c) == before + 1
    assert club.c.credits - 100 in (70, 80, 90), "Overtime Pay is D3 × 10 + 60"
    assert club.game.phase is Phase.DOWNTIME


def test_b_cannot_claim_what_a_is_about_to_take_from_it():
    club = club_with_land()
    begin_cycle(club)
    declare(club, club.a, "Takeover", "Old Ruins 2")
    with pytest.raises(Refusal, match="yours already"):
        club.answer(club.b, "Takeover", "Old Ruins 2", ref="Declare")


@pytest.mark.parametrize(
    ("action", "target", "cause"),
    [("Takeover", "Blades HQ", "HQ"), ("Skirmish", "Ashes", "yourself"), ("Skirmish", "Bladse", "Did you mean Blades")],
)
def test_an_illegal_declaration_names_its_cause(action, target, cause):
    club = club_with_land()
    begin_cycle(club)
    with pytest.raises(Refusal, match=cause):
        club.answer(club.a, action, target, ref="Declare")


def test_a_declaration_can_change_until_the_last_is_in():
    club = club_with_land(3)
    begin_cycle(club)
    declare(club, club.a, "Skirmish", "Blades")
    declare(club, club.b, "Develop", "Recover")
    declare(club, club.a, "Skirmish", "cinders")
    assert not club.posted(Kind.REVEAL)
    assert "last to declare" in club.question(club.c, "Develop").option("recover").more().lines[0]

    declare(club, club.c, "Develop", "Recover")
    [reveal] = club.posted(Kind.REVEAL)
    assert "1. Ashes: Skirmish against Cinders" in text_of(reveal)
    with pytest.raises(Refusal, match="cannot do that just now"):
        declare(club, club.a, "Skirmish", "Blades")


def test_strict_order_opens_one_action_but_the_reveal_gives_every_scenario():
    club = started(4, ("Skirmish", "Blades"), ("Develop", "Recover"), ("Skirmish", "Dregs"))
    assert open_battles(club) == ["Ashes v Blades"]
    assert text_of(club.posted(Kind.REVEAL)[0]).count("Showdown") == 2


def test_club_night_opens_every_action_that_shares_nothing_with_an_earlier_one():
    club = started(4, ("Skirmish", "Blades"), ("Skirmish", "Ashes"), ("Skirmish", "Dregs"), club_night=True)
    assert open_battles(club) == ["Ashes v Blades", "Cinders v Dregs"]


def test_club_night_can_be_switched_on_for_one_cycle():
    club = started(4, ("Skirmish", "Blades"), ("Develop", "Recover"), ("Skirmish", "Dregs"))
    club.answer(ARBITRATOR, "Confirm", ref="ClubNight-")
    assert len(open_battles(club)) == 2
    advance(club)
    advance(club)
    assert (club.game.cycle, club.game.club_night) == (2, False)


def test_club_night_keeps_a_possible_new_defender_free():
    claims = ("Takeover", "Old Ruins 4"), ("Takeover", "Old Ruins 4"), ("Skirmish", "Ashes")
    club = started(4, *claims, club_night=True)
    fight(club, club.a, "Ashes won")
    assert open_battles(club) == [], "Ashes may yet have to defend against Blades"


def test_a_second_claim_follows_the_territory_to_its_new_holder():
    club = started(3, ("Takeover", "Old Ruins 3"), ("Takeover", "Old Ruins 3"))
    assert "Scenario to follow" in text_of(club.posted(Kind.REVEAL)[0])
    fight(club, club.a, "Ashes won")
    club.answer(club.b, "Take on Ashes")
    fight(club, club.b, "Blades won")
    assert holder(club, "Old Ruins 3") == club.b.id


def test_a_second_claimant_may_skirmish_the_first_defender_instead():
    club = started(3, ("Takeover", "Old Ruins 3"), ("Takeover", "Old Ruins 3"))
    fight(club, club.a, "Ashes won")
    club.answer(club.b, "Skirmish Cinders")
    battle = fight(club, club.b, "Blades won")
    assert (battle.kind, battle.title) == (BattleKind.SKIRMISH, "Blades v Cinders")
    assert holder(club, "Old Ruins 3") == club.a.id


def test_a_claim_on_what_the_aggressor_has_since_been_given_becomes_a_skirmish():
    club = started(3, ("Skirmish", "Cinders"), ("Takeover", "Old Ruins 3"))
    club.territory("Old Ruins 3").holder = club.b.id
    fight(club, club.a, "Draw")
    assert (club.game.battles[2].kind, open_battles(club)) == (BattleKind.SKIRMISH, ["Blades v Cinders"])


def test_a_postponed_battle_frees_the_queue_locks_its_stake_and_comes_first_next_cycle():
    club = started(3, ("Develop", "Recover"), ("Takeover", "Old Ruins"), ("Takeover", "Old Ruins"))
    club.answer(club.b, "Propose to postpone")
    club.answer(club.a, "Agree")
    assert [battle.stage for battle in club.game.battles.values()] == [Stage.POSTPONED] * 2
    assert club.game.phase is Phase.DOWNTIME

    advance(club)
    declare_all(club, ("Skirmish", "Cinders"))
    assert open_battles(club) == ["Blades v Ashes"]
    assert [action.battle for action in club.game.actions[:2]] == [1, 2]


def test_a_target_made_illegal_is_chosen_again_in_the_open():
    club = club_with_land()
    begin_cycle(club)
    declare(club, club.a, "Takeover", "Old Ruins 2")
    club.territory("Old Ruins 2").holder = club.a.id
    declare(club, club.b, "Skirmish", "Ashes")
    assert club.asked(club.a) == ["Redeclare"]
    club.answer(club.a, "Skirmish", "Blades")
    assert open_battles(club) == ["Ashes v Blades"]
    assert "Skirmish against Blades" in text_of(club.posted(Kind.REVEAL)[-1])


def test_a_rival_who_hires_first_does_not_change_an_appeal():
    club = started(2)
    club.b.fighters[1].cost += 50
    club.script("favours", 3, 3)
    club.answer(club.a, "Appeal", ref="ChooseDowntime")
    club.answer(club.a, "House Favours")
    assert "2D6 3+3 = 6" in club.told(club.a)


def test_postponing_a_later_claim_leaves_an_earlier_one_alone():
    club = club_with_land(4)
    begin_cycle(club)
    club.script("scenarios", 17, 17, 17)
    declare_all(club, ("Skirmish", "Blades"), ("Takeover", "Old Ruins 4"), ("Takeover", "Old Ruins 4"))
    for gang in (club.c, club.d):
        club.answer(gang, "Propose to postpone", ref="BattleMenu-3")
    fight(club, club.a, "Draw")
    assert club.game.battles[2].stage is Stage.OPEN
