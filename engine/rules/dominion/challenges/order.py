"""The order of challenges: random in the first cycle, then the lowest gang rating first."""

from itertools import groupby

from engine.model.gang import Gang
from engine.rules.kernel.turn import Turn


def challenge_order(turn: Turn) -> list[Gang]:
    def rating(gang: Gang) -> int:
        return gang.rating if turn.game.cycle > 1 else 0

    level = (list(tied) for _, tied in groupby(sorted(turn.playing(), key=rating), key=rating))
    return [gang for tied in level for gang in turn.draw(None, tied, len(tied), "challenge order")]
