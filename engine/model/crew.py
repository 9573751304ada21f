"""Who takes the field for one gang in one battle."""

from engine.model.story import Line
from engine.model.strict import Strict


class Places(Strict, omit_defaults=True):
    """The size of a crew, once its dice are rolled. Everyone may know it."""

    chosen: int = 0
    dealt: int = 0
    hangers_on: list[int] = []  # caught up in a battle on home turf; their places are already taken off
    lines: list[Line] = []
    short_of: dict[str, int] = {}  # how far the lowest die for "chosen" or "dealt" fell short of its best face


class Crew(Strict, omit_defaults=True):
    fighters: list[int] = []  # all who start, in the order in which they were chosen or dealt
    dealt: list[int] = []  # those of them who came at random
    set_aside: list[int] = []  # psykers, who do not come as reinforcements either
    stated_value: int = 0  # typed in by a gang that has no roster
