"""How people are reached. It belongs to them, so an undo leaves it alone."""

from engine.model.strict import Strict


class Poke(Strict, omit_defaults=True):
    """The last time that a person used /nudge on someone."""

    at: int
    wait: str  # what they were holding up
    count: int = 1  # for that wait


class Reach(Strict, omit_defaults=True):
    by_mention: list[int] = []  # users who would rather be mentioned in the channel than get DMs
    pokes: dict[int, Poke] = {}  # by gang; 0 for the Arbitrators
    reported: list[int] = []  # gangs whose reminders have run out, as the Arbitrators have been told
