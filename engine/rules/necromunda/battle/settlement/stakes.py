"""Handing a battle's territory to its winner, in a way that a correction can take back."""

from engine.model.battle import Battle
from engine.model.gang import Gang
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.settlement.ledger import note_takeover
from engine.rules.necromunda.gangs.territories import give_territory


def take_stake(turn: Turn, battle: Battle, winner: Gang) -> None:
    """Either side can win an unclaimed territory. One that is held passes only from the defender."""
    territory = turn.game.territories.get(battle.territory)
    if territory is None or territory.holder == winner.id:
        return
    if not territory.holder:
        battle.claimed_by = winner.id
    elif territory.holder == battle.sides[1].gang:
        battle.taken_from = territory.holder
    else:
        if territory.holder != battle.sides[0].gang:
            holder = turn.game.gangs[territory.holder]
            turn.tell(None, f"stays with {holder.name}, who did not fight for it.", lead=battle.stake)
        return
    note_takeover(turn.game, battle)
    give_territory(turn, territory, winner)
