import msgspec
import pytest

from engine.model.campaign import Campaign
from engine.model.effects import GearBudget, Subject
from engine.model.fighter import Item
from engine.model.gang import Note
from engine.model.refusal import Refusal
from engine.model.trade import Budget
from engine.rules.necromunda.tables.effects import ApplyEffects
from engine.rules.necromunda.trade.buying import BuyItem
from engine.store.formats import upgrade
from tests.club import Club
from tests.engine.rules.necromunda.roster_sync.sheets import take
from tests.engine.rules.necromunda.trade.shopper import at_the_post, on_sale, price_paid


def holding(*budgets, **case):
    club = at_the_post(**case)
    club.a.budgets = list(budgets)
    return club


def left(club):
    return {budget.why: budget.credits for budget in club.a.budgets}


def test_a_table_gives_a_budget_that_is_no_wealth():
    club = Club()
    club.script("gift", 6, 6)
    club.run(club.a, ApplyEffects((GearBudget("2D6x10", "house list", "melee", 2),), Subject("Gift", fighter=3)))
    assert (club.a.budgets, club.a.wealth) == ([Budget("Gift", 120, "house list", "melee", 3, 2)], club.b.wealth)


@pytest.mark.parametrize(
    ("terms", "item", "paid"),
    [
        ({}, "Boltgun", 15),
        ({"goods": "common"}, "Lasgun", 0),
        ({"goods": "common"}, "Boltgun", 55),
        ({"goods": "house list"}, "Autogun", 0),
        ({"goods": "house list"}, "Lasgun", 15),  # no Orlock list has one
        ({"tagged": "melee"}, "Axe", 0),
        ({"tagged": "melee"}, "Autogun", 15),
        ({"fighter": 3}, "Axe", 10),
        ({"until": 2}, "Axe", 0),
        ({"until": 1}, "Axe", 10),
    ],
)
def test_a_budget_pays_first_for_what_it_may(terms, item, paid):
    by_button, by_name = (holding(Budget("Gift", 40, **terms), sought=8) for _ in range(2))
    by_button.game.cycle = by_name.game.cycle = 2
    by_name.play(BuyItem(item), by_name.a)
    assert (price_paid(by_button, item), 500 - by_name.a.credits) == (paid, paid)


def test_a_penniless_gang_is_shown_what_its_budget_buys():
    shown = on_sale(holding(Budget("Gift", 10, tagged="melee"), credits=0))
    assert shown.keys() == {"Axe", "Maul"}


def test_a_fighters_own_budget_goes_first_and_then_the_first_to_lapse():
    club = holding(Budget("Kept", 50), Budget("Brief", 20, until=1), Budget("Own", 5, fighter=5))
    club.play(BuyItem("Shotgun", fighter="kid"), club.a)
    assert (left(club), club.a.credits, club.a.fighters[5].cost) == ({"Kept": 45}, 500, 70)


def test_house_gear_that_is_not_listed_is_taken_on_the_players_word():
    club = holding(Budget("Gift", 120, "house list", "melee"))
    club.play(BuyItem("Arc Hammer", 70, "House list"), club.a)
    assert (left(club), club.a.credits) == ({"Gift": 50}, 500)


def test_shopping_in_an_app_says_how_much_was_free():
    club = holding(Budget("Gift", 40))
    with pytest.raises(Refusal, match="no more than"):
        club.answer(club.a, "I shopped in my roster app", values=["60", "", "41"])
    club.answer(club.a, "I shopped in my roster app", values=["60", "", "40"])
    assert (left(club), club.a.credits, club.a.sync.unlisted_value) == ({}, 480, 60)


def imported_with(budget):
    club = Club(cycle=2)
    club.a.sync.costed = True
    take(club, Gunner="Ganger,100,,,Stub Gun")
    club.a.budgets = [budget]
    return club


def test_an_import_is_billed_only_for_what_neither_the_stash_nor_a_budget_covers():
    club = imported_with(Budget("Gift", 100, "common", fighter=3))
    club.a.stash = [Item("Axe", 10)]
    take(club, Gunner='Ganger,180,,,"Stub Gun, Axe, Autogun, Boltgun"', Grunt="Ganger,90,,,Flak Armour")
    assert (left(club), club.a.sync.owed, club.a.stash) == ({"Gift": 85}, 55 + 10, [])


def test_the_bill_asks_about_a_rise_that_names_no_gear():
    club = imported_with(Budget("Gift", 100, "house list"))
    take(club, Gunner="Ganger,170,,,Stub Gun")
    club.answer(club.a, "It was free gear", "Gift", values=[70])
    assert (left(club), club.a.sync.owed, club.a.credits) == ({"Gift": 30}, 0, 100)


@pytest.mark.parametrize(
    ("note", "budget"),
    [
        ("For the Cause: take up to 30 credits' worth of Common goods, free.", Budget("For the Cause", 30, "common")),
        ("Old Pro: Grunt comes with up to 100 credits' worth of gear, free.", Budget("Old Pro", 100, fighter=4)),
        (
            "Kit: take up to 120 credits' worth of equipment from your House list, free. What you do not…",
            Budget("Kit", 120, "house list"),
        ),
        (
            "Barrel: take up to 70 credits' worth of Melee weapons from your Leader's list, free. What you do not…",
            Budget("Barrel", 70, "house list", "melee"),
        ),
        (
            "Test: share up to 50 credits' worth of Stimms among up to 3 fighters, free. What you do not…",
            Budget("Test", 50, "house list", "stimm"),
        ),
        ("Old Pro: Somebody comes with up to 100 credits' worth of gear, free.", None),
        ("Dark Omens: you can re-roll your next ritual.", None),
    ],
)
def test_an_older_campaigns_note_of_free_gear_becomes_a_budget(note, budget):
    club = Club()
    club.a.notes = [Note(note, 1)]
    stored = msgspec.msgpack.decode(msgspec.msgpack.encode(club.campaign))
    gang = msgspec.convert(upgrade(stored, 2), Campaign).game.gangs[1]
    assert (gang.budgets, len(gang.notes)) == (([budget], 0) if budget else ([], 1))
