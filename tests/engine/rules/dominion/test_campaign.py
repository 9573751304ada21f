"""Setting up, the phases, Downtime and the Triumphs."""

from collections import Counter

import msgspec
import pytest

from engine.model.battle import BattleKind
from engine.model.fighter import Captivity, Rank
from engine.model.game import Phase
from engine.model.gang import Alignment
from engine.model.history import CYCLE, CycleRecord
from engine.model.refusal import Refusal
from engine.model.territory import TerritoryKind
from engine.model.territory_cards import TerritoryCards
from engine.rules.dominion.phases import phase_now
from engine.rules.dominion.triumphs import gaps
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.necromunda.battle.course import begin_battle
from engine.rules.necromunda.battle.sides import new_battle
from engine.rules.necromunda.gangs.founding import found_gang
from engine.rules.necromunda.post_battle.advancement import ApplyExperience
from engine.rules.running.ending import EndCampaign, end_campaign
from engine.rules.running.settings import SettingsMenu
from engine.rules.running.standings import standings, standings_card
from engine.rules.running.starting import StartCampaign
from engine.views.rulebook.article import EVERY_CAMPAIGN
from engine.views.rulebook.articles import articles
from engine.views.rulebook.lookup import look_up
from tests.club import ARBITRATOR, text_of
from tests.cycle import fight
from tests.dominion import FOREIGN_WORDS, dominion_club, end_cycle, finish, in_cycle, ruling, the_rest_pass


def pool(club):
    return [each.card for each in club.game.territories.values() if not each.holder]


def test_each_gang_has_a_settlement_and_three_territories_a_player_lie_unclaimed():
    club = dominion_club(3)
    club.b.type = "Escher"
    club.play(StartCampaign())
    held = [(each.name, each.card, each.kind) for each in club.game.territories.values() if each.holder]
    assert held == [(f"{name} Settlement", "settlement", TerritoryKind.HQ) for name in ("Ashes", "Blades", "Cinders")]
    cards = club.scene().tables.of(TerritoryCards)
    assert len(set(pool(club))) == 9 and [cards.card(card).house for card in pool(club)[:2]] == ["Escher", "Orlock"]
    assert club.game.map.places.keys() == club.game.territories.keys()


@pytest.mark.parametrize(("gangs", "copies"), [(8, 1), (9, 2)])
def test_a_second_deck_is_shuffled_in_only_when_one_is_too_small(gangs, copies):
    club = dominion_club(gangs)
    club.play(StartCampaign())
    assert (len(pool(club)), max(Counter(pool(club)).values())) == (3 * gangs, copies)


@pytest.mark.parametrize(("cycle", "brings"), [(2, 3), (3, 0)])
def test_a_late_joiner_brings_territory_only_to_the_occupation(cycle, brings):
    club = in_cycle(cycle, pool=())
    club.do(lambda turn: found_gang(turn, "Late", "Orlock", Alignment.OUTLAW, 7))
    the_rest_pass(club)
    end_cycle(club)
    assert (club.territory("Late Settlement").holder, len(pool(club))) == (3, brings)


def phases_played(club):
    played = []
    while club.game.phase is not Phase.ENDED:
        played.append(phase_now(club.scene())[0])
        the_rest_pass(club)
        finish(club)
        last = "last cycle" in " ".join(map(str, club.question(ARBITRATOR, ref=ruling(club)).lines))
        club.answer(ARBITRATOR, "End the cycle", *(["Confirm the end"] if last else []), ref=ruling(club))
    return "".join(played)


def test_seven_cycles_and_then_the_triumphs():
    club = in_cycle()
    assert phases_played(club) == "OOODTTT"
    assert "Dominator: Ashes and Blades." in text_of(club.posted()[-1])


def test_the_lengths_are_settings_but_the_past_stands():
    club = in_cycle(2)
    for setting, length in (("Occupation", "2 cycles"), ("Downtime", "2 cycles"), ("Takeover", "1 cycle")):
        club.answer(ARBITRATOR, f"Length of {setting}", length, ref=SettingsMenu().ref)
    with pytest.raises(Refusal, match="a cycle that has begun"):
        club.answer(ARBITRATOR, "Length of Occupation", "1 cycle", ref=SettingsMenu().ref)
    assert phases_played(club) == "ODDT"
    assert [budget.credits for budget in club.a.budgets] == [250]


@pytest.mark.parametrize(("cost", "ransom"), [(100, 50), (105, 55), (110, 55)])
def test_downtime_ends_recovery_and_sends_captives_home_for_half_their_cost(cost, ransom):
    def before(club):
        club.a.fighters[3].captivity, club.a.fighters[3].cost = Captivity(2, 3), cost
        club.a.fighters[4].recovery_until = 9

    club = in_cycle(4, before=before)
    assert (len(club.a.fit_fighters), club.a.credits, club.b.credits) == (5, 100, 100 + ransom)


@pytest.mark.parametrize(("cycle", "advances", "offered"), [(4, 3, True), (4, 2, False), (3, 3, False), (5, 3, False)])
def test_a_juve_with_three_advances_is_promoted_only_in_downtime(cycle, advances, offered):
    club = in_cycle(cycle, before=lambda club: club.a.fighters[5].advances.extend(["WS"] * advances))
    if cycle != 4:
        club.run(club.a, ApplyExperience())
    assert ("SpendExperience" in club.asked(club.a)) == offered
    if offered:
        club.answer(club.a, "Kid", "Promote to Specialist")
        assert club.a.fighters[5].rank is Rank.SPECIALIST


def test_250_credits_hire_fighters_and_are_topped_up_from_the_stash():
    club = in_cycle(4)
    club.answer(club.a, "Hire", "Hire by name", values=["Rook", "Ganger", 200])
    assert club.a.credits == 100
    with pytest.raises(Refusal, match="costs"):
        club.answer(club.a, "Hire", "Hire by name", values=["Pawn", "Ganger", 151], ref="TradingPost")
    club.answer(club.a, "Hire", "Hire by name", values=["Pawn", "Ganger", 80], ref="TradingPost")
    assert (club.a.credits, club.a.budgets) == (70, [])


def test_what_is_left_is_lost_by_leaving_but_not_by_silence():
    club = in_cycle(4)
    assert "250" in str(club.question(club.a, "Done").lines)
    club.answer(club.a, "Done", "Confirm")
    club.default(club.b)
    assert (club.a.credits, club.a.budgets, [budget.credits for budget in club.b.budgets]) == (100, [], [250])


@pytest.mark.parametrize("scenario", ["The Trap", "Border Dispute"])
def test_a_side_battle_counts_for_xp_and_injuries_alone(scenario):
    club = in_cycle(4)
    finish(club)

    def stage(turn):
        battle = new_battle(turn, BattleKind.EXTRA, [club.a, club.b])
        battle.scenario = scenario
        begin_battle(turn, battle)

    club.do(stage)
    club.script("injuries", 4, 4)
    fight(club, club.a, "Ashes won", {2: [3]})
    finish(club)
    assert (club.a.credits, club.b.credits, club.a.earned_reputation) == (100, 100, 1)
    assert (club.a.fighters[4].xp, club.b.fighters[3].injuries) == (1, ["Eye Injury"])


def test_each_triumph_goes_to_the_most_and_a_tie_shares_it():
    club = in_cycle(7, 3)
    honours = ruleset_of(club.game).honours
    assert honours(club.scene())["Slaughterer"] == []
    club.hold(club.a, "tunnels")
    club.b.enemies_taken_out, club.c.enemies_taken_out = 3, 2
    club.c.credits += 1
    club.a.battles_fought = club.c.battles_fought = 4
    club.b.earned_reputation += 5
    expected = {"Dominator": [1], "Slaughterer": [2], "Creditor": [3], "Warmonger": [1, 3], "Powerbroker": [2]}
    assert honours(club.scene()) == expected


def test_nobody_leads_while_every_gang_is_level_but_they_share_the_triumph_at_the_end():
    club = in_cycle(1, 3)
    club.c.credits += 1
    assert [each.titles for each in standings(club.scene()).values()] == [[], [], ["Creditor"]]
    assert gaps(club.scene(), club.a)[0].text == "2 territories, level with every gang."
    outcome = club.do(end_campaign)
    final = [["Dominator", "Powerbroker"], ["Dominator", "Powerbroker"], ["Dominator", "Creditor", "Powerbroker"]]
    assert [each.titles for each in standings(club.scene()).values()] == final
    record = msgspec.json.decode(next(each.body for each in outcome.records if each.kind == CYCLE), type=CycleRecord)
    assert [each.titles for each in record.standings.values()] == final


def test_gangs_that_are_level_share_a_place():
    club = in_cycle(1, 3)
    assert [each.heading[0] for each in standings_card(club.scene(), "").sections] == ["1", "1", "1"]
    club.c.credits += 1
    assert [each.heading[0] for each in standings_card(club.scene(), "").sections] == ["1", "2", "2"]


def test_the_standings_before_the_end_is_confirmed_are_the_final_ones():
    club = in_cycle(1, 3)
    club.c.credits += 1
    shown = club.question(ARBITRATOR, ref=EndCampaign().ref).card()
    club.do(end_campaign)
    assert shown.sections == club.posted()[-1].sections


def test_no_rule_that_can_be_looked_up_speaks_of_the_other_campaign():
    scene = in_cycle().scene()
    names = {each.name for each in articles(scene) if each.campaign in (EVERY_CAMPAIGN, "Dominion")}
    assert {"Challenges", "Triumphs", "Dominion scenarios"} <= names
    said = [text_of(look_up(scene, name).card) for name in ("", *sorted(names))]
    assert not [text for text in said if FOREIGN_WORDS.search(text)]
    assert "miss the gang's next battle" in text_of(look_up(scene, "Eye Injury").card)
