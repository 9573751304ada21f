"""In club-night order a battle can be played ahead of its place, and a gang can go on to Downtime early."""

from random import Random

import pytest

from engine.model.battle import Result, Stage
from engine.model.correction import Income
from engine.model.fighter import Captivity
from engine.model.game import Phase
from engine.model.gang import Fortification
from engine.model.refusal import Refusal
from engine.rules.kernel.lanes import take_default
from engine.rules.necromunda.battle.running_order import call, obstacle
from engine.rules.necromunda.battle.sides import note_as_played
from engine.rules.necromunda.battle.stages import postpone
from engine.rules.running.corrections.requests import correction_option
from engine.rules.underhive.actions.postponed import play_now
from engine.views.prompts import decisions_of
from engine.views.waiting import awaited
from tests.club import ARBITRATOR, text_of
from tests.club_nights import open_battles, skirmishes
from tests.cycle import SHOWDOWN, advance, begin_cycle, club_with_land, declare_all, fight, finish_cycle
from tests.engine.rules.running.corrections.test_corrections import confirm, preview, reopen


def started(gangs, *declarations, club_night=True, prepare=None):
    club = club_with_land(gangs)
    club.game.settings.club_night_order = club_night
    if prepare:
        prepare(club)
    begin_cycle(club)
    club.script("scenarios", *[SHOWDOWN] * gangs)
    declare_all(club, *declarations)
    return club


def card_of(club, battle):
    return text_of(club.question(ARBITRATOR, ref=f"BattleMenu-{battle}").card())


def wrap_up(club, gang):
    while any(decision.lane for decision in decisions_of(club.scene(), gang.id)):
        club.do(lambda turn: take_default(turn, next(each for each in decisions_of(turn, gang.id) if each.lane)))


def test_both_players_can_play_a_battle_now_and_the_earlier_one_waits_for_it():
    club = started(3, *skirmishes("Blades", "Cinders"))
    assert "Waiting for Ashes v Blades." in card_of(club, 2)
    club.answer(club.c, "Play this now", ref="BattleMenu-2")
    assert open_battles(club) == ["Ashes v Blades"]
    club.answer(club.b, "Play this now")
    assert open_battles(club) == ["Blades v Cinders"]
    assert "Waiting for Blades v Cinders." in card_of(club, 1)
    fight(club, club.b, "Draw")
    assert open_battles(club) == ["Ashes v Blades"]


def test_strict_order_offers_no_way_ahead_and_sends_nobody_on_early():
    club = started(4, *skirmishes("Blades", "Cinders"), club_night=False)
    for by in (club.c, ARBITRATOR):
        assert "Play this now" not in [each.label for each in club.question(by, ref="BattleMenu-2").options]
    fight(club, club.a, "Draw")
    assert "ChooseDowntime" not in club.asked(club.a)


def test_claims_on_one_territory_are_never_reordered():
    club = started(3, ("Takeover", "Old Ruins 3"), ("Takeover", "Old Ruins 3"))
    with pytest.raises(Refusal, match="Ashes v Cinders, the earlier claim on Old Ruins 3"):
        club.answer(ARBITRATOR, "Play this now", ref="BattleMenu-2")


def test_a_battle_that_has_begun_is_not_pushed_aside():
    club = started(3, *skirmishes("Blades", "Cinders"))
    club.answer(club.a, "Report result", "Draw", ref="Fight")
    with pytest.raises(Refusal, match="wait for Ashes v Blades to be reported"):
        club.answer(club.c, "Play this now", ref="BattleMenu-2")


def test_a_develop_comes_forward_with_a_battle_that_it_was_ahead_of():
    club = started(3, ("Skirmish", "Blades"), ("Develop", "Fortify"), ("Takeover", "Old Ruins 2"))
    club.answer(ARBITRATOR, "Play this now", ref="BattleMenu-2")
    assert club.b.fortification is Fortification.TRAPPED
    assert list(club.b.secrets.traps) == [2]


def test_a_defender_hears_of_every_attack_at_the_reveal():
    club = started(3, ("Takeover", "Old Ruins 3"), ("Skirmish", "Cinders"), club_night=False)
    assert [line.in_words for line in club.c.news if "attacks" in line.text] == [
        "Ashes attacks Cinders for Old Ruins 3. Scenario: Showdown.",
        "Blades attacks Cinders in a Skirmish. Scenario: Showdown.",
    ]


def test_a_gang_with_nothing_left_to_fight_does_its_wrap_up_once_and_titles_wait_for_all():
    club = started(3, *skirmishes("Blades", "Cinders"))
    fight(club, club.a, "Draw")
    assert ["ChooseDowntime" in club.asked(gang) for gang in (club.a, club.b)] == [True, False]
    assert club.a.id not in awaited(club.scene())
    wrap_up(club, club.a)
    paid = club.a.credits
    assert (paid > 100, club.game.phase, club.game.award) == (True, Phase.ACTIONS, None)

    fight(club, club.b, "Draw")
    assert "ChooseDowntime" not in club.asked(club.a)
    finish_cycle(club)
    assert (club.a.credits, club.game.gone_ahead) == (paid, [])


def test_advancing_the_battles_leaves_an_early_gang_its_choices():
    club = started(3, *skirmishes("Blades"))
    advance(club)
    assert (club.game.phase, club.asked(club.c)) == (Phase.DOWNTIME, ["ChooseDowntime"])
    assert club.c.id in awaited(club.scene())


def test_an_early_captor_waits_for_the_rescue_of_a_gang_that_is_still_fighting():
    def capture(club):
        club.a.fighters[5].captivity = Captivity(club.c.id, 1, rescue_spent=True)

    club = started(3, *skirmishes("Blades"), prepare=capture)
    wrap_up(club, club.c)
    assert "gang 3" in club.game.flow.lanes
    fight(club, club.a, "Draw")
    finish_cycle(club)
    assert club.a.fighters[5].captivity


def holders_after(seed, order):
    """The same declarations, results and choices for a seed, with the battles played in an order of chance."""
    chance, gangs = Random(seed), 6
    claims = [chance.choice([n for n in (2, 3, 4) if n != gang]) for gang in range(1, gangs + 1)]
    club = started(gangs, *(("Takeover", f"Old Ruins {n}") for n in claims), club_night=order is not None)
    winners, follows = ([chance.random() < 0.6 for _ in range(gangs + 1)] for _ in range(2))
    played = []

    def settle(battle):
        battle.result, battle.stage = Result((0 if winners[battle.id] else 1,)), Stage.SETTLING

    while waiting := [each for each in club.game.battles.values() if not each.over]:
        battle = order.choice([each for each in waiting if not obstacle(club.scene(), each)]) if order else waiting[0]
        if order:
            club.do(lambda turn, battle=battle: call(turn, battle))
        aggressor = club.game.gangs[battle.sides[0].gang]
        if "FollowClaim" in club.asked(aggressor):
            label = club.question(aggressor, ref="FollowClaim").options[0 if follows[battle.id] else 1].label
            club.answer(aggressor, label, ref="FollowClaim")
        assert battle.stage is Stage.OPEN
        club.do(lambda turn, battle=battle: (note_as_played(turn, battle), settle(battle)))
        played.append(battle.id)
    return {each.name: each.holder for each in club.game.territories.values()}, played


@pytest.mark.parametrize("seed", range(10))
def test_territory_ends_in_the_same_hands_in_whatever_order_the_battles_are_played(seed):
    strict, in_order = holders_after(seed, None)
    shuffled = [holders_after(seed, Random(f"{seed} {trial}")) for trial in range(3)]
    assert any(played != in_order for _, played in shuffled)
    assert all(holders == strict for holders, _ in shuffled)


def paid_by(club, territory):
    return [
        (line.gang, line.change.after - line.change.before) for line in club.history.lines if line.text == territory
    ]


def test_a_territory_that_has_paid_an_early_gang_does_not_pay_again_when_a_resumed_battle_takes_it():
    club = started(3, ("Takeover", "Old Ruins 2"), ("Develop", "Recover"), ("Skirmish", "Ashes"))
    club.do(lambda turn: postpone(turn, turn.game.battles[1]))
    wrap_up(club, club.b)
    club.do(lambda turn: play_now(turn, turn.game.battles[1]))
    for _ in range(2):
        fight(club, club.a, "Ashes won")
    finish_cycle(club)
    assert [gang for gang, _ in paid_by(club, "Old Ruins 2")] == [club.b.id]
    finish_cycle(club)
    assert [gang for gang, _ in paid_by(club, "Old Ruins 2")] == [club.b.id, club.a.id]


def test_a_correction_asked_for_by_button_knows_what_the_stake_paid_and_the_stake_pays_once():
    club = started(3, ("Takeover", "Old Ruins 2"), ("Skirmish", "Cinders"))
    battle = fight(club, club.a, "Ashes won")
    wrap_up(club, club.a)
    [(_, credits)] = paid_by(club, "Old Ruins 2")
    club.do(lambda turn: correction_option(turn, club.b).more().entry.choices[0].do(), club.b)
    assert club.game.corrections[battle.id].income == [Income(1, club.a.id, battle.territory, credits)]
    club.answer(club.b, "Edit the report", "Change result", "Blades won", ref="DraftCorrection")
    club.answer(club.b, "Send to the Arbitrator", values=["We won it."], ref="DraftCorrection")
    confirm(club, "Confirm, and reverse what followed")
    assert club.game.territories[battle.territory].holder == club.b.id
    fight(club, club.b, "Draw")
    finish_cycle(club)
    assert paid_by(club, "Old Ruins 2") == [(club.a.id, credits)]


def test_a_stake_corrected_to_a_gang_that_has_collected_its_boons_still_pays_it_once():
    club = started(2, ("Takeover", "Old Ruins 2"), club_night=False)
    club.b.fighters[2].skills = ["Fixer"]
    fight(club, club.a, "Ashes won")
    wrap_up(club, club.b)
    reopen(club)
    club.answer(ARBITRATOR, "Edit the report", "Change result", "Blades won")
    confirm(club)
    club.script("income", 3, gang=club.b)  # Old Ruins pay D3x10
    finish_cycle(club)
    assert paid_by(club, "Old Ruins 2") == [(club.b.id, 30)]
    assert [len(paid_by(club, source)) for source in ("Blades HQ", "Champ, Fixer")] == [1, 1]
    reopen(club)
    club.answer(ARBITRATOR, "Edit the report", "Change result", "Ashes won")
    assert "cycle 1, 30 credits, went to Blades" in preview(club)


def test_a_stake_won_in_a_resumed_battle_pays_a_winner_who_has_collected_if_the_loser_had_not():
    club = started(3, ("Takeover", "Old Ruins 2"), ("Skirmish", "Cinders"))
    club.do(lambda turn: postpone(turn, turn.game.battles[1]))
    wrap_up(club, club.a)
    club.do(lambda turn: play_now(turn, turn.game.battles[1]))
    fight(club, club.b, "Draw")
    fight(club, club.a, "Ashes won")
    finish_cycle(club)
    assert [gang for gang, _ in paid_by(club, "Old Ruins 2")] == [club.a.id]


def test_a_territory_that_comes_into_play_after_the_boons_pays_from_the_next_cycle():
    club = started(2, club_night=False)
    wrap_up(club, club.a)
    club.hold(club.a, "old_ruins")
    finish_cycle(club)
    assert paid_by(club, "Old Ruins 3") == []


def test_a_stake_corrected_while_its_roll_waits_for_a_reroll_pays_only_its_rightful_holder():
    club = started(2, ("Takeover", "Old Ruins 2"), club_night=False)
    club.a.titles = ["Freeholder"]
    fight(club, club.a, "Ashes won")
    club.default(club.a)
    assert club.asked(club.a)[0] == "RerollBoon"
    reopen(club)
    club.answer(ARBITRATOR, "Edit the report", "Change result", "Blades won")
    confirm(club)
    wrap_up(club, club.b)
    finish_cycle(club)
    assert [gang for gang, _ in paid_by(club, "Old Ruins 2")] == [club.b.id]
