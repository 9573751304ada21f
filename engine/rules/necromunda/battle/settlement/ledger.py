"""Recording how a battle finds each gang and what it does to it, so that it can be corrected later."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import inf

from msgspec import msgpack, structs

from engine.model.battle import Applied, Battle, FighterChange
from engine.model.copying import copied
from engine.model.game import Game
from engine.model.gang import Gang
from engine.model.invented_tables import tables_with
from engine.model.memory import Memory
from engine.model.settlement import Circumstances, Footing
from engine.model.story import Kind
from engine.model.tables import Table
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.house_rules import as_it_was, bearing_on
from engine.rules.necromunda.battle.settlement.accounts import gang_accounts, moved
from engine.rules.necromunda.battle.sides import event_name, gang_sides
from engine.rules.necromunda.gangs.fighters import has_died
from engine.rules.necromunda.gangs.holdings import held_by
from engine.rules.necromunda.gangs.influences import own_influences
from engine.rules.necromunda.tables.injury_reroll import INJURIES

_TAKEOVERS_KEPT = 4
_ITS_TABLES = (INJURIES, "events")
AS_ON_THE_GANG = [field for field in Footing.__struct_fields__ if field in Gang.__struct_fields__]


def circumstances_now(scene: Scene, battle: Battle) -> Circumstances:
    game = scene.game
    gangs = {gang.id: _footing(scene, gang) for _, gang in gang_sides(scene, battle)}
    tables = {name: table for name, table in game.tables.items() if name in _ITS_TABLES}
    awarded = game.award is not None and game.award.cycle == game.cycle
    stake = game.territories.get(battle.territory)
    unclaimed = stake if stake and not stake.holder else None
    inventions = bearing_on(scene, battle)
    return copied(Circumstances(game.settings, gangs, tables, game.cycle + awarded, unclaimed, inventions=inventions))


def _footing(scene: Scene, gang: Gang) -> Footing:
    bends = {source.name: source.bends for source in own_influences(scene, gang) if source.bends}
    footing = Footing(gang.alignment, territories=held_by(scene, gang), bends=bends)
    for field in AS_ON_THE_GANG:
        setattr(footing, field, getattr(gang, field))
    return footing


def tables_then(scene: Scene, then: Circumstances) -> dict[str, Table]:
    return {name: table for name, table in scene.game.tables.items() if name not in _ITS_TABLES} | then.tables


class Books:
    """Some gangs' books at one moment. They are kept encoded, which is several times quicker than copying them."""

    def __init__(self, gangs: Iterable[Gang]) -> None:
        self._kept = [(_encoded(gang), gang) for gang in gangs]

    def changed(self) -> list[tuple[Gang, Gang]]:
        """Each gang that has changed since, as it was and as it is."""
        return [(msgpack.decode(was, type=Gang), gang) for was, gang in self._kept if was != _encoded(gang)]


def _encoded(gang: Gang) -> bytes:
    return msgpack.encode(structs.replace(gang, memory=Memory(), news=[]))


@contextmanager
def on_the_record(turn: Turn, battle: Battle, part: str) -> Iterator[None]:
    """Record what happens within this block on the battle's card and in its ledger. Each part's dice are repeatable."""
    turn.topic = Kind.BATTLE
    before = Books(gang for _, gang in gang_sides(turn, battle))
    for _, gang in gang_sides(turn, battle):
        battle.applied.setdefault(gang.id, Applied())
    with (
        _under_its_rules(turn, battle),
        turn.dice_of(battle.dice_scope(part), battle.faces),
        turn.noting(battle.aftermath),
    ):
        yield
    for was, gang in before.changed():
        _add_difference(battle.applied[gang.id], was, gang)


@contextmanager
def _under_its_rules(turn: Turn, battle: Battle) -> Iterator[None]:
    """Apply the battle's own event, settings, inventions and tables in here, for additions made days later."""
    game, today = turn.game, (turn.game.event, turn.game.settings, turn.game.inventions, turn.tables, turn.settling)
    game.event, turn.settling = event_name(turn, battle), battle.id
    if then := battle.circumstances:
        game.settings, game.inventions = then.settings, as_it_was(game.inventions, then.inventions)
        turn.tables = tables_with(tables_then(turn, then), game.inventions)
    try:
        yield
    finally:
        game.event, game.settings, game.inventions, turn.tables, turn.settling = today


def note_takeover(game: Game, battle: Battle, *, taken: bool = True) -> None:
    known = {id: cycle for id, cycle in game.takeovers.pop(battle.territory, {}).items() if id != battle.id}
    if taken:
        known[battle.id] = battle.settled_in
    if known:
        game.takeovers[battle.territory] = dict(sorted(known.items())[-_TAKEOVERS_KEPT:])


def next_taken_in(game: Game, battle: Battle) -> float:
    """The cycle in which a later battle took the same territory, or infinity. This battle's consequences end there."""
    return min((cycle for id, cycle in game.takeovers.get(battle.territory, {}).items() if id > battle.id), default=inf)


def rolled_for(battle: Battle, gang: int, part: str) -> bool:
    return any(die.startswith(f"{battle.dice_scope(part)}: {gang} ") for die in battle.faces)


def _add_difference(applied: Applied, was: Gang, gang: Gang) -> None:
    for field, account in gang_accounts().items():
        if change := moved(account.read(was), account.read(gang)):
            total = Counter(account.shape.tally(getattr(applied, field)))
            total.update(change)
            setattr(applied, field, account.shape.kept(moved({}, total)))
    for fighter in was.fighters.values():
        if (now := gang.fighters.get(fighter.id)) != fighter:
            applied.fighters.append(
                FighterChange(fighter, now and copied(now), not (now or has_died(gang, fighter.id)))
            )
            if now is None:
                _leave_as_they_entered(applied, gang, fighter.id)


def _leave_as_they_entered(applied: Applied, gang: Gang, id: int) -> None:
    """The ledger gives the dead nothing for their last battle. Nor may the card that an Arbitrator can revive, or a
    correction that spared them would give it a second time.
    """
    entered = next(change.before for change in applied.fighters if change.before.id == id)
    for gone in gang.memory.departed:
        if gone.id == id and gone.fighter:
            gone.fighter.xp, gone.fighter.record = entered.xp, entered.record
