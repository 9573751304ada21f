"""The five Triumphs, and the running tally of who leads each. A tie shares one."""

from collections.abc import Callable
from typing import NamedTuple

from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.names import counted, listed
from engine.model.story import Line
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.holdings import held_by, reputation_of


class Triumph(NamedTuple):
    name: str
    figure: Callable[[Scene, Gang], int]
    one: str
    many: str

    def leaders(self, scene: Scene) -> tuple[list[Gang], int]:
        """The gangs with the most, and how much that is. Nobody leads with nothing."""
        figures = [(gang, self.figure(scene, gang)) for gang in scene.playing()]
        most = max((figure for _, figure in figures), default=0)
        return [gang for gang, figure in figures if figure == most > 0], most

    def holders(self, scene: Scene) -> list[Gang]:
        """While every gang is level, none has the lead. If that lasts to the end, they all share the Triumph."""
        gangs, _ = self.leaders(scene)
        level = len(gangs) == len(scene.playing()) > 1
        return [] if level and scene.game.phase is not Phase.ENDED else gangs


TRIUMPHS = (
    Triumph("Dominator", lambda scene, gang: len(held_by(scene, gang)), "territory", "territories"),
    Triumph("Slaughterer", lambda _, gang: gang.enemies_taken_out, "enemy taken out", "enemies taken out"),
    Triumph("Creditor", lambda _, gang: gang.wealth, "credit of wealth", "credits of wealth"),
    Triumph("Warmonger", lambda _, gang: gang.battles_fought, "battle", "battles"),
    Triumph("Powerbroker", reputation_of, "reputation", "reputation"),
)


def _names(scene: Scene, gangs: list[Gang]) -> str:
    return "every gang" if len(gangs) == len(scene.playing()) > 2 else listed(gang.name for gang in gangs)


def tally(scene: Scene) -> list[Line]:
    lines = []
    for triumph in TRIUMPHS:
        gangs, most = triumph.leaders(scene)
        said = f"{_names(scene, gangs)}, with {counted(most, triumph.one, triumph.many)}." if gangs else "nobody."
        lines.append(Line(said, lead=f"{triumph.name}:"))
    return lines


def gaps(scene: Scene, gang: Gang) -> list[Line]:
    """How one gang stands for each."""
    lines = []
    for triumph in TRIUMPHS:
        own, (_, most) = triumph.figure(scene, gang), triumph.leaders(scene)
        lead = ", in the lead" if triumph.holders(scene) else ", level with every gang"
        place = f", {most - own:,} behind" if own < most else lead if own else ""
        lines.append(Line(f"{counted(own, triumph.one, triumph.many)}{place}.", lead=f"{triumph.name}:"))
    return lines


def verdict(scene: Scene) -> str:
    """There is no single winner."""
    held = ((triumph.name, triumph.leaders(scene)[0]) for triumph in TRIUMPHS)
    return " ".join(f"{name}: {_names(scene, gangs)}." for name, gangs in held if gangs) or "No gang has a Triumph."
