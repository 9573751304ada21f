import pytest

from engine.model.fighter import FighterRecord, Item, Rank
from engine.model.refusal import Stale
from engine.rules.kernel.lanes import holding_decisions, take_default
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.post_battle.advancement import SpendExperience
from tests.cycle import agree, fight, fill_form, fill_in, next_step, open_battle, report
from tests.engine.rules.running.corrections.test_corrections import confirm, edit, reopen

MENU = "BattleMenu-1"


def taken_down_by_the_kid(victim, d66):
    club = open_battle()
    battle = fill_in(club, club.a, "Ashes won", {2: [victim]}, stop=True)
    report(club, club.a, values=["=Kid", ""])
    report(club, club.a, "Type injury dice", values=[d66])
    agree(club, club.a, battle)
    return club


@pytest.mark.parametrize(
    ("victim", "d66", "xp"), [(3, 15, 2), (2, 15, 3), (1, 15, 3), (3, 66, 3), (1, 66, 4), (3, 65, 2)]
)
def test_a_takedown_is_two_xp_and_one_more_for_a_leader_or_champion_and_for_a_memorable_death(victim, d66, xp):
    club = taken_down_by_the_kid(victim, d66)
    assert (club.a.fighters[5].xp, club.a.fighters[5].record.kills) == (xp, 1)
    assert (club.a.enemies_taken_out, club.b.enemies_taken_out) == (1, 0)


def test_corrections_carry_the_xp_and_the_records():
    club = taken_down_by_the_kid(3, 66)
    reopen(club)
    edit(club, "More for Ashes", "Takedowns", values=["=Boss"])
    confirm(club)
    assert [(club.a.fighters[id].xp, club.a.fighters[id].record.kills) for id in (1, 5)] == [(3, 1), (0, 0)]
    reopen(club)
    edit(club, "More for Blades", "Out of Action", "None")
    confirm(club)
    assert (club.a.leader.xp, club.a.leader.record, club.a.enemies_taken_out) == (0, FighterRecord(), 0)


def test_a_late_claim_values_the_victim_as_they_fought_not_as_the_leader_that_they_became():
    club = open_battle()
    club.b.fighters = {id: club.b.fighters[id] for id in (1, 3)}
    club.script("injuries", 6, 6, 1, 5)
    fight(club, club.a, "Ashes won", {2: [1, 3]})
    assert club.b.leader.name == "Gunner"
    club.answer(club.a, "Takedowns", values=["=Champ", "=Kid"], ref=MENU)
    club.answer(club.b, "Confirm it", ref="ConfirmAddition")
    assert (club.a.fighters[2].xp, club.a.fighters[5].xp) == (4, 2)


@pytest.mark.parametrize("late", [False, True])
def test_more_takedowns_than_a_form_holds(late):
    club = open_battle()
    enlist(club.b, "Sixth", Rank.GANGER, 50)
    club.script("injuries", *[1, 5] * 6)
    battle = fill_in(club, club.a, "Ashes won", {2: range(1, 7)}, stop=not late)
    for _ in range(0 if late else 2):
        fill_form(club, club.a, "Kid", answers={"MVP of Blades": ""})
    agree(club, club.a, battle)
    if late:
        [box] = club.question(club.a, "Takedowns", ref=MENU).entry.fields
        club.answer(club.a, "Takedowns", values=[box.initial.replace("by:", "by: kid")], ref=MENU)
        club.answer(club.b, "Confirm it", ref="ConfirmAddition")
    assert club.a.fighters[5].xp == 6 * 2 + 2


def test_a_form_that_the_opponent_has_filled_in_meanwhile_is_not_taken_for_the_next():
    club = open_battle()
    fill_in(club, club.a, "Draw", {1: range(1, 6), 2: range(1, 6)}, stop=True)
    values = [field.choices[0].token for field in next_step(club, club.a).entry.fields]
    report(club, club.b, values=values)
    with pytest.raises(Stale):
        report(club, club.a, values=values)


def test_each_player_names_the_others_mvp_and_one_who_dies_is_named_again():
    club = open_battle()
    club.game.settings.participation_xp = "1"
    club.script("mvp", 2)
    club.script("injuries", 6, 6)
    battle = fill_in(club, club.a, "Draw", {2: [3]}, stop=True)
    report(club, club.a, values=["=Nobody on the roster", "=Gunner"])
    report(club, club.a, "More for Ashes", "Who fought", values=[5])
    report(club, club.a, "Confirm and send")
    club.answer(club.b, "Name their MVP and confirm", values=["=Kid"], ref="ConfirmReport")
    assert (club.a.fighters[5].xp, club.a.fighters[5].record) == (1 + 2, FighterRecord(battles=1, mvps=1))
    assert battle.sides[1].report.mvp is None
    assert "MVP of Blades" in [option.label for option in club.question(club.a, ref=MENU).options]


def test_a_silent_opponent_holds_up_nobodys_xp_and_costs_them_no_mvp():
    club = open_battle()
    club.game.settings.participation_xp = "0"
    fight(club, club.a, "Draw")
    club.b.leader.xp = 3
    club.script("mvp", 2, gang=club.b)

    def defaults(gang, until):
        while until not in club.asked(club.b):
            club.do(lambda turn: take_default(turn, next(d for d in holding_decisions(turn) if d.pending.gang == gang)))

    defaults(2, until="SpendExperience")
    club.do(lambda turn: take_default(turn, turn.open_decisions(SpendExperience)[0]))
    defaults(1, until="SpendExperience")
    assert (club.b.leader.xp, club.b.leader.record.mvps, club.game.cycle) == (3 + 2, 1, 1)


def test_a_cred_sniffer_pays_before_the_trading_post_though_the_report_named_no_crew():
    club = open_battle()
    club.a.leader.gear = [Item("Cred Sniffer")]
    club.script("battle income", 1, 2, 3, 4)
    fight(club, club.a, "Draw")
    while "TradingPost" not in club.asked(club.a):
        club.do(lambda turn: take_default(turn, holding_decisions(turn)[0]))
    assert "Boss, Cred Sniffer 4D6 1+2+3+4 = 10" in club.told(club.a)
