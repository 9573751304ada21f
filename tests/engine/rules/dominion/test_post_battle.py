"""What follows every battle, and what a correction makes of it."""

import msgspec
import pytest

from engine.model.battle import Battle, Casualty
from engine.model.fighter import Captivity, Item, Rank
from engine.model.gang import Alignment
from engine.model.history import BATTLE, INCOME
from engine.model.refusal import Refusal
from engine.rules.necromunda.gangs.fighters import enlist, remove_fighter
from engine.rules.running.corrections.reopening import ReopenBattle
from engine.views.battles import incomes
from tests.club import ARBITRATOR, text_of
from tests.cycle import agree, fight, fill_in, report
from tests.dominion import accept, at_the_table, challenge, end_cycle, finish, holder, in_cycle, the_rest_pass

OUT_COLD, CONVALESCENCE, EYE_INJURY, CRITICAL = (1, 5), (3, 1), (4, 4), (6, 1)


def after(club=None, result="Draw", hurt=None):
    """Gang a's fighters, by id, suffer these injuries."""
    club = club or at_the_table()
    for faces in (hurt or {}).values():
        club.script("injuries", *faces, gang=club.a)
    fight(club, club.a, result, {1: list(hurt or {})})
    return club


def again(club, stake="Wastes"):
    finish(club)
    challenge(club, club.a, "Blades", stake)
    accept(club, club.b)
    return club


def paid(club, gang):
    lines = (line for line in club.history.lines if line.gang == gang.id and line.change)
    return [line.text for line in lines if line.change.stat == "Credits" and line.text != "Scenario reward"]


def test_every_territory_pays_after_every_battle_and_so_does_the_one_just_won():
    club = after(at_the_table(in_cycle(pool=("old_ruins", "wastes")), "Old Ruins 3"), "Ashes won")
    once = ["Ashes Settlement", "Old Ruins", "Old Ruins 3"]
    assert (paid(club, club.a), paid(club, club.b)) == (once, ["Blades Settlement", "Old Ruins 2"])
    after(again(club))
    assert paid(club, club.a) == once * 2


def test_nothing_follows_a_forfeit_but_the_stake():
    club = at_the_table()
    report(club, club.a, "Forfeit", "Blades forfeits")
    agree(club, club.a, club.game.battles[1])
    assert (holder(club, "Tunnels"), club.a.credits, club.asked(club.a)) == (club.a, 100, [])


def test_taking_part_is_1_xp():
    club = after()
    finish(club)
    assert [club.a.fighters[id].xp for id in range(1, 6)] == [1] * 5


def test_recovery_lasts_for_one_battle_in_whichever_cycle():
    club = after(hurt={3: EYE_INJURY})
    assert club.a.fighters[3].unfit == "in Recovery"
    end_cycle(club)
    at_the_table(club, "Wastes")
    assert club.a.fighters[3].unfit == "in Recovery"
    after(club, hurt={4: EYE_INJURY})
    assert [club.a.fighters[id].unfit for id in (3, 4)] == ["", "in Recovery"]


@pytest.mark.parametrize(
    ("hurt", "champions", "reputation", "total"),
    [
        ({}, 0, 9, 7 + 2 + 1),
        ({}, 1, 10, 7 + 2 + 2 + 1),
        ({1: CONVALESCENCE}, 0, 20, 7 + 1 + 2),
        ({2: EYE_INJURY}, 0, 1, 7 + 2),
    ],
)
def test_seeking(hurt, champions, reputation, total):
    club = at_the_table()
    for _ in range(champions):
        enlist(club.a, "Second", Rank.CHAMPION, 100)
    after(club, hurt=hurt)
    club.a.earned_reputation += reputation - club.reputation(club.a)
    club.script("seek", 3, 4)
    club.answer(club.a, "Seek", "Roll", ref="TradingPost")
    assert club.a.visit.seek_total == total
    with pytest.raises(Refusal, match="have made"):
        club.answer(club.a, "Seek", "Roll", ref="TradingPost")
    after(again(club))
    assert club.a.visit.seek_total is None


def test_with_nobody_to_act_there_is_no_seeking_but_hiring_is_open():
    club = after(hurt={1: CONVALESCENCE, 2: CONVALESCENCE})
    with pytest.raises(Refusal, match="post-battle action"):
        club.answer(club.a, "Seek", "Roll", ref="TradingPost")
    club.answer(club.a, "Hire", "Ganger", ref="TradingPost")
    finish(club)
    assert not any(fighter.convalescing for fighter in club.a.fighters.values())


@pytest.mark.parametrize(("critical", "left", "actions"), [((3,), 5, 1), ((3, 4), 5, 0), ((3, 4, 5), 4, 0)])
def test_each_patient_takes_an_escort(critical, left, actions):
    club = at_the_table()
    club.a.credits = 1_000
    club.script("recruits", *[1] * 2, gang=club.a)
    after(club, hurt=dict.fromkeys(critical, CRITICAL))
    club.script("doc", *[6] * min(2, len(critical)))
    club.default(club.a)
    assert (sum(id in club.a.fighters for id in range(1, 6)), club.a.visit.actions) == (left, actions)


def holding_captives(alignment=Alignment.LAW_ABIDING, hurt=None):
    club = in_cycle()
    club.a.alignment = alignment
    for id in (3, 4):
        club.b.fighters[id].captivity = Captivity(1, 0, rescue_spent=True)
    return after(at_the_table(club), hurt=hurt)


def test_one_action_sells_every_captive():
    club = holding_captives()
    before = club.a.credits
    for name in ("Gunner", "Grunt"):
        club.answer(club.a, name, "Sell", "Confirm", ref="ManageCaptives")
    assert (club.a.credits - before, club.a.visit.actions) == (50 + 40, 1)
    assert not {3, 4} & club.b.fighters.keys()


def test_with_no_action_a_captive_can_only_be_kept_or_released():
    club = holding_captives(hurt={1: CONVALESCENCE, 2: CONVALESCENCE})
    options = club.question(club.a, "Gunner", ref="ManageCaptives").options
    assert [option.label for option in options if not option.barred] == ["Release"]


@pytest.mark.parametrize("alignment", list(Alignment))
def test_only_outlaws_dispose_of_captives(alignment):
    club = holding_captives(alignment)
    labels = [option.label for option in club.question(club.a, "Gunner", ref="ManageCaptives").options]
    assert ("Dispose" in labels) == (alignment is Alignment.OUTLAW)


def test_gear_that_earns_in_a_battle_pays_before_the_trading_post():
    club = at_the_table()
    club.a.fighters[3].gear.append(Item("Cred Sniffer"))
    assert after(club).asked(club.a)[0] == "NameCrew"
    before = club.a.credits
    club.answer(club.a, "Everyone who was fit")
    assert club.asked(club.a)[0] == "TradingPost" and club.a.credits > before


def test_a_gang_with_no_roster_is_asked_who_can_act():
    club = at_the_table()
    club.a.fighters = {}
    club.script("recruits", 1, 1, gang=club.a)
    after(club)
    club.answer(club.a, "3", ref="SayWhoCanAct")
    club.script("seek", 1, 1)
    club.answer(club.a, "Seek", "Roll", ref="TradingPost")
    assert club.a.visit.seek_total == 2 + 2 + 2


def reopen(club, number=1):
    records = list({(record.kind, record.key): record for record in club.history.records}.values())
    [record] = [record for record in records if (record.kind, record.key) == (BATTLE, str(number))]
    income = incomes(record for record in records if record.kind == INCOME)
    club.play(ReopenBattle(msgspec.json.decode(record.body, type=Battle), income))


def reopen_as(club, result, number=1):
    reopen(club, number)
    club.answer(ARBITRATOR, "Edit the report", "Change result", result, ref=correction(club))
    while skip := [
        each.label
        for each in club.question(ARBITRATOR, "Edit the report", ref=correction(club)).options
        if each.label in ("Use these", "Nothing to add", "Leave them for now")
    ]:
        club.answer(ARBITRATOR, "Edit the report", skip[0], ref=correction(club))
    return club.question(ARBITRATOR, "Preview", ref=correction(club))


def correction(club):
    return next(id for id, each in club.game.flow.decisions.items() if each.pending.kind == "CorrectBattle")


@pytest.mark.parametrize(
    ("was", "right", "held_by"),
    [("Ashes won", "Blades won", "Blades"), ("Ashes won", "Draw", None), ("Draw", "Blades won", "Blades")],
)
def test_a_correction_moves_an_unclaimed_stake(was, right, held_by):
    club = after(result=was)
    end_cycle(club)
    [label, *_] = [each.label for each in reopen_as(club, right).options if each.label.startswith("Confirm")]
    club.answer(ARBITRATOR, "Preview", label, values=[""], ref=correction(club))
    assert getattr(holder(club, "Tunnels"), "name", None) == held_by


@pytest.mark.parametrize(
    ("cycle", "cycles_ended", "fought_again", "recovering"),
    [(1, 0, False, True), (1, 2, False, True), (1, 0, True, False), (3, 1, False, False)],
)
def test_an_injury_added_by_correction_costs_only_a_battle_still_to_come(cycle, cycles_ended, fought_again, recovering):
    club = after(at_the_table(in_cycle(cycle)))
    if fought_again:
        after(again(club))
    for _ in range(cycles_ended):
        the_rest_pass(club)
        end_cycle(club)
    reopen(club)
    club.game.corrections[1].draft.sides[0].report.casualties = [Casualty(3, 44)]
    club.answer(ARBITRATOR, "Preview", "Confirm", values=[""], ref=correction(club))
    hurt = club.a.fighters[3]
    assert hurt.injuries == ["Eye Injury"] and bool(hurt.recovery_until) == recovering


def test_a_correction_finds_all_of_a_stakes_income_since_the_battle_and_none_from_before():
    club = in_cycle(5)
    club.script("income", 1, 1, 1, 2, 1, 3, gang=club.b)  # its Settlement and its ruins, after each battle
    after(at_the_table(club, "Old Ruins 2"), "Draw")
    after(again(club, "Old Ruins 2"), "Blades won")
    finish(club)
    challenge(club, club.b, "Ashes", "Old Ruins")
    accept(club, club.a)
    agree(club, club.a, fill_in(club, club.a, "Draw"))
    preview = text_of(reopen_as(club, "Ashes won", 2).card())
    assert [f"cycle 5, {credits} credits, went to Blades" in preview for credits in (10, 20, 30)] == [False, True, True]


def test_a_correction_does_not_count_a_battle_twice_for_one_who_has_died_since():
    club = after()
    finish(club)
    club.do(lambda turn: remove_fighter(turn, club.a, club.a.fighters[3], "is killed", "salvaged"))
    reopen(club)
    club.game.corrections[1].draft.sides[0].report.casualties = [Casualty(3, 66)]
    club.answer(ARBITRATOR, "Preview", "Confirm", values=[""], ref=correction(club))
    [gone] = club.a.memory.departed
    assert gone.fighter.record.battles + gone.last_battle.battles == 1


def test_income_that_was_kept_after_a_draw_is_offered_to_a_new_winner():
    club = after(at_the_table(in_cycle(pool=("corpse_farm", "old_ruins")), "Old Ruins 3"), "Blades won")
    finish(club)
    reopen_as(club, "Draw")
    club.answer(ARBITRATOR, "Preview", "Confirm, and keep what followed", values=[""], ref=correction(club))
    assert "credits, went to Blades" in text_of(reopen_as(club, "Ashes won").card())


def retype_injury(club, d66):
    reopen(club)
    club.answer(ARBITRATOR, "Edit the report", "Type injury dice", values=[d66], ref=correction(club))
    club.answer(ARBITRATOR, "Preview", "Confirm", values=[""], ref=correction(club))


def test_a_convalescence_added_after_its_post_battle_sequence_costs_no_later_action():
    club = after(hurt={1: OUT_COLD})
    finish(club)
    retype_injury(club, 31)
    after(again(club))
    assert (club.a.leader.convalescing, club.a.visit.actions) == (False, 2)


def test_correcting_away_one_battles_convalescence_leaves_the_next_battles():
    club = after(hurt={1: CONVALESCENCE})
    after(again(club), hurt={1: CONVALESCENCE})
    retype_injury(club, 15)
    assert (club.a.leader.convalescing, club.a.visit.actions) == (True, 1)


@pytest.mark.parametrize(("was", "right", "actions"), [(OUT_COLD, 31, 1), (CONVALESCENCE, 15, 2), (EYE_INJURY, 15, 2)])
def test_a_correction_during_the_post_battle_sequence_changes_the_actions_left(was, right, actions):
    club = after(hurt={1: was})
    retype_injury(club, right)
    assert (club.a.leader.convalescing, club.a.visit.actions) == (right == 31, actions)


def test_an_action_that_was_spent_before_it_was_corrected_away_is_not_given_back():
    club = after(hurt={1: OUT_COLD})
    club.a.visit.actions = 0
    for d66 in (31, 15):
        retype_injury(club, d66)
        assert club.a.visit.actions == 0


def test_income_that_could_not_be_taken_back_is_still_owed_to_a_new_winner():
    club = after(at_the_table(in_cycle(pool=("corpse_farm", "old_ruins")), "Old Ruins 3"), "Blades won")
    finish(club)
    club.b.credits = 0
    reopen_as(club, "Draw")
    club.answer(ARBITRATOR, "Preview", "Confirm, and reverse what followed", values=[""], ref=correction(club))
    assert "credits, went to Blades" in text_of(reopen_as(club, "Ashes won").card())
