"""The sector as everyone may see it: who holds what, and the attacks that have been revealed."""

from collections.abc import Container, Iterable, Iterator

from engine.model.actions import ActionKind, Attack
from engine.model.game import Game, Phase
from engine.model.sector import Holder, Sector, Site
from engine.model.territory import SectorMap, Territory


def sector(game: Game) -> Sector:
    timeless = game.phase in (Phase.SETUP, Phase.DRAFT, Phase.ENDED)
    return Sector(
        game.name,
        game.phase.value if timeless else f"Cycle {game.cycle}",
        holders(game),
        sites_of(game.territories.values(), game.map),
        between(game.gangs, _pending_attacks(game)),
    )


def holders(game: Game) -> tuple[Holder, ...]:
    return tuple(Holder(gang.id, gang.name, gang.emblem) for gang in game.gangs.values())


def sites_of(territories: Iterable[Territory], layout: SectorMap) -> tuple[Site, ...]:
    return tuple(
        Site(territory.id, territory.name, territory.kind, territory.holder, layout.places[territory.id])
        for territory in territories
        if territory.id in layout.places
    )


def between(gangs: Container[int], attacks: Iterable[Attack]) -> tuple[Attack, ...]:
    """Each attack once, without those whose gangs have left."""
    return tuple(dict.fromkeys(attack for attack in attacks if attack.aggressor in gangs and attack.defender in gangs))


def _pending_attacks(game: Game) -> Iterator[Attack]:
    for action in game.actions:
        declared = action.declaration
        if action.battle:
            continue  # its battle says whether it is still to be fought
        if declared.kind is ActionKind.SKIRMISH:
            yield Attack(action.gang, declared.opponent)
        elif (stake := game.territories.get(declared.territory)) and stake.holder != action.gang:
            yield Attack(action.gang, stake.holder, stake.id)
    for battle in game.battles.values():
        if not battle.over:
            yield from (Attack(battle.gangs[0], defender, battle.territory) for defender in battle.gangs[1:])
