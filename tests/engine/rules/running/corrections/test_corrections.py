import msgspec
import pytest

from engine.model.battle import Battle, Stage
from engine.model.fighter import Captivity, Item, Rank
from engine.model.gang import Alignment
from engine.model.history import BATTLE, INCOME
from engine.model.refusal import Refusal
from engine.model.story import Kind
from engine.rules.running.corrections.reopening import ReopenBattle
from engine.rules.running.overrides.adjust import Adjust, Stat
from engine.views.battles import incomes
from tests.club import ARBITRATOR, text_of
from tests.cycle import (
    advance,
    agree,
    begin_cycle,
    club_with_land,
    declare_all,
    fight,
    fill_form,
    fill_in,
    finish_cycle,
    open_battle,
    report,
)

THE_TRAP = 2


def reopen(club, number=1):
    records = club.history.records
    [*_, record] = [record for record in records if (record.kind, record.key) == (BATTLE, str(number))]
    income = incomes(record for record in records if record.kind == INCOME)
    club.play(ReopenBattle(msgspec.json.decode(record.body, type=Battle), income))


def edit(club, *labels, values=None):
    club.answer(ARBITRATOR, "Edit the report", *labels, values=values)


def preview(club):
    return text_of(club.question(ARBITRATOR, "Preview").card())


def confirm(club, label="Confirm"):
    club.answer(ARBITRATOR, "Preview", label, values=["Misreported."])


def books(club):
    gangs = msgspec.to_builtins(club.game.gangs)
    for gang in gangs.values():
        gang.pop("news", None)
        gang["memory"].pop("imported", None)  # it notes that a wrong report's injury may have been copied
    return gangs, msgspec.to_builtins(club.game.territories)


def holder(club):
    return club.territory("Old Ruins 2").holder


def casualty(club, d66, fighter=3, result="Draw"):
    battle = fill_in(club, club.a, result, {1: [fighter]})
    report(club, club.a, "Type injury dice", values=[d66])
    agree(club, club.a, battle)


def test_a_wrong_winner_is_previewed_and_then_put_right_leaving_later_play_alone():
    club = club_with_land()
    club.a.earned_reputation = 3
    fight(open_battle(club, takeover=True), club.a, "Ashes won")
    club.play(Adjust("Blades", Stat.CREDITS, 40))
    reopen(club)
    edit(club, "Change result", "Blades won")
    before = books(club)
    assert all(part in preview(club) for part in ("Blades takes Old Ruins 2", "Ashes: -1 reputation"))
    assert books(club) == before

    confirm(club)
    assert (holder(club), club.reputation(club.a), club.b.credits, club.a.battles_fought) == (2, 3, 140, 1)
    assert "Arbitrator: Misreported." in text_of(club.posted(Kind.OVERRIDE)[-1])
    assert "Blades beat Ashes. Old Ruins 2 does not change hands." in text_of(club.posted(Kind.BATTLE)[-1])


def test_reopening_and_changing_nothing_changes_nothing_even_under_other_dice():
    club = open_battle(scenario=THE_TRAP)
    battle = fill_in(club, club.a, "Ashes won", {1: [1, 2, 3], 2: [1, 2, 3, 4, 5]})
    agree(club, club.a, battle)
    club.answer(club.a, "Who fought", "Everyone who was fit", ref="AddDetails")
    advance(club)
    before = books(club)
    reopen(club)
    assert "Nothing." in preview(club)
    confirm(club)
    assert books(club) == before


def test_rewards_are_netted_so_that_credits_already_spent_are_not_paid_again():
    club = open_battle()
    battle = fill_in(club, club.a, "Draw")
    report(club, club.a, "More for Ashes", "Scenario rewards", values=["60", ""])
    agree(club, club.a, battle)
    club.play(Adjust("Ashes", Stat.CREDITS, -160))
    reopen(club)
    edit(club, "More for Ashes", "Scenario rewards", values=["70", ""])
    confirm(club)
    assert club.a.credits == 10


def test_a_death_that_never_happened_brings_back_the_fighter_their_gear_and_their_place():
    club = club_with_land()
    club.a.leader.gear = [Item("Lasgun", 15)]
    casualty(open_battle(club), 66, fighter=1)
    assert (club.a.leader.name, len(club.a.stash)) == ("Champ", 1)
    reopen(club)
    edit(club, "Type injury dice", values=[45])
    confirm(club)
    boss = club.a.leader
    assert (boss.name, boss.gear, boss.injuries, boss.unfit) == (
        "Boss",
        [Item("Lasgun", 15)],
        ["Hand Injury"],
        "in Recovery",
    )
    assert (club.a.fighters[2].rank, club.a.stash, club.a.memory.departed, club.b.corpses) == (Rank.CHAMPION, [], [], 0)


def test_an_injury_moves_to_the_right_fighter_and_xp_earned_since_stays():
    club = club_with_land()
    club.a.fighters[3].profile = {"BS": 4}
    club.script("participation 3", 2)
    casualty(open_battle(club), 44)
    club.a.fighters[3].xp += 3
    reopen(club)
    edit(club, "More for Ashes", "Out of Action", values=["g1f4"])
    edit(club, "Type injury dice", values=[44])
    confirm(club)
    gunner, grunt = club.a.fighters[3], club.a.fighters[4]
    assert (gunner.injuries, gunner.profile, gunner.unfit, gunner.xp) == ([], {"BS": 4}, "", 3)
    assert (grunt.injuries, grunt.unfit) == (["Eye Injury"], "in Recovery")


def test_a_captive_is_freed_and_heat_due_is_struck():
    club = open_battle()
    battle = fill_in(club, club.a, "Blades won", {1: [3]})
    report(club, club.a, "Type injury dice", values=[55])
    report(club, club.a, "Change illegal gear", "Yes, some", values=[2, 0])
    club.script("escape", 1)
    agree(club, club.a, battle)
    reopen(club)
    edit(club, "Type injury dice", values=[15])
    edit(club, "Change illegal gear", "Yes, some", values=[0, 1])
    confirm(club)
    assert (club.a.fighters[3].captivity, club.a.heat_due, len(club.b.heat_due)) == (None, [], 1)


def a_cycle_after_a_wrong_takeover():
    club = club_with_land(3)
    fight(open_battle(club, takeover=True), club.a, "Ashes won")
    club.script("income", 1, 1, 3, gang=club.a)  # its HQ, Old Ruins, and then Old Ruins 2: D3 × 10
    advance(club)
    assert (club.game.cycle, club.game.battles, "Freeholder" in club.a.titles) == (2, {}, True)
    reopen(club)
    edit(club, "Change result", "Draw")
    return club


def test_income_and_a_title_that_followed_are_listed_and_can_be_reversed():
    club = a_cycle_after_a_wrong_takeover()
    assert all(
        part in preview(club) for part in ("cycle 1, 30 credits, went to Ashes", "Ashes won the title Freeholder")
    )
    credits = club.a.credits, club.b.credits
    confirm(club, "Confirm, and reverse what followed")
    assert (club.a.credits, club.b.credits) == (credits[0] - 30, credits[1] + 30)
    assert (holder(club), "Freeholder" in club.a.titles) == (2, False)


def test_or_kept():
    club = a_cycle_after_a_wrong_takeover()
    credits = club.a.credits
    confirm(club, "Confirm, and keep what followed")
    assert (holder(club), club.a.credits, "Freeholder" in club.a.titles) == (2, credits, True)


def test_a_stake_that_a_third_gang_has_won_since_stays_with_it():
    club = club_with_land(3)
    fight(open_battle(club, takeover=True), club.a, "Ashes won")
    advance(club)
    club.script("scenarios", 17)
    club.b.titles = club.c.titles = []
    declare_all(club, ("Develop", "Recover"), ("Develop", "Recover"), ("Takeover", "Old Ruins 2"))
    fight(club, club.c, "Cinders won")
    reopen(club)
    edit(club, "Change result", "Draw")
    assert "has changed hands since" in preview(club)
    confirm(club, "Confirm, and keep what followed")
    assert holder(club) == club.c.id


def test_one_who_died_of_a_misreported_injury_can_be_brought_back():
    club = open_battle()
    casualty(club, 61)
    club.script("doc", 1)
    advance(club)
    assert 3 not in club.a.fighters
    reopen(club)
    edit(club, "Type injury dice", values=[16])
    assert "Gunner of Ashes has been lost since" in preview(club)
    confirm(club, "Confirm, and reverse what followed")
    assert not club.a.fighters[3].unfit


def lost_at_the_docs():
    """Gunner, who had a Plasma Gun."""
    club = open_battle()
    club.a.fighters[3].gear = [Item("Plasma Gun", 100)]
    casualty(club, 61)
    club.script("doc", 1)
    advance(club)
    return club


def test_gear_salvaged_from_one_who_is_brought_back_leaves_the_stash():
    club = lost_at_the_docs()
    reopen(club)
    edit(club, "Type injury dice", values=[16])
    assert "Ashes got Plasma Gun" in preview(club)
    confirm(club, "Confirm, and reverse what followed")
    assert (club.a.fighters[3].gear, club.a.stash) == ([Item("Plasma Gun", 100)], [])


def after_a_misreported_rescue(fate, *, landed=True):
    """Gang b has dealt with gang a's Kid, an Outlaw worth 140, whom the corrected report frees."""
    club = club_with_land()
    club.a.alignment = Alignment.OUTLAW
    kid = club.a.fighters[5]
    kid.cost, kid.gear, kid.captivity = 140, [Item("Plasma Gun", 100)], Captivity(club.b.id, 1)
    begin_cycle(club)
    declare_all(club, ("Develop", "Fortify"), ("Develop", "Fortify"))
    for gang in (club.a, club.b):
        club.answer(gang, "Clock In", ref="ChooseDowntime")
    club.answer(club.a, "Mount a rescue")
    fight(club, club.a, "Nobody")
    club.answer(club.b, "Kid", fate, "Confirm", ref="ManageCaptives")
    if landed:
        finish_cycle(club)
    reopen(club)
    edit(club, "Change result", "All of them")
    return club


@pytest.mark.parametrize("landed", [False, True])
@pytest.mark.parametrize(
    ("fate", "got", "credits"),
    [("Sell", "70 credits", 70), ("Claim the bounty", "140 credits", 140), ("Dispose", "Plasma Gun", 0)],
)
def test_reversing_a_captives_loss_takes_back_what_the_captor_got(fate, got, credits, landed):
    club = after_a_misreported_rescue(fate, landed=landed)
    assert f"Blades got {got}" in preview(club)
    before = club.b.credits
    confirm(club, "Confirm, and reverse what followed")
    assert (club.b.credits, club.b.stash) == (before - credits, [])
    if not landed:
        finish_cycle(club)
    assert (club.a.fighters[5].unfit, club.a.fighters[5].gear) == ("", [Item("Plasma Gun", 100)])


def test_a_sale_that_is_kept_leaves_the_captor_its_price():
    club = after_a_misreported_rescue("Sell")
    before = club.b.credits
    confirm(club, "Confirm, and keep what followed")
    assert (club.b.credits, 5 in club.a.fighters) == (before, False)


@pytest.mark.parametrize(("fate", "words"), [("Sell", "50 short"), ("Dispose", "Plasma Gun has left the stash")])
def test_proceeds_that_have_been_spent_are_pointed_out(fate, words):
    club = after_a_misreported_rescue(fate)
    club.b.credits, club.b.stash = 20, []
    confirm(club, "Confirm, and reverse what followed")
    assert words in club.told(club.b)


def test_voiding_takes_back_everything():
    club = open_battle(takeover=True)
    casualty(club, 46, result="Ashes won")
    reopen(club)
    club.answer(ARBITRATOR, "Make it void")
    confirm(club)
    gunner = club.a.fighters[3]
    assert (holder(club), club.a.battles_fought, club.a.fought_against, gunner.injuries, gunner.xp) == (2, 0, [], [], 0)
    assert club.game.battles[1].stage is Stage.VOID


def test_a_correction_can_be_corrected_back():
    club = open_battle(takeover=True)
    casualty(club, 46, result="Ashes won")
    before = books(club)
    for result, d66 in (("Draw", 52), ("Ashes won", 46)):
        reopen(club)
        edit(club, "Change result", result)
        edit(club, "Type injury dice", values=[d66])
        confirm(club)
    assert books(club) == before


def test_a_rerolled_injury_stays_rerolled():
    club = club_with_land()
    club.hold(club.a, "stinger_mould_sprawl")
    casualty(open_battle(club), 61)
    club.script("injuries", 4, 6)
    club.answer(club.a, "Re-roll")
    reopen(club)
    assert "Nothing." in preview(club)


def test_only_a_finished_battle_is_reopened():
    club = open_battle()
    with pytest.raises(Refusal, match="Only a finished battle"):
        club.play(ReopenBattle(club.game.battles[1]))


def test_a_staged_battle_agreed_in_a_later_cycle_replays_exactly():
    club = club_with_land()
    begin_cycle(club, event=2)
    club.a.event_vote = club.b.event_vote = False
    club.script("scenarios", 17)
    club.answer(ARBITRATOR, "Stage an extra battle", "Ashes", values=[2], ref="BattleOverride-")
    report(club, club.a, "Draw")
    fill_form(club, club.a, "g1f3", "Ashes: Used illegal gear")
    fill_form(club, club.a, "Boss")
    report(club, club.a, "Type injury dice", values=[44])
    report(club, club.a, "Confirm and send")
    finish_cycle(club)
    club.answer(club.b, "Confirm result", ref="ConfirmReport")
    before = books(club)
    reopen(club)
    confirm(club)
    assert books(club) == before


def test_a_void_battle_can_be_given_a_result():
    club = open_battle(takeover=True)
    club.answer(ARBITRATOR, "Void", values=[""], ref="BattleOverride-1")
    reopen(club)
    edit(club, "Ashes won")
    confirm(club)
    assert (holder(club), club.a.battles_fought, club.game.battles[1].stage) == (1, 1, Stage.FINISHED)
