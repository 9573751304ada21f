"""A correction of a battle after which much has happened."""

import msgspec
import pytest

from engine.model.battle import Battle, BattleKind, Stage
from engine.model.gang import Fortification
from engine.model.history import BATTLE
from engine.rules.necromunda.gangs.holdings import held_reputation
from engine.rules.running.overrides.adjust import Adjust, Stat
from engine.rules.underhive.ending import verdict
from tests.club import ARBITRATOR
from tests.cycle import (
    SHOWDOWN,
    advance,
    agree,
    begin_cycle,
    club_with_land,
    declare_all,
    fight,
    fill_in,
    finish_cycle,
    open_battle,
    report,
)
from tests.engine.rules.running.corrections.test_corrections import (
    casualty,
    confirm,
    edit,
    holder,
    preview,
    reopen,
)
from tests.soak.corrections import books

IDLE = ("Develop", "Recover")
REVERSE = "Confirm, and reverse what followed"


def change_result(club, result, label="Confirm", number=1):
    reopen(club, number)
    edit(club, "Change result", result)
    confirm(club, label)


def make_void(club, number=1, label="Confirm"):
    reopen(club, number)
    club.answer(ARBITRATOR, "Make it void")
    confirm(club, label)


def holders(club, title):
    return [gang.name for gang in club.game.gangs.values() if title in gang.titles]


def as_an_old_release_stored_it(club):
    """Call it in the cycle after, when the battle is only a record."""
    [*_, record] = [record for record in club.history.records if (record.kind, record.key) == (BATTLE, "1")]
    battle = msgspec.json.decode(record.body, type=Battle)
    for id, applied in battle.applied.items():
        footing = battle.circumstances.gangs[id]
        applied.had_credits, applied.had_used = footing.credits, footing.used
        applied.had_reputation = footing.earned_reputation + held_reputation(
            club.scene(), club.game.gangs[id], footing.territories
        )
    battle.circumstances, club.game.award, club.game.takeovers = None, None, {}
    club.do(lambda turn: turn.record(BATTLE, "1", battle))


@pytest.fixture(params=["recorded", "old release"])
def age(request):
    return as_an_old_release_stored_it if request.param == "old release" else lambda club: None


def a_cycle_after_a_takeover():
    club = club_with_land(3)
    fight(open_battle(club, takeover=True), club.a, "Ashes won")
    club.script("income", 1, 1, 3, gang=club.a)  # 30 credits from the stake
    advance(club)
    return club


@pytest.mark.parametrize("spent", [False, True])
def test_a_takeover_corrected_back_restores_income_titles_and_the_winner(age, spent):
    club = a_cycle_after_a_takeover()
    age(club)
    if spent:
        club.a.credits = 10
    before, winner, blades = books(club.game), verdict(club.scene()), club.b.credits
    for _ in range(2):
        change_result(club, "Blades won", REVERSE)
        assert (club.b.credits, holders(club, "Freeholder")) == (blades + 30, [])
        change_result(club, "Ashes won", REVERSE)
        assert (books(club.game), verdict(club.scene())) == (before, winner)


def test_90_credits_two_titles_and_the_winner_follow_a_takeover_there_and_back_and_there_again():
    club = club_with_land(3)
    club.hold(club.b, "slums")
    fight(open_battle(club, takeover=True), club.a, "Ashes won")
    for cycle in (1, 2, 3):
        if cycle > 1:
            declare_all(club)
        club.script("income", 1, 1, 3, gang=club.a)  # 30 credits from the stake
        if cycle == 3:
            for gang, lead in ((club.a, 330), (club.b, 100)):  # so that the 90 credits make Cinders the Underdog
                gang.credits += club.c.wealth + lead - gang.wealth
        advance(club)

    def state():
        return club.a.credits, club.b.credits, holders(club, "Freeholder"), holders(club, "Underdog")

    before, (ashes, blades, *titles), winner = books(club.game), state(), verdict(club.scene())
    assert titles == [["Ashes"], ["Cinders"]]
    for _ in range(2):
        change_result(club, "Blades won", REVERSE)
        assert state() == (ashes - 90, blades + 90, ["Blades"], []) and verdict(club.scene()) != winner
        change_result(club, "Ashes won", REVERSE)
        assert (books(club.game), verdict(club.scene())) == (before, winner)


def test_income_that_was_kept_is_not_handed_back():
    club = a_cycle_after_a_takeover()
    before = books(club.game)
    change_result(club, "Draw", "Confirm, and keep what followed")
    change_result(club, "Ashes won")
    assert books(club.game) == before


def test_income_and_a_title_that_were_kept_are_not_offered_again():
    club = a_cycle_after_a_takeover()
    change_result(club, "Blades won", "Confirm, and keep what followed")
    before = books(club.game)
    assert holders(club, "Freeholder") == ["Ashes"]
    change_result(club, "Ashes won")
    reopen(club)
    edit(club, "Change result", "Blades won")
    assert "followed" not in preview(club)
    confirm(club)
    assert books(club.game) == before


def test_voiding_two_battles_leaves_one_warmonger_at_most():
    club = club_with_land(4)
    begin_cycle(club)
    club.script("scenarios", *[SHOWDOWN] * 3)
    declare_all(club, ("Skirmish", "Blades"), ("Skirmish", "Ashes"), ("Skirmish", "Ashes"))
    for gang in (club.a, club.b, club.c):
        fight(club, gang, "Draw")
    advance(club)
    assert holders(club, "Warmonger") == ["Ashes"]  # 3, 2, 1 and 0 battles
    make_void(club, 3, REVERSE)
    assert holders(club, "Warmonger") == []  # 2 each
    make_void(club, 1)
    assert holders(club, "Warmonger") == []  # 1 each
    reopen(club, 3)
    edit(club, "Draw")
    confirm(club, REVERSE)
    assert holders(club, "Warmonger") == ["Ashes"]  # 2, 1 and 1


def test_a_death_rerolled_with_mould_that_is_lost_since_stays_rerolled(age):
    club = club_with_land()
    club.a.type = "Escher"
    mould = club.hold(club.a, "stinger_mould_sprawl").id
    casualty(open_battle(club), 66)
    club.script("injuries", 4, 6)
    club.answer(club.a, "Re-roll")
    advance(club)
    club.game.territories[mould].holder = club.b.id
    age(club)
    injuries = list(club.a.fighters[3].injuries)
    change_result(club, "Ashes won")
    assert injuries and club.a.fighters[3].injuries == injuries


def test_old_crews_keep_the_xp_die_of_their_day(age):
    club = open_battle()
    club.script("participation 3", 2)
    casualty(club, 15)
    finish_cycle(club)
    club.game.settings.participation_xp = "D6"
    age(club)
    xp = {id: fighter.xp for id, fighter in club.a.fighters.items()}
    reopen(club)
    assert "Nothing." in preview(club)
    edit(club, "More for Ashes", "Who fought", values=[3])
    confirm(club)
    kept = {1: xp[1], 3: 2}  # the Boss was MVP, so still counts as having fought
    assert {id: fighter.xp for id, fighter in club.a.fighters.items()} == dict.fromkeys(xp, 0) | kept


def test_a_crew_that_is_named_late_gets_the_xp_of_the_battles_day():
    club = open_battle()
    club.game.settings.participation_xp = "1"
    fight(club, club.a, "Draw")
    club.game.settings.participation_xp = "5"
    club.answer(club.a, "Who fought", "Everyone who was fit", ref="AddDetails")
    assert club.a.leader.xp == 1


def test_a_gang_driven_back_at_reputation_1_had_nothing_to_lose(age):
    club = open_battle(takeover=True)
    club.a.earned_reputation = 0  # its HQ gives 1
    fight(club, club.a, "Blades won")
    advance(club)
    club.play(Adjust("Ashes", Stat.REPUTATION, 4))
    age(club)
    reopen(club)
    confirm(club)
    assert club.reputation(club.a) == 5
    reopen(club)
    edit(club, "Change result", "Draw")
    assert "Nothing." in preview(club)
    confirm(club)
    assert club.reputation(club.a) == 5


@pytest.mark.parametrize("had_them_then", [False, True])
def test_a_void_battle_given_a_result_spends_no_fortify_or_speech_gained_later(age, had_them_then):
    club = club_with_land()
    if had_them_then:
        club.b.fortification, club.b.inspired = Fortification.FORTIFIED, True
    open_battle(club, takeover=True)
    club.answer(ARBITRATOR, "Void", values=[""], ref="BattleOverride-1")
    advance(club)
    declare_all(club, IDLE, ("Develop", "Fortify"))
    club.b.inspired, club.b.inspired_in = True, 2
    age(club)
    reopen(club)
    edit(club, "Draw")
    confirm(club)
    assert (club.b.battles_fought, club.b.fortification, club.b.inspired) == (1, Fortification.TRAPPED, True)


def two_claims_on_one_territory():
    club = club_with_land(3)
    begin_cycle(club)
    club.script("scenarios", SHOWDOWN, SHOWDOWN)
    declare_all(club, ("Takeover", "Old Ruins 2"), IDLE, ("Takeover", "Old Ruins 2"))
    fight(club, club.a, "Ashes won")
    club.answer(club.c, "Take on Ashes", ref="FollowClaim")
    return club


def test_an_open_claim_follows_a_territory_that_a_correction_moves():
    club = two_claims_on_one_territory()
    reopen(club)
    edit(club, "Change result", "Blades won")
    assert "The claim on Old Ruins 2 follows it to Blades" in preview(club)
    confirm(club)
    assert "Fight" not in club.asked(club.a)
    club.answer(club.c, "Take on Blades", ref="FollowClaim")
    assert (club.game.battles[2].gangs, club.game.battles[2].stage) == ([3, 2], Stage.OPEN)
    fight(club, club.c, "Cinders won")
    assert holder(club) == club.c.id


def test_or_becomes_a_skirmish():
    club = two_claims_on_one_territory()
    change_result(club, "Blades won")
    club.answer(club.c, "Skirmish Ashes", ref="FollowClaim")
    fight(club, club.c, "Cinders won")
    assert (club.game.battles[2].kind, holder(club)) == (BattleKind.SKIRMISH, club.b.id)


def test_a_claim_played_against_the_wrong_holder_takes_nothing_from_the_right_one():
    club = two_claims_on_one_territory()
    fill_in(club, club.c, "Cinders won")
    report(club, club.c, "Confirm and send")
    reopen(club)
    edit(club, "Change result", "Blades won")
    assert "cannot take it from Blades" in preview(club)
    confirm(club)
    club.answer(club.a, "Confirm result", ref="ConfirmReport")
    assert (club.game.battles[2].stage, holder(club)) == (Stage.FINISHED, club.b.id)


def test_a_stake_that_was_lost_and_won_again_since_stays_put():
    club = a_cycle_after_a_takeover()
    for winner, declarations in ((2, [IDLE, ("Takeover", "Old Ruins 2")]), (1, [("Takeover", "Old Ruins 2")])):
        for gang in club.game.gangs.values():
            gang.titles = []
        club.script("scenarios", SHOWDOWN)
        declare_all(club, *declarations)
        while "Fight" not in club.asked(club.a):
            club.default(next(g for g in club.game.gangs.values() if "TakeDowntime" in club.asked(g)))
        fight(club, club.game.gangs[winner], f"{club.game.gangs[winner].name} won")
        advance(club)
    reopen(club)
    edit(club, "Change result", "Draw")
    assert ("in cycle 1" in preview(club), "in cycle 3" in preview(club)) == (True, False)
    confirm(club, REVERSE)
    assert holder(club) == club.a.id


def test_credits_and_xp_that_could_not_be_taken_are_not_paid_back():
    club = open_battle()
    battle = fill_in(club, club.a, "Draw")
    report(club, club.a, "More for Ashes", "Scenario rewards", values=["60", ""])
    report(club, club.a, "More for Ashes", "Other XP", values=["Boss: 6"])
    agree(club, club.a, battle)
    club.a.credits, club.a.leader.xp = 10, 1
    before = books(club.game)
    for credits, xp in (("0", "Boss: 0"), ("60", "Boss: 6")):
        reopen(club)
        edit(club, "More for Ashes", "Scenario rewards", values=[credits, ""])
        edit(club, "More for Ashes", "Other XP", values=[xp])
        confirm(club)
    assert books(club.game) == before


def test_correcting_back_is_exact_however_many_reports_came_between():
    club = open_battle()
    battle = fill_in(club, club.a, "Draw")
    agree(club, club.a, battle)

    def pay(credits):
        reopen(club)
        edit(club, "More for Ashes", "Scenario rewards", values=[str(credits), ""])
        confirm(club)

    pay(200)
    club.a.credits = 0
    pay(10)  # none of the 190 can be taken back
    for credits in range(300, 400, 10):
        pay(credits)
    assert club.a.credits == 190
    club.a.credits += 500
    pay(10)
    assert club.a.credits == 500
