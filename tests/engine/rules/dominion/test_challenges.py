"""Issuing, binding and answering challenges, and the battles that follow."""

import pytest

from engine.model.battle import BattleKind, Role, Stage
from engine.model.campaign import CLOCK
from engine.model.fighter import Captivity
from engine.model.game import Phase
from engine.model.pace import DAY, Stretch
from engine.model.refusal import Refusal
from engine.rules.necromunda.battle.running_order import call
from engine.rules.necromunda.battle.stages import void
from engine.rules.running.overrides.territories import TerritoryOverride
from engine.rules.running.pace.defaults import advance
from engine.rules.running.pace.tick import Tick
from tests.club import ARBITRATOR
from tests.cycle import fight
from tests.dominion import accept, at_the_table, challenge, decline, end_cycle, finish, holder, in_cycle, the_rest_pass

_TERRITORIES = TerritoryOverride().ref


def move_on(club):
    club.do(lambda turn: advance(turn, 0))


def test_the_first_order_is_random_whatever_the_ratings():
    def before(club):
        club.c.leader.cost = 900
        club.dice.scripts.clear()
        club.script("challenge order", 3, 2)

    assert in_cycle(1, 3, before=before).game.order == [3, 2, 1]


def test_later_the_lowest_rating_goes_first_and_a_tie_is_rolled_off():
    def before(club):
        club.a.leader.cost += 5
        club.dice.scripts.clear()
        club.script("challenge order", 2)

    assert in_cycle(2, 3, before=before).game.order == [3, 2, 1]


def test_the_earlier_gang_gets_a_stake_that_two_name_and_the_other_names_another():
    club = in_cycle(gangs=3)
    challenge(club, club.b, "Cinders", "Tunnels")
    challenge(club, club.a, "Cinders", "Tunnels")
    assert club.asked(club.c) == ["IssueChallenge"]
    bound = club.answer(club.c, "No challenge for now")
    assert "must name another stake" in " ".join(line.text for line in bound.lines)
    assert club.question(club.c).title == "Ashes challenges you for Tunnels"
    assert club.question(club.b).title == "Name another stake"
    with pytest.raises(Refusal, match="at stake already"):
        challenge(club, club.b, "Cinders", "Tunnels")
    challenge(club, club.b, "Cinders", "Wastes")
    assert club.asked(club.b) == [] and club.asked(club.c) == ["AnswerChallenge"] * 2


def test_a_challenge_can_be_changed_until_all_are_in():
    club = in_cycle()
    challenge(club, club.a, "Blades", "Tunnels")
    challenge(club, club.a, "Blades", "Wastes")
    the_rest_pass(club)
    assert accept(club, club.b).stake == "Wastes"


@pytest.mark.parametrize(
    ("cycle", "pool", "stake", "refusal"),
    [
        (3, ("tunnels",), "Old Ruins 2", "Stake an unclaimed territory"),
        (3, (), "Old Ruins 3", "Blades does not hold"),
        (3, (), "Blades Settlement", "never be staked"),
        (4, ("tunnels",), "Tunnels", "no challenges"),
        (5, ("tunnels",), "Tunnels", "only in the Occupation"),
        (7, (), "Old Ruins", "Blades does not hold"),
    ],
)
def test_what_cannot_be_staked(cycle, pool, stake, refusal):
    club = in_cycle(cycle, 3, pool)
    with pytest.raises(Refusal, match=refusal):
        challenge(club, club.a, "Blades", stake)


@pytest.mark.parametrize(
    ("cycle", "pool", "stake", "result", "held_by"),
    [
        (1, ("tunnels",), "Tunnels", "Ashes won", "Ashes"),
        (3, ("tunnels",), "Tunnels", "Blades won", "Blades"),
        (1, ("tunnels",), "Tunnels", "Draw", None),
        (3, (), "Old Ruins 2", "Ashes won", "Ashes"),
        (5, ("tunnels",), "Old Ruins 2", "Blades won", "Blades"),
        (7, (), "Old Ruins 2", "Draw", "Blades"),
    ],
)
def test_the_winner_takes_or_keeps_the_stake(cycle, pool, stake, result, held_by):
    club = at_the_table(in_cycle(cycle, pool=pool), stake)
    fight(club, club.a, result)
    assert getattr(holder(club, stake), "name", None) == held_by


def test_the_last_unclaimed_territory_is_out_of_the_pool_until_its_battle_ends():
    club = at_the_table(in_cycle(gangs=3, pool=("tunnels",)))
    challenge(club, club.c, "Ashes", "Old Ruins")
    decline(club, club.a)
    fight(club, club.a, "Draw")
    with pytest.raises(Refusal, match="Stake an unclaimed territory"):
        challenge(club, club.c, "Blades", "Old Ruins 2")


def test_declining_gives_up_the_stake_but_only_for_the_first_challenge_of_a_cycle():
    club = in_cycle(gangs=3)
    challenge(club, club.a, "Cinders", "Tunnels")
    challenge(club, club.b, "Cinders", "Wastes")
    the_rest_pass(club)
    decline(club, club.c)
    decline(club, club.c)
    assert (holder(club, "Tunnels"), holder(club, "Wastes")) == (club.a, None)
    assert club.a.battles_fought == 0 and club.a.credits == 100
    with pytest.raises(Refusal, match="has declined a challenge of yours"):
        challenge(club, club.b, "Cinders", "Wastes")
    end_cycle(club)
    challenge(club, club.b, "Cinders", "Wastes")
    the_rest_pass(club)
    decline(club, club.c)
    assert holder(club, "Wastes") is club.b


def test_a_gang_challenges_again_only_with_no_battle_outstanding():
    club = at_the_table(in_cycle(gangs=3))
    with pytest.raises(Refusal, match="no battle outstanding"):
        challenge(club, club.a, "Cinders", "Wastes")
    fight(club, club.a, "Draw")
    challenge(club, club.a, "Cinders", "Wastes")
    assert club.asked(club.c) == ["AnswerChallenge"]


@pytest.mark.parametrize(
    ("dice", "scenario"),
    [
        ((1, 3), "Border Dispute"),
        ((2, 3), "Border Dispute"),
        ((3, 3), "Smash & Grab"),
        ((3, 4), "Smash & Grab"),
        ((4, 4), "The Trap"),
        ((4, 5), "The Trap"),
    ],
)
def test_the_scenario_is_2d6_and_the_challenger_attacks(dice, scenario):
    battle = at_the_table(scenario=dice).game.battles[1]
    assert (battle.scenario, battle.sides[0].name, battle.sides[0].role) == (scenario, "Ashes", Role.ATTACKER)


@pytest.mark.parametrize(
    ("dice", "more", "roll_off", "chooser"),
    [((1, 1), 2, 0, 2), ((1, 2), 1, 0, 1), ((5, 5), 2, 0, 1), ((6, 6), 1, 0, 2), ((1, 1), 0, 2, 2), ((6, 6), 0, 1, 1)],
)
def test_who_chooses_the_scenario(dice, more, roll_off, chooser):
    club = in_cycle()
    if more:
        club.hold(club.game.gangs[more], "workshop")
    else:
        club.script("scenario chooser", roll_off)
    at_the_table(club, scenario=dice)
    assert [gang.id for gang in club.game.gangs.values() if "ChooseScenario" in club.asked(gang)] == [chooser]


def two_battles_of_blades():
    club = in_cycle(gangs=3)
    challenge(club, club.a, "Blades", "Tunnels")
    challenge(club, club.c, "Blades", "Wastes")
    the_rest_pass(club)
    return club, accept(club, club.b), accept(club, club.b)


def test_a_gangs_next_battle_opens_once_it_has_finished_its_post_battle_sequence():
    club, _, second = two_battles_of_blades()
    fight(club, club.a, "Draw")
    assert second.stage is Stage.QUEUED
    finish(club, club.b)
    assert second.stage is Stage.OPEN and "TradingPost" in club.asked(club.a)


def test_a_battle_that_is_called_goes_ahead():
    club, first, second = two_battles_of_blades()
    club.do(lambda turn: call(turn, second))
    assert (first.stage, second.stage) == (Stage.QUEUED, Stage.OPEN)


def test_battles_for_different_unclaimed_territories_do_not_wait_for_each_other():
    club = in_cycle(gangs=4)
    challenge(club, club.a, "Blades", "Tunnels")
    challenge(club, club.c, "Dregs", "Wastes")
    the_rest_pass(club)
    assert [accept(club, gang).stage for gang in (club.b, club.d)] == [Stage.OPEN] * 2


def test_silence_at_a_deadline_issues_nothing_and_gives_up_nothing():
    club = in_cycle(5)
    club.campaign.pace.allowed[Stretch.CHALLENGES] = "1 day"
    challenge(club, club.a, "Blades", "Old Ruins 2")
    for _ in range(2):
        club.now += DAY
        club.play(Tick(0), CLOCK)
    [battle] = club.game.battles.values()
    assert (battle.stage, holder(club, "Old Ruins 2")) == (Stage.OPEN, club.b)


def test_an_unplayed_battle_is_carried_over_downtime_with_its_stake():
    club = at_the_table(in_cycle(3))
    move_on(club)
    assert (club.game.cycle, club.game.battles[1].stage) == (4, Stage.POSTPONED)
    end_cycle(club)
    the_rest_pass(club)
    fight(club, club.a, "Ashes won")
    assert (club.game.cycle, holder(club, "Tunnels")) == (5, club.a)


def test_a_challenge_lapses_when_an_override_moves_its_stake():
    club = in_cycle(gangs=3)
    challenge(club, club.a, "Blades", "Tunnels")
    the_rest_pass(club)
    club.do(lambda turn: setattr(club.territory("Tunnels"), "holder", 3))
    assert club.asked(club.b) == [] and club.game.phase is Phase.BATTLES
    challenge(club, club.a, "Blades", "Wastes")


def with_a_captive():
    def capture(club):
        club.a.fighters[3].captivity = Captivity(2, 1)

    return in_cycle(2, before=capture)


def test_refusing_a_rescue_frees_the_captive():
    club = with_a_captive()
    challenge(club, club.a, "Blades", "Rescue Mission")
    the_rest_pass(club)
    decline(club, club.b)
    assert club.a.fighters[3].captivity is None


@pytest.mark.parametrize(("result", "free"), [("All of them", True), ("Nobody", False)])
def test_a_rescue_frees_the_captive_or_lets_the_captor_deal_with_them(result, free):
    club = with_a_captive()
    challenge(club, club.a, "Blades", "Rescue Mission")
    the_rest_pass(club)
    club.answer(club.b, "Accept")
    assert fight(club, club.a, result).kind is BattleKind.RESCUE
    assert (club.a.fighters[3].captivity is None) == free
    assert ("ManageCaptives" in club.asked(club.b)) != free


@pytest.mark.parametrize("silent", [True, False])
def test_only_a_players_own_choice_uses_up_the_chance_of_a_rescue(silent):
    club = with_a_captive()
    if silent:
        club.default(club.a)
    the_rest_pass(club)
    assert not club.a.fighters[3].captivity.rescue_spent
    end_cycle(club)
    assert club.a.fighters[3].captivity.rescue_spent != silent


def test_a_rescue_that_is_voided_does_not_use_up_the_chance():
    club = with_a_captive()
    challenge(club, club.a, "Blades", "Tunnels")
    challenge(club, club.a, "Blades", "Rescue Mission")
    the_rest_pass(club)
    club.answer(club.b, "Accept")
    club.do(lambda turn: void(turn, turn.game.battles[1]))
    end_cycle(club)
    assert club.game.cycle == 3 and not club.a.fighters[3].captivity.rescue_spent


def test_only_a_gang_with_a_captive_is_reminded_of_a_rescue():
    club = with_a_captive()
    reminded = [gang for gang in (club.a, club.b) if "Rescue Mission" in str(club.question(gang).lines)]
    assert reminded == [club.a]
    with pytest.raises(Refusal, match="Ashes holds none of your fighters"):
        challenge(club, club.b, "Ashes", "Rescue Mission")


def holding_the_wastes(cycle):
    return in_cycle(cycle, pool=("tunnels", "sludge_sea"), before=lambda club: club.hold(club.b, "wastes"))


def test_the_holder_of_the_wastes_picks_which_unclaimed_territory_is_at_stake():
    club = holding_the_wastes(1)
    challenge(club, club.a, "Blades", "Tunnels")
    the_rest_pass(club)
    assert [each.label for each in club.question(club.b).entry.choices] == ["Sludge Sea"]
    club.script("dominion_scenarios", 4, 4)
    club.answer(club.b, "Sludge Sea")
    fight(club, club.a, "Ashes won")
    assert (holder(club, "Sludge Sea"), holder(club, "Tunnels")) == (club.a, None)
    finish(club)
    challenge(club, club.b, "Ashes", "Tunnels")
    assert club.question(club.a, ref="AnswerChallenge").entry is None


@pytest.mark.parametrize(("cycle", "stake", "offered"), [(1, "Tunnels", False), (5, "Old Ruins 2", True)])
def test_the_wastes_spring_an_ambush_only_in_defence_of_held_territory(cycle, stake, offered):
    club = at_the_table(holding_the_wastes(cycle), stake)
    labels = [each.label for each in club.question(club.b, ref="Fight").every_option()]
    assert ("Spring an Ambush" in labels) == offered


def test_an_arbitrator_can_add_to_the_pool_and_hand_a_territory_back_to_it():
    club = in_cycle(pool=())
    adding = ("Add a territory", "Leave it unclaimed")
    assert "Slums" not in [each.label for each in club.question(ARBITRATOR, *adding, ref=_TERRITORIES).entry.choices]
    club.answer(ARBITRATOR, *adding, "Tunnels", values=["", ""], ref=_TERRITORIES)
    club.answer(ARBITRATOR, "Old Ruins 2", "Make it unclaimed", values=[""], ref=_TERRITORIES)
    stakes = club.question(club.a, "Blades").entry.choices
    assert [each.label for each in stakes if not each.barred] == ["Old Ruins 2", "Tunnels"]


def test_a_challenge_that_is_accepted_after_the_cycle_is_ended_is_carried_over():
    club = in_cycle()
    the_rest_pass(club)
    challenge(club, club.a, "Blades", "Tunnels")
    end_cycle(club)
    assert club.game.cycle == 1
    assert (accept(club, club.b).stage, club.game.cycle) == (Stage.POSTPONED, 2)
