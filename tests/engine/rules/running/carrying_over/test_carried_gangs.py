from random import Random

import msgspec
import pytest

from engine.model.copying import copied
from engine.model.fighter import Captivity, Item, Rank
from engine.model.game import Phase
from engine.model.gang import HeatCharge, Note, Person
from engine.model.refusal import Refusal
from engine.readers.roster import Roster, RosterFighter
from engine.rules.necromunda.gangs.fighters import enlist, remove_fighter
from engine.rules.necromunda.roster_sync.changes import checklist
from engine.rules.necromunda.roster_sync.importing import ImportRoster
from engine.rules.running.carrying_over.opening import CarryOver, arrivals
from engine.rules.running.starting import StartCampaign
from tests.club import ARBITRATOR, ROSTER, Club, text_of
from tests.cycle import advance


def carried(old, budget=None, guild=10):
    """A gang of `Club` is worth 670: fighters of 200, 150, 100, 80 and 40, and 100 credits."""
    new = Club(0, cycle=0, phase=Phase.SETUP)
    new.play(CarryOver("Last year", (), arrivals(old.scene(), guild, {}), budget))
    return new


def names(gang):
    return [fighter.name for fighter in gang.fighters.values()]


def test_a_gang_keeps_its_player_fighters_stash_credits_and_earned_reputation():
    old = Club()
    old.a.stash, old.a.earned_reputation = [Item("Lasgun", 15, 2)], 7
    old.a.fighters[2].xp, old.a.fighters[2].injuries = 9, ["Eye Injury"]
    before = copied(old.campaign)
    new = carried(old)
    assert (new.a.fighters, new.a.stash, new.a.credits, new.reputation(new.a)) == (old.a.fighters, old.a.stash, 100, 7)
    assert new.campaign.seats == {1: 1, 2: 2}
    new.a.stash[0].count = new.a.fighters[2].xp = 1
    assert old.campaign == before


def test_players_are_not_seated_in_another_server():
    assert carried(Club(), guild=11).campaign.seats == {}


def test_nothing_that_belongs_to_the_old_campaign_comes_along():
    plain, old = Club(), Club()
    old.hold(old.a, "old_ruins")
    gang = old.a
    gang.heat, gang.heat_due, gang.titles = 9, [HeatCharge("Overtime", "1")], ["Warmonger"]
    gang.people, gang.notes, gang.fought_against = [Person("Pit Boss", 1)], [Note("Owes Blades", 1)], [2]
    gang.secrets.tactics, gang.secrets.wishes, gang.battles_fought, gang.away_until = ["Ambush"], [1], 4, 99
    gang.fighters[3].recovery_until, gang.fighters[4].critical = 5, True
    for club, captor in ((plain, 1), (old, 2)):
        club.a.fighters[2].captivity = Captivity(captor, captor, mine=captor)
        club.do(
            lambda turn, captor=captor: remove_fighter(
                turn, turn.game.gangs[1], turn.game.gangs[1].fighters[5], f"is sold by gang {captor}"
            )
        )
    new, expected = carried(old), carried(plain)
    new.a.memory.mark = expected.a.memory.mark = None  # what its player's app last showed
    assert msgspec.to_builtins(new.game) == msgspec.to_builtins(expected.game)
    assert names(new.a) == [fighter.name for fighter in new.a.fit_fighters] == ["Boss", "Champ", "Gunner", "Grunt"]


def test_a_leader_who_was_sold_stays_gone_and_is_succeeded():
    old = Club()
    old.a.leader.captivity = Captivity(2, 1, fate="is sold to the Guilders")
    new = carried(old)
    assert (names(new.a)[0], new.a.leader.name) == ("Champ", "Champ")


def test_last_seasons_roster_neither_raises_the_dead_nor_takes_back_an_advance():
    old, roster = Club(), Roster([RosterFighter(*fighter, xp=0) for fighter in ROSTER])
    old.play(ImportRoster(roster), old.a)
    old.do(lambda turn: remove_fighter(turn, old.a, old.a.fighters[5], "is killed"))
    old.a.leader.cost, old.a.leader.xp = 230, 4
    new = carried(old)
    assert new.play(ImportRoster(roster), new.a).reply.title == "Nothing to change"
    assert (len(new.a.fighters), new.a.leader.cost, new.a.leader.xp, new.a.credits) == (4, 230, 4, 100)


def test_the_player_chooses_what_goes_and_nothing_goes_until_they_confirm():
    old = Club()
    old.a.stash = [Item("Lasgun", 15, 2)]
    new = carried(old, 450)
    new.answer(new.a, "Mark fighters", values=[3])
    with pytest.raises(Refusal, match="still 50 credits over"):
        new.answer(new.a, "Confirm my choice")
    new.answer(new.a, "Mark fighters", values=[3, 5])
    new.answer(new.a, "Mark items", values=["=Lasgun × 2"])
    assert new.a.wealth == 700
    new.answer(new.a, "Confirm my choice")
    assert (names(new.a), new.a.stash, new.a.credits, new.a.wealth) == (["Boss", "Champ", "Grunt"], [], 20, 450)


@pytest.mark.parametrize(
    ("budget", "fighters", "lasguns", "credits"),
    [(700, 5, 2, 100), (620, 5, 2, 20), (590, 5, 1, 5), (570, 5, 0, 0), (569, 4, 2, 9), (250, 2, 0, 10)],
)
def test_by_default_credits_go_first_then_the_stash_and_fighters_last(budget, fighters, lasguns, credits):
    old = Club()
    old.a.stash = [Item("Lasgun", 15, 2)]
    new = carried(old, budget)
    advance(new) if budget < 700 else None
    assert (len(new.a.fighters), sum(item.count for item in new.a.stash), new.a.credits) == (fighters, lasguns, credits)


def test_the_default_meets_any_budget_and_drops_nothing_that_would_fit():
    chance = Random(1)
    for _ in range(60):
        old, budget = Club(1), chance.randrange(250, 700)
        old.a.stash = [Item(f"Thing {n}", chance.randrange(90), chance.randint(1, 4)) for n in range(3)]
        old.a.sync.unlisted_value, old.a.sync.debt = chance.choice([0, 200]), chance.choice([0, 30])
        old.a.fighters[2].gear = [Item("Phyrr Cat", 120)]
        enlist(old.a, "Tiddles", Rank.BEAST, 120, "Phyrr Cat")
        new = carried(old, budget)
        new.default(new.a)
        assert new.a.wealth == budget and new.a.leader.name == "Boss"
        assert ("Champ" in names(new.a)) == ("Tiddles" in names(new.a))
        dropped = [item.value for item in old.a.stash if item not in new.a.stash]
        dropped += (each.cost for each in old.a.fighters.values() if each.id in {3, 4, 5} - new.a.fighters.keys())
        assert all(value > new.a.credits for value in dropped)


def test_a_leader_who_alone_is_over_the_budget_stays():
    old = Club()
    old.a.leader.cost = 400
    new = carried(old, 300)
    new.answer(new.a, "Confirm the suggestion")
    assert (names(new.a), new.a.credits, new.asked(new.a)) == (["Boss"], 0, [])


def test_the_start_waits_for_the_cuts_which_then_reach_the_checklist():
    new = carried(Club(), 530)
    with pytest.raises(Refusal, match="Ashes and Blades"):
        new.play(StartCampaign(deal_at_random=True))
    advance(new)
    new.play(StartCampaign(deal_at_random=True))
    assert new.game.cycle == 1
    assert "Kid stays behind" in text_of(checklist(new.scene(ARBITRATOR), new.a))
