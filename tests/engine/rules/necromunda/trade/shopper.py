from engine.model.gang import Alignment, Person
from engine.model.questions import typed
from engine.rules.necromunda.trade.trading_post import TradingPost
from tests.club import Club


def at_the_post(*cards, type="Orlock", event="", person="", outlaw=False, sought=None, credits=500):
    """Gang `a`, with the Trading Post open."""
    club = Club(type=type)
    if cards:
        club.hold(club.a, *cards)
    club.game.event, club.a.credits, club.a.visit.seek_total = event, credits, sought
    club.a.people = [Person(person, 1)] if person else []
    club.a.alignment = Alignment.OUTLAW if outlaw else Alignment.LAW_ABIDING
    club.run(club.a, TradingPost())
    return club


def on_sale(club, *path):
    """The shelf of everything that Buy shows at this path, by name."""
    entry = club.question(club.a, "Buy", *path).entry
    return {ware.label: shelf.label for shelf in entry.choices for ware in shelf.more().entry.choices} if entry else {}


def price_paid(club, *path):
    """By button, or by name when it is not shown, which gives the reason."""
    *way, item = path
    before = club.a.credits
    if shelf := on_sale(club, *way).get(item):
        club.answer(club.a, "Buy", *way, shelf, values=[typed(item)])
    else:
        club.answer(club.a, "Buy", *way, "Buy by name", values=[item, "", "", "", ""])
    return before - club.a.credits


def equip(club, fighter, *items):
    club.answer(club.a, "Equip", fighter, values=map(typed, items))
