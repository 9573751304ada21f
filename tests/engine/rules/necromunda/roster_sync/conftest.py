import pytest

from engine.rules.necromunda.roster_sync.changes import open_books
from tests.club import Club
from tests.engine.rules.necromunda.roster_sync.sheets import take


@pytest.fixture
def club():
    """Gang `a` is in play, with 100 credits, and has imported ROWS before."""
    club = Club()
    club.a.sync.costed = True
    club.a.fighters[5].cost = 35
    take(club)
    club.answer(club.a, "Nothing to pay")
    club.do(lambda turn: open_books(turn, club.a))
    return club
