import pytest

from engine.model.battle import Stage
from engine.model.fighter import Captivity
from engine.model.game import Phase
from engine.model.refusal import Refusal
from engine.rules.kernel.lanes import holding_decisions, take_default
from engine.rules.running.pace.absence import send_away
from tests.club import ARBITRATOR, text_of
from tests.cycle import (
    SHOWDOWN,
    advance,
    begin_cycle,
    club_with_land,
    declare_all,
    fight,
    fill_in,
    finish_cycle,
    open_battle,
    report,
)

RUINS = ("Takeover", "Old Ruins 3")


def rule(club, battle, label):
    club.answer(ARBITRATOR, label, values=["Because."], ref=f"BattleOverride-{battle}")


def stages(club):
    return [battle.stage for battle in club.game.battles.values()]


def awaited(club):
    return {decision.pending.kind for decision in holding_decisions(club.scene())}


def play_until(club, kind):
    """Every other choice that holds the cycle up takes its default."""
    while others := [each for each in holding_decisions(club.scene()) if each.pending.kind != kind]:
        club.do(lambda turn: take_default(turn, others[0]))


def declared(*declarations, gangs=3, club_night=False):
    club = club_with_land(gangs)
    begin_cycle(club)
    club.game.club_night = club_night
    club.script("scenarios", *[SHOWDOWN] * 4)
    declare_all(club, *declarations)
    return club


@pytest.mark.parametrize("club_night", [False, True])
@pytest.mark.parametrize("third", [("Develop", "Recover"), ("Skirmish", "Ashes")])
def test_postponed_claims_on_one_territory_are_played_in_turn(club_night, third):
    club = declared(RUINS, RUINS, third, club_night=club_night)
    rule(club, 1, "Postpone")
    with pytest.raises(Refusal, match="earlier claim on Old Ruins 3"):
        rule(club, 2, "Play it now")
    rule(club, 1, "Play it now")
    with pytest.raises(Refusal, match="earlier claim on Old Ruins 3"):
        rule(club, 2, "Play it now")
    if third[0] == "Skirmish":
        fight(club, club.c, "Draw")
    fight(club, club.a, "Ashes won")
    rule(club, 2, "Play it now")
    club.answer(club.b, "Take on Ashes", ref="FollowClaim")
    assert (club.game.battles[2].stage, club.game.battles[2].gangs) == (Stage.OPEN, [club.b.id, club.a.id])


@pytest.mark.parametrize("club_night", [False, True])
def test_among_the_actions_it_comes_next_after_those_that_are_open(club_night):
    club = declared(("Skirmish", "Blades"), ("Skirmish", "Ashes"), ("Skirmish", "Ashes"), club_night=club_night)
    rule(club, 1, "Postpone")
    rule(club, 1, "Play it now")
    assert stages(club) == [Stage.QUEUED, Stage.OPEN, Stage.QUEUED]
    fight(club, club.a, "Draw")
    assert stages(club) == [Stage.OPEN, Stage.FINISHED, Stage.QUEUED]


def test_after_the_actions_a_gang_still_fights_one_battle_at_a_time():
    club = declared(("Skirmish", "Blades"), ("Skirmish", "Ashes"), gangs=2)
    advance(club)
    rule(club, 2, "Play it now")
    rule(club, 1, "Play it now")
    assert stages(club) == [Stage.QUEUED, Stage.OPEN]
    fight(club, club.a, "Draw")
    assert stages(club) == [Stage.OPEN, Stage.FINISHED]


def test_during_declarations_it_waits_for_the_reveal():
    club = open_battle()
    finish_cycle(club)
    with pytest.raises(Refusal, match="once every gang has declared"):
        rule(club, 1, "Play it now")


def test_it_cannot_be_played_while_a_gang_is_away():
    club = open_battle()
    club.do(lambda turn: send_away(turn, club.b, turn.now + 86_400))
    with pytest.raises(Refusal, match="Blades is away"):
        rule(club, 1, "Play it now")


def test_a_battle_played_after_the_wrap_up_gets_its_doc_and_its_xp():
    club = open_battle()
    rule(club, 1, "Postpone")
    play_until(club, "TradingPost")
    rule(club, 1, "Play it now")
    for gang in (club.a, club.b):
        club.answer(gang, "Done", ref="TradingPost")
    club.script("injuries", 6, 1)
    fight(club, club.a, "Ashes won", {club.b.id: [3]})
    assert (club.game.cycle, awaited(club)) == (1, {"NameCrew", "PayDoc"})
    club.script("participation 1", 3, gang=club.a)
    club.script("mvp", 2, gang=club.a)
    finish_cycle(club)
    assert club.a.fighters[1].xp == 3 + 2
    assert not any(fighter.critical for fighter in club.b.fighters.values())


def stage_extra_battle(club):
    club.answer(ARBITRATOR, "Stage an extra battle", "Ashes", values=[str(club.b.id)], ref="BattleOverride-")


def test_a_postponed_extra_battle_comes_back_and_still_holds_nobody_up():
    club = club_with_land(3)
    begin_cycle(club)
    stage_extra_battle(club)
    rule(club, 1, "Postpone")
    declare_all(club)
    assert (club.game.phase, stages(club)) == (Phase.DOWNTIME, [Stage.OPEN])


def finale():
    club = declared(gangs=2)
    variant = club.question(ARBITRATOR, ref="StageGateway-").options[0].label
    club.answer(ARBITRATOR, variant, "The finale", "Every gang", ref="StageGateway-")
    return club


@pytest.mark.parametrize("at_the_reveal", [False, True])
def test_a_resumed_finale_still_holds_the_cycle(at_the_reveal):
    club = finale()
    rule(club, 1, "Postpone")
    if at_the_reveal:
        finish_cycle(club)
        declare_all(club)
    else:
        rule(club, 1, "Play it now")
    assert "Fight" in awaited(club)


def test_advance_warns_that_titles_move_when_it_postpones_the_finale():
    assert "titles can change hands" in text_of(finale().question(ARBITRATOR, ref="Advance-").card())


def test_a_finale_fought_after_the_wrap_up_asks_who_fought():
    club = finale()
    play_until(club, "Fight")
    club.answer(ARBITRATOR, "Enter the result", "The attackers won", ref="BattleOverride-1")
    while (question := club.question(ARBITRATOR, "Enter the result", ref="BattleOverride-1")).title != "Is this right?":
        nothing = next(o for o in question.options if o.label in ("None of these", "No", "Leave them for now"))
        club.answer(ARBITRATOR, "Enter the result", nothing.label, ref="BattleOverride-1")
    club.answer(ARBITRATOR, "Enter the result", "Confirm ruling", ref="BattleOverride-1")
    assert awaited(club) == {"NameCrew", "AfterTheGate"}


def before_rescues(*owners_and_captors, gangs=2):
    club = club_with_land(gangs)
    for owner, captor in owners_and_captors or [(1, 2)]:
        club.game.gangs[owner].fighters[5].captivity = Captivity(captor, 1)
    begin_cycle(club)
    declare_all(club)
    play_until(club, "AttemptRescue")
    return club


def postponed_rescue():
    club = before_rescues()
    club.answer(club.a, "Mount a rescue")
    rule(club, 1, "Postpone")
    return club


def test_a_postponed_rescue_holds_nobody_up_and_its_captives_are_safe():
    club = postponed_rescue()
    assert (stages(club), awaited(club)) == ([Stage.POSTPONED], {"TradingPost"})


def test_a_postponed_rescue_can_be_played_after_all():
    club = postponed_rescue()
    rule(club, 1, "Play it now")
    fight(club, club.a, "Nobody")
    play_until(club, "ManageCaptives")
    assert (club.game.cycle, club.asked(club.b).count("ManageCaptives")) == (1, 1)


def test_a_postponed_rescue_comes_first_next_cycle_for_every_captive_and_is_that_cycles_one_rescue():
    club = postponed_rescue()
    club.a.fighters[4].captivity = Captivity(club.b.id, 2)
    finish_cycle(club)
    declare_all(club, ("Skirmish", "Blades"))
    assert (stages(club), club.game.battles[1].captives) == ([Stage.OPEN, Stage.QUEUED], [4, 5])
    fight(club, club.a, "Nobody")
    assert stages(club) == [Stage.FINISHED, Stage.OPEN]
    play_until(club, "TradingPost")
    assert "AttemptRescue" not in club.asked(club.a)


def test_advance_keeps_a_disputed_rescues_report():
    club = before_rescues()
    club.answer(club.a, "Mount a rescue")
    battle = fill_in(club, club.a, "All of them", {club.b.id: [3]})
    report(club, club.a, "Confirm and send")
    club.answer(club.b, "Dispute", values=["Wrong casualty"], ref="ConfirmReport")
    advance(club)
    assert battle.stage is Stage.POSTPONED
    finish_cycle(club)
    declare_all(club)
    assert (battle.stage, battle.result.winners) == (Stage.OPEN, (0,))
    assert [casualty.fighter for casualty in battle.sides[1].report.casualties] == [3]


def test_a_rescue_does_not_wait_for_an_extra_battle():
    club = before_rescues()
    stage_extra_battle(club)
    club.answer(club.a, "Mount a rescue", ref="AttemptRescue")
    assert stages(club) == [Stage.OPEN, Stage.OPEN]


def test_two_rescues_roll_the_same_whoever_mounts_theirs_first():
    def faces(*owners):
        club = before_rescues((1, 2), (3, 4), gangs=4)
        for owner in owners:
            club.answer(club.game.gangs[owner], "Mount a rescue")
        return fight(club, club.a, "All of them", {club.a.id: [2, 3, 4]}).faces

    assert faces(1, 3) == faces(3, 1) != {}
