import pytest

from engine.model.battle import Stage
from engine.model.fighter import Captivity
from engine.model.refusal import Refusal
from engine.rules.underhive.wrap_up import WrapUp
from tests.club import Club
from tests.cycle import (
    agree,
    begin_cycle,
    club_with_land,
    declare_all,
    fight,
    fill_form,
    finish_cycle,
    open_battle,
    report,
)


def wrap_up(club=None):
    """Gang b holds two of gang a's fighters, and both gangs are in the Wrap-Up."""
    club = club or Club()
    club.a.earned_reputation = club.b.earned_reputation = 5
    for fighter in (3, 4):
        club.a.fighters[fighter].captivity = club.a.fighters[fighter].captivity or Captivity(club.b.id, 1)
    club.run(club.a, WrapUp())
    club.run(club.b, WrapUp())
    return club


def rescue(club, *result, values=None, casualties=None, rescuers=None):
    club.answer(club.a, "Mount a rescue")
    report(club, club.a, *result, values=values)
    if "Forfeit" not in result:
        fill_form(club, club.a, *(casualties or []))
    if rescuers:
        fill_form(club, club.a, answers=rescuers)
    agree(club, club.a, club.game.battles[1])


def captives(club):
    return {fighter.id: fighter.captivity.rescue_spent for fighter in club.a.fighters.values() if fighter.captivity}


def test_a_captor_waits_for_the_owners_chance():
    club = wrap_up()
    assert (club.asked(club.a), club.asked(club.b)) == (["AttemptRescue"], [])
    club.answer(club.a, "Leave them", "Confirm")
    assert (captives(club), club.asked(club.b)) == ({3: True, 4: True}, ["ManageCaptives"])


def test_freeing_everyone():
    club = wrap_up()
    club.script("rescue leader", 3)
    rescue(club, "All of them")
    assert captives(club) == {}
    assert (club.reputation(club.a), club.reputation(club.b)) == (5 + 2 * 2, 5 - 2)
    assert [fighter.xp for fighter in club.a.fighters.values()] == [3, 0, 1, 1, 0]
    assert club.a.battles_fought == club.b.battles_fought == 1


def test_a_rescuer_earns_d3_xp_for_each_captive():
    club = wrap_up()
    club.script("rescuer 3", 2)
    club.script("rescuer 4", 3)
    rescue(club, "All of them", rescuers={"Who freed Gunner?": "=Kid", "Who freed Grunt?": "=Kid"})
    assert club.a.fighters[5].xp == 2 + 3


def test_freeing_some_is_a_draw_and_spends_the_chance():
    club = wrap_up()
    rescue(club, values=["c3"])
    assert (captives(club), club.game.battles[1].result.winners, club.a.leader.xp) == ({4: True}, (), 0)


def test_a_captor_who_refuses_frees_them_for_no_reward():
    club = wrap_up()
    rescue(club, "Forfeit", "Blades forfeits")
    assert (captives(club), club.reputation(club.a), club.a.battles_fought) == ({}, 5, 0)


def test_a_rescues_casualty_sees_the_doc_at_once():
    club = wrap_up()
    club.script("injuries", 6, 1)
    club.a.credits = 500
    rescue(club, "Nobody", casualties=["g1f5"])
    assert "TradingPost" not in club.asked(club.a)
    club.script("doc", 6)
    while "TradingPost" not in club.asked(club.a):
        club.answer(club.a, "Done for now") if club.asked(club.a)[0] == "AddDetails" else club.default(club.a)
    assert club.a.credits < 500
    assert not any(fighter.critical for fighter in club.a.fighters.values())


def test_one_taken_in_a_rescue_waits_for_next_cycles_chance():
    club = wrap_up()
    club.script("injuries", 5, 5)
    club.script("escape", 1)
    rescue(club, "Nobody", casualties=["g1f5"])
    assert club.a.fighters[5].captivity == Captivity(club.b.id, 2)


def test_a_rescue_can_be_put_off_once_and_is_by_default():
    club = wrap_up()
    club.default(club.a)
    assert captives(club) == {3: False, 4: False}
    later = Club(cycle=2)
    later.a.fighters = club.a.fighters
    with pytest.raises(Refusal, match="once already"):
        wrap_up(later).answer(later.a, "Try next cycle")


def test_a_rescue_can_be_played_during_the_actions_and_only_once():
    club = open_battle()
    club.a.fighters[3].captivity = Captivity(club.b.id, 1)
    club.answer(club.a, "Rescue from Blades now", "Confirm", ref="GangMatters-")
    assert club.game.battles[2].captives == [3]
    with pytest.raises(Refusal):
        club.answer(club.a, "Rescue from Blades now", "Confirm", ref="GangMatters-")


def in_downtime():
    """Gang b holds gang a's Gunner, and neither has chosen its Downtime."""
    club = club_with_land()
    club.a.fighters[3].captivity = Captivity(club.b.id, 1)
    begin_cycle(club)
    declare_all(club, ("Develop", "Fortify"), ("Develop", "Fortify"))
    return club


def clock_in(club, *gangs):
    for gang in gangs:
        club.answer(gang, "Clock In", ref="ChooseDowntime")


def kept_since_last_cycle():
    club = in_downtime()
    club.a.fighters[3].captivity.rescue_spent = True
    clock_in(club, club.a, club.b)
    return club


def test_a_captor_waits_for_the_answer_about_a_further_rescue_which_is_no_by_default():
    club = kept_since_last_cycle()
    assert (club.asked(club.a), club.asked(club.b)) == (["AttemptRescue"], [])
    club.default(club.a)
    assert (club.asked(club.a), club.asked(club.b)) == (["TradingPost"], ["ManageCaptives"])


def test_a_captor_who_is_quicker_cannot_sell_before_a_further_rescue_is_offered():
    club = in_downtime()
    club.a.fighters[3].captivity.rescue_spent = True
    clock_in(club, club.b)
    assert club.asked(club.b) == []
    clock_in(club, club.a)
    assert club.asked(club.a) == ["AttemptRescue"]


def test_a_further_rescue_stays_the_sale_and_its_casualties_see_the_doc():
    club = kept_since_last_cycle()
    club.answer(club.a, "Mount a rescue", ref="AttemptRescue")
    assert "ManageCaptives" not in club.asked(club.b)
    club.script("injuries", 6, 1)
    report(club, club.a, "Nobody")
    fill_form(club, club.a, "g1f5")
    agree(club, club.a, club.game.battles[1])
    assert "ManageCaptives" in club.asked(club.b)
    finish_cycle(club)
    assert not any(fighter.critical for fighter in club.a.fighters.values())


def test_the_default_never_gives_a_captive_up():
    club = in_downtime()
    for _ in range(3):
        finish_cycle(club)
    assert captives(club) == {3: False}


def test_a_rescue_opens_only_once_the_captors_wounded_are_tended():
    club = in_downtime()
    club.b.fighters[2].recovery_until = 1
    clock_in(club, club.a)
    club.answer(club.a, "Mount a rescue")
    assert club.asked(club.b) == ["ChooseDowntime"]
    clock_in(club, club.b)
    assert (club.asked(club.b), club.b.fighters[2].unfit) == (["Fight"], "")


def test_an_early_rescue_comes_between_a_gangs_other_battles():
    club = club_with_land()
    club.a.fighters[3].captivity = Captivity(club.b.id, 1)
    begin_cycle(club)
    club.script("scenarios", 17, 17)
    declare_all(club, ("Skirmish", "Blades"), ("Skirmish", "Ashes"))
    club.answer(club.a, "Rescue from Blades now", "Confirm", ref="GangMatters-")
    assert [battle.stage for battle in club.game.battles.values()] == [Stage.OPEN, Stage.QUEUED, Stage.QUEUED]
    fight(club, club.a, "Draw")
    assert [battle.stage for battle in club.game.battles.values()] == [Stage.FINISHED, Stage.QUEUED, Stage.OPEN]


def test_a_ransom_calls_the_rescue_off():
    club = in_downtime()
    clock_in(club, club.a, club.b)
    club.answer(club.a, "Mount a rescue")
    club.answer(club.b, "Ashes", values=["0", "Gunner", "50", ""], ref="Offers-")
    club.answer(club.a, "Accept", ref="ConsiderOffer")
    assert (club.game.battles[1].stage, club.asked(club.a)) == (Stage.VOID, ["TradingPost"])


def test_a_captive_can_be_hurt_in_their_own_rescue():
    club = wrap_up()
    club.script("injuries", 4, 4)
    rescue(club, "All of them", casualties=["g1f3"])
    assert (club.a.fighters[3].injuries, captives(club)) == (["Eye Injury"], {})
