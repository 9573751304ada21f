import pytest

from engine.model.fighter import Item, Rank
from engine.model.questions import Tone, typed
from engine.model.refusal import Refusal
from engine.model.trade import Ware
from engine.readers.ranks import rank_of
from engine.rules.kernel.answers import Answer
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.trade.buying import BuyItem
from tests.engine.rules.necromunda.trade.shopper import at_the_post, on_sale, price_paid


def test_one_tap_leaves():
    club = at_the_post()
    assert [option.label for option in club.question(club.a).options if option.tone is Tone.MAIN] == ["Done"]
    club.answer(club.a, "Done")
    assert (club.asked(club.a), club.posted()) == ([], [])
    with pytest.raises(Refusal, match="cannot do that just now"):
        club.play(BuyItem("Lasgun"), club.a)


def test_a_purchase_cannot_be_made_twice_by_one_button():
    club = at_the_post()
    [shown] = club.game.flow.decisions
    club.play(Answer(shown, ("buy", typed("basic weapons")), (typed("lasgun"),)), club.a)
    with pytest.raises(Refusal):
        club.play(Answer(shown, ("buy", typed("basic weapons")), (typed("lasgun"),)), club.a)
    assert (club.a.credits, club.a.stash, club.asked(club.a)) == (485, [Item("Lasgun", 15, paid=15)], ["TradingPost"])


@pytest.mark.parametrize(
    ("case", "item", "price"),
    [
        ({"sought": 8}, "Boltgun", 55),
        ({"sought": 13}, "Static Rounds", 10),
        ({"sought": 9, "outlaw": True}, "Static Rounds", 10),
        ({"sought": 9, "type": "Outcasts"}, "Static Rounds", 10),
        ({"sought": 14, "event": "Trading Post Looted!"}, "Hazard Suit", 10),
        ({"event": "Celebration"}, "Wild Snake", 15),
        ({"event": "Celebration"}, "Second Best", 7),
        ({"event": "Caravan"}, "Lasgun", 8),
        ({"event": "Caravan", "sought": 8}, "Boltgun", 55),
    ],
)
def test_prices(case, item, price):
    assert price_paid(at_the_post(**case), item) == price


@pytest.mark.parametrize(
    ("case", "item", "reason"),
    [
        ({}, "Boltgun", "Seek roll first"),
        ({"sought": 7}, "Boltgun", "only 7"),
        ({"sought": 12}, "Static Rounds", "only 8"),
        ({"sought": 8, "outlaw": True}, "Static Rounds", "only 8"),
        ({"sought": 14, "event": "Trading Post Looted!"}, "Meltagun", "above 10"),
        ({"sought": 14, "event": "Trading Post Looted!", "outlaw": True}, "Xenoculum", "above 10"),
        ({"credits": 14}, "Lasgun", "has 14"),
    ],
)
def test_what_cannot_be_bought_says_why(case, item, reason):
    club = at_the_post(**case)
    with pytest.raises(Refusal, match=reason):
        price_paid(club, item)
    with pytest.raises(Refusal, match=reason):
        club.play(BuyItem(item), club.a)


def test_the_smooth_talker_takes_a_tenth_off_up_to_ten_and_is_rounded_once_with_the_caravan():
    club = at_the_post(person="Smooth Talker", event="Caravan", sought=12)
    club.script("smooth talk", 2)
    club.answer(club.a, "Smooth Talker", "Confirm")
    assert [price_paid(club, item) for item in ("Lasgun", "Boltgun", "Hazard Suit", "Meltagun")] == [7, 50, 9, 135]
    assert "talk" not in [option.key for option in club.question(club.a).options]


def test_on_a_one_the_smooth_talker_leaves():
    club = at_the_post(person="Smooth Talker")
    club.script("smooth talk", 1)
    club.answer(club.a, "Smooth Talker", "Confirm")
    assert (club.a.people, [charge.amount for charge in club.a.heat_due]) == ([], ["1"])
    assert price_paid(club, "Shotgun") == 30


def test_the_hooded_stranger_opens_the_black_market():
    club = at_the_post(person="Hooded Stranger", sought=9)
    club.answer(club.a, "Pass as Outlaw", "Confirm")
    assert price_paid(club, "Static Rounds") == 10


def test_a_tech_merchant_lowers_ratings_by_two():
    club = at_the_post(sought=6)
    enlist(club.a, "Cogs", Rank.HANGER_ON, 80, "Tech Merchant")
    assert price_paid(club, "Boltgun") == 55


@pytest.mark.parametrize(("type", "price"), [("Orlock", 15), ("Escher", 8)])
def test_a_synth_still_makes_chems_common(type, price):
    club = at_the_post("synth_still", type=type, event="Trading Post Looted!")
    assert (price_paid(club, "Chem-synth"), price_paid(club, "Lasgun")) == (price, 15)


@pytest.mark.parametrize(
    ("dice", "item", "price"),
    [
        ((1, 2), "Lasgun", None),
        ((2, 2), "Lasgun", 7),
        ((3, 3), "Sword", None),
        ((3, 4), "Armoured Undersuit", 12),
        ((3, 4), "Boltgun", None),
        ((6, 6), "Static Rounds", None),
    ],
)
def test_haggling_at_the_tech_bazaar_halves_one_item(dice, item, price):
    club = at_the_post("tech_bazaar")
    club.script("haggle", *dice)
    club.answer(club.a, "Haggle")
    if price:
        assert price_paid(club, "Haggled price", item) == price
    with pytest.raises(Refusal):
        price_paid(club, "Haggled price", item)
    with pytest.raises(Refusal):
        club.answer(club.a, "Haggle")


def test_a_savvy_trader_takes_twenty_off_one_item():
    club = at_the_post()
    club.a.fighters[2].skills = ["Savvy Trader"]
    with pytest.raises(Refusal, match="one item only"):
        club.answer(club.a, "Buy", "Savvy Trader price", "Buy by name", values=["Shotgun", "", "", "2", ""])
    assert price_paid(club, "Savvy Trader price", "Shotgun") == 10
    with pytest.raises(Refusal):
        price_paid(club, "Savvy Trader price", "Shotgun")


def test_buying_several_by_another_spelling():
    club = at_the_post(sought=8)
    club.play(BuyItem("bolter", count=3), club.a)
    assert (club.a.credits, club.a.stash) == (335, [Item("Boltgun", 55, 3, 55)])


def test_an_unlisted_item_is_remembered_and_can_be_corrected():
    club = at_the_post(sought=9)
    with pytest.raises(Refusal, match="Did you mean Lasgun"):
        club.play(BuyItem("Lasgum"), club.a)
    with pytest.raises(Refusal, match="only 9"):
        club.play(BuyItem("Gizmo", 40, "R10"), club.a)
    assert club.game.wares == {}
    club.play(BuyItem("Gizmo", 40, "rare (9)"), club.a)
    assert price_paid(club, "Gizmo") == 40
    club.play(BuyItem("gizmo", 45), club.a)
    assert price_paid(club, "Gizmo") == 45


def test_a_listed_price_stands_except_from_a_house_list():
    club = at_the_post(event="Caravan")
    with pytest.raises(Refusal, match="listed at 55"):
        club.play(BuyItem("Boltgun", 50, "Common"), club.a)
    club.play(BuyItem("Boltgun", 50, "House list"), club.a)
    assert (club.a.credits, club.a.stash, club.game.wares) == (450, [Item("Boltgun", 50, paid=50)], {})


@pytest.mark.parametrize("order", [BuyItem("Lasgun", count=0), BuyItem("Gizmo", -5, "C"), BuyItem("Gizmo", 5, "soon")])
def test_a_bad_order_costs_nothing(order):
    club = at_the_post()
    with pytest.raises(Refusal):
        club.play(order, club.a)
    assert club.a.credits == 500


def test_shopping_in_a_roster_app_keeps_wealth_and_is_checked_against_the_seek_roll():
    club = at_the_post(sought=9)
    wealth = club.a.wealth
    refused = (("90", "Meltagun", "only 9"), ("90", "Gizmo I9", "only 5"), ("90", "Gizmo", "availability"))
    for spent, items, reason in (*refused, ("501", "", "has 500")):
        with pytest.raises(Refusal, match=reason):
            club.answer(club.a, "I shopped in my roster app", values=[spent, items])
    club.answer(club.a, "I shopped in my roster app", values=["120", "bolter, Gizmo (Rare 9)"])
    assert (club.a.credits, club.a.sync.unlisted_value, club.a.wealth) == (380, 120, wealth)


def test_only_what_the_seek_found_and_the_gang_can_afford_is_shown_by_kind():
    shown = on_sale(at_the_post(sought=8, credits=45))
    assert (shown["Bolt Pistol"], shown["Mesh Armour"]) == ("Pistols", "Armour and fields")
    assert not {"Boltgun", "Needle Pistol", "Obscura"} & shown.keys()  # too dear, too rare, and Illegal
    assert on_sale(at_the_post(credits=0)) == {}


def test_a_crowded_shelf_is_split():
    club = at_the_post()
    club.game.wares = {f"gizmo{n}": Ware(f"Gizmo {n}", 5) for n in range(10, 40)}
    assert (on_sale(club)["Gizmo 34"], on_sale(club)["Gizmo 35"]) == ("Other gear 1", "Other gear 2")


def test_several_things_are_bought_and_equipped_at_once_or_not_at_all():
    club = at_the_post(credits=30)
    path = ("Buy", "Buy for a fighter", "Kid", "Armour and fields")
    with pytest.raises(Refusal, match="costs 35 credits"):
        club.answer(club.a, *path, values=[typed("Mesh Armour"), typed("Ablative Overlay")])
    club.answer(club.a, *path, values=[typed("Mesh Armour"), typed("Flak Armour")])
    kid = club.a.fighters[5]
    assert ([item.name for item in kid.gear], kid.cost, club.a.credits) == (["Mesh Armour", "Flak Armour"], 65, 5)


def test_a_bought_chrono_crystal_is_an_ordinary_item():
    club = at_the_post(sought=14, outlaw=True)
    assert (price_paid(club, "Chrono-crystal"), club.a.stash) == (500, [Item("Chrono-crystal", 500, paid=500)])


def test_throwing_knives_are_toxin_even_where_the_campaign_has_repriced_them():
    club = at_the_post("synth_still", type="Escher")
    assert price_paid(club, "Throwing Knives") == 5
    club.game.wares["throwingknives"] = Ware("Throwing Knives", 20, tags=("weapon",))
    assert price_paid(club, "Throwing Knives") == 10


@pytest.mark.parametrize(
    ("type", "cost", "warned"), [("Orlock", 44, True), ("Orlock", 45, False), ("Malstrain", 5, False)]
)
def test_hiring_by_name_warns_of_a_price_below_the_houses(type, cost, warned):
    club = at_the_post(type=type)
    club.answer(club.a, "Hire", "Hire by name", values=["Rook", "Ganger", cost])
    assert ("costs at least" in club.told(), club.a.credits) == (warned, 500 - cost)


@pytest.mark.parametrize(
    ("type", "word", "rank"),
    [
        ("Spyre Hunting Party", "Spyre Hunt Master", Rank.LEADER),
        ("Spyrers", "Orrus Spyre Hunter", Rank.CHAMPION),
        ("The Malstrain", "Malstrain Coalescence", Rank.CHAMPION),
        ("Malstrain", "Malstrain Brood Scum", Rank.GANGER),
        ("Malstrain", "Malstrain Tyramite", Rank.BEAST),
    ],
)
def test_the_ranks_of_spyrers_and_the_malstrain(type, word, rank):
    assert rank_of(word, type) is rank
