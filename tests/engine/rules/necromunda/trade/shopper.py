from engine.model.gang import Alignment, Person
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


def price_paid(club, *path):
    before = club.a.credits
    club.answer(club.a, "Buy", *path)
    return before - club.a.credits
