"""What the Trading Post lists in this campaign."""

from functools import cache

from engine.model.catalogues import shipped_wares
from engine.model.names import fold
from engine.model.trade import Ware
from engine.rules.kernel.scene import Scene


def ware_named(scene: Scene, name: str) -> Ware | None:
    """The campaign's own listing comes first, by whichever of its names the ware is asked for."""
    shipped, own = shipped_wares().get(fold(name)), scene.game.wares
    return own.get(fold(name)) or (shipped and own.get(fold(shipped.name), shipped))


def all_wares(scene: Scene) -> list[Ware]:
    return [ware for _, ware in sorted((_wares_by_name() | scene.game.wares).items())]


@cache
def _wares_by_name() -> dict[str, Ware]:
    """In order, and without their aliases."""
    return dict(sorted({fold(ware.name): ware for ware in shipped_wares().values()}.items()))
