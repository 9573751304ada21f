"""The clock, for rule tests."""

from engine.model.campaign import CLOCK
from engine.model.story import Audience
from engine.rules.running.pace.tick import Tick
from tests.club import ARBITRATOR


def wait(club, seconds):
    """Let time pass, with the clock running whenever the campaign asked for it."""
    until = club.now + seconds
    while 0 < club.campaign.wake_at <= until:
        club.now = max(club.now, club.campaign.wake_at)
        club.play(Tick(), CLOCK)
        assert not 0 < club.campaign.wake_at <= club.now
    club.now = until


def set_deadline(club, stretch, text):
    return club.answer(ARBITRATOR, stretch, values=[text], ref="Deadlines-")


def letters(club, gang):
    """The private cards sent so far to a gang or, with none, to the Arbitrators."""
    posts = (post for post in club.history.announcements if post.audience is not Audience.CHANNEL)
    return [post.card for post in posts if post.gang == (gang.id if gang else 0)]
