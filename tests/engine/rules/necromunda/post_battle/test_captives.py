import pytest

from engine.model.fighter import Captivity, Item
from engine.model.gang import Alignment, Person
from engine.model.refusal import Refusal
from engine.rules.necromunda.post_battle.captives import ManageCaptives
from engine.rules.necromunda.trade.trading_post import TradingPost
from tests.club import Club
from tests.cycle import begin_cycle, club_with_land, declare_all, finish_cycle


def holding_gunner(captor="Orlock", owner="Orlock", outlaw=False, event="", rescue_spent=True):
    club = Club()
    club.a.type, club.b.type, club.game.event = captor, owner, event
    club.a.alignment = Alignment.OUTLAW if outlaw else Alignment.LAW_ABIDING
    gunner = club.b.fighters[3]
    gunner.cost, gunner.captivity = 105, Captivity(1, 1, rescue_spent)
    gunner.gear = [Item("Lasgun", 15), Item("Mesh Armour", 15)]
    club.run(club.a, ManageCaptives())
    return club


def test_nothing_is_asked_before_the_owner_has_had_its_chance():
    club = holding_gunner(rescue_spent=False)
    assert club.asked(club.a) == []


def test_the_default_keeps_them():
    club = holding_gunner()
    club.default(club.a)
    assert club.b.fighters[3].captivity.captor == 1
    assert club.asked(club.a) == []


@pytest.mark.parametrize(
    ("case", "price"),
    [
        ({}, 55),
        ({"event": "Slaver Guild Visit"}, 83),
        ({"event": "Slaver Guild Visit", "outlaw": True}, 83),
        ({"captor": "Venators"}, 105),
        ({"owner": "Genestealer Cult"}, 105),
        ({"owner": "Slave Ogryns"}, 95),
    ],
)
def test_sale_prices(case, price):
    club = holding_gunner(**case)
    club.script("captive bonus", 4)
    club.answer(club.a, "Gunner", "Sell", "Confirm")
    assert (club.a.credits, club.a.stash, club.asked(club.a), club.posted()) == (100 + price, [], [], [])
    assert club.b.headlines == ["Gunner is sold to the Guilders by Ashes."]
    assert 3 not in club.b.fighters


@pytest.mark.parametrize("case", [{"outlaw": True}, {"captor": "Genestealer Cult"}])
def test_outlaws_and_cults_cannot_sell_unless_the_campaign_allows_it(case):
    club = holding_gunner(**case)
    with pytest.raises(Refusal, match="Guilders"):
        club.answer(club.a, "Gunner", "Sell", "Confirm")
    club.game.settings.anyone_sells_captives = True
    club.answer(club.a, "Gunner", "Sell", "Confirm")
    assert club.a.credits == 155


def test_the_hooded_stranger_lets_an_outlaw_sell():
    club = holding_gunner(outlaw=True)
    club.a.people.append(Person("Hooded Stranger", 1))
    club.answer(club.a, "Pass as Law-Abiding", "Confirm")
    club.answer(club.a, "Gunner", "Sell", "Confirm")
    assert (club.a.credits, club.a.alignment) == (155, Alignment.OUTLAW)


def test_a_bounty_is_the_full_cost_of_an_outlaw_whatever_the_slavers_pay():
    club = holding_gunner(event="Slaver Guild Visit")
    with pytest.raises(Refusal):
        club.answer(club.a, "Gunner", "Claim the bounty", "Confirm")
    club.b.alignment = Alignment.OUTLAW
    club.answer(club.a, "Gunner", "Claim the bounty", "Confirm")
    assert club.a.credits == 205


def test_disposing_takes_all_the_gear():
    club = holding_gunner()
    club.answer(club.a, "Gunner", "Dispose", "Confirm")
    assert [item.name for item in club.a.stash] == ["Lasgun", "Mesh Armour"]
    assert (3 in club.b.fighters, club.b.stash) == (False, [])


def test_release():
    club = holding_gunner()
    club.answer(club.a, "Gunner", "Release", "Confirm")
    assert club.b.fighters[3].captivity is None


def test_one_put_to_work_stays_with_the_mine():
    club = holding_gunner()
    mine = club.hold(club.a, "mine_workings")
    club.answer(club.a, "Gunner", "Put to work", "Confirm")
    assert (club.b.fighters[3].captivity.mine, club.asked(club.a)) == (mine.id, [])


FATES = ["Sell", "Claim the bounty", "Dispose", "Release"]


def holding_the_leader():
    """Gang b, Outlaws, has left its Leader with gang a and is at the Trading Post. Any heir would pass a Cool test."""
    club = club_with_land()
    club.b.alignment = Alignment.OUTLAW
    club.b.leader.captivity = Captivity(1, 1)
    for fighter in club.b.fighters.values():
        fighter.profile["Cl"] = 2
    begin_cycle(club)
    declare_all(club, ("Develop", "Fortify"), ("Develop", "Fortify"))
    for gang in (club.a, club.b):
        club.answer(gang, "Clock In", ref="ChooseDowntime")
    club.answer(club.b, "Leave them", "Confirm")
    return club


@pytest.mark.parametrize("fate", FATES)
def test_a_captive_leaders_fate_gives_their_gang_no_cool_test_by_being_chosen_first(fate):
    club = holding_the_leader()
    club.answer(club.a, "Boss", fate, "Confirm")
    [roll] = club.answer(club.b, "Seek", club.question(club.b, "Seek").options[0].label).rolls
    assert len(roll.faces) == 2


@pytest.mark.parametrize("fate", FATES)
def test_a_fate_lands_once_every_wrap_up_is_done_and_before_the_titles(fate):
    club = holding_the_leader()
    club.answer(club.a, "Boss", fate, "Confirm")
    club.answer(club.a, "Done")
    assert club.b.leader.unfit == "captive"
    finish_cycle(club)
    assert (club.b.leader.id, club.b.leader.unfit) == (1 if fate == "Release" else 2, "")
    told = [f"{line.lead} {line.text}" for line in club.history.lines]
    [landed] = [place for place, text in enumerate(told) if text.startswith("Boss is") and "by Ashes" in text]
    assert any(text.startswith("Hive Boss:") for text in told[landed:])


def test_the_captor_is_paid_at_once_and_cannot_sell_them_twice():
    club = holding_gunner()
    club.run(club.b, TradingPost())
    club.answer(club.a, "Gunner", "Sell", "Confirm")
    assert (club.a.credits, club.asked(club.a), 3 in club.b.fighters) == (155, [], True)
