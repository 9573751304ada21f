import pytest

from engine.model.copying import copied
from engine.model.fighter import Item, Rank
from engine.model.limits import MAX_FIGHTERS
from engine.model.refusal import Refusal
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.roster_sync.baselines import change_cost
from engine.rules.necromunda.trade.trading_post import TradingPost
from tests.club import ARBITRATOR, Club
from tests.engine.rules.necromunda.roster_sync.sheets import sheet

MENU = "FighterOverride-"


def kill(club, name):
    club.answer(ARBITRATOR, "Ashes", name, "Kill", values=[""], ref=MENU)


def bring_back(club, name):
    form = club.question(ARBITRATOR, "Ashes", name, ref=MENU).entry
    club.answer(ARBITRATOR, "Ashes", name, values=[field.initial for field in form.fields], ref=MENU)


def test_a_killed_leader_comes_back_as_they_were_with_the_gear_that_was_salvaged():
    club = Club()
    boss = club.a.leader
    boss.xp, boss.skills, boss.injuries, boss.advances = 7, ["Dodge"], ["Hobbled"], ["+1 WS"]
    boss.gear = [Item("Boltgun", 55), Item("Mesh Armour", 15)]
    before = copied(club.a)
    kill(club, "Boss")
    assert club.a.leader.name == "Champ" and club.a.stash == [Item("Boltgun", 55)]
    bring_back(club, "Boss")
    assert (list(club.a.fighters.items()), club.a.stash) == (list(before.fighters.items()), [])


def test_one_who_died_of_a_critical_injury_does_not_come_back_to_die_again():
    club = Club()
    club.a.fighters[5].critical = True
    kill(club, "Kid")
    bring_back(club, "Kid")
    assert not club.a.fighters[5].unfit


def test_one_whose_card_was_not_kept_comes_back_with_the_typed_figures():
    club = Club()
    kill(club, "Kid")
    club.a.memory.departed[0].fighter = None
    club.answer(ARBITRATOR, "Ashes", "Kid", values=["Kid", "Juve", 45, 2, ""], ref=MENU)
    kid = club.a.fighters[5]
    assert (kid.rank, kid.cost, kid.xp) == (Rank.JUVE, 45, 2)


def test_a_full_roster_has_no_room_for_a_revival():
    club = Club()
    kill(club, "Kid")
    while len(club.a.fighters) < MAX_FIGHTERS:
        enlist(club.a, "Extra", Rank.GANGER, 10)
    with pytest.raises(Refusal, match="100 fighters at most, so Ashes has no room for Kid"):
        bring_back(club, "Kid")


def test_a_roster_that_lists_a_revived_fighter_as_before_changes_nothing():
    club = Club()
    club.a.sync.costed = True
    club.play(sheet(Kid="Juve,40,0"), club.a)
    club.do(lambda turn: change_cost(turn.game.gangs[1], turn.game.gangs[1].fighters[5], 20))
    kill(club, "Kid")
    club.play(sheet(Kid=""), club.a)
    bring_back(club, "Kid")
    before = copied(club.a)
    reply = club.play(sheet(Kid="Juve,40,0"), club.a).reply
    assert (reply and reply.title, club.a.fighters, club.a.credits) == ("Nothing to change", before.fighters, 100)


def with_a_cat():
    club = Club()
    enlist(club.a, "Tibbles", Rank.BEAST, 0, "Phyrr Cat")
    club.a.fighters[2].gear = [Item("Phyrr Cat", 120)]
    return club


def test_a_revived_beast_is_back_in_its_owners_gear_and_cost():
    club = with_a_cat()
    before = copied(club.a)
    kill(club, "Tibbles")
    assert club.a.fighters[2].cost == 150 - 120
    bring_back(club, "Tibbles")
    assert club.a.fighters == before.fighters


def test_a_beast_that_was_adopted_meanwhile_is_not_its_revived_owners_too():
    club = with_a_cat()
    kill(club, "Champ")
    club.run(club.a, TradingPost())
    club.answer(club.a, "Equip", "Boss", "Take a beast", "Tibbles")
    bring_back(club, "Champ")
    assert ([item.name for item in club.a.leader.gear], club.a.fighters[2].gear) == (["Phyrr Cat"], [])
    assert club.a.fighters[2].cost == 150 - 120
