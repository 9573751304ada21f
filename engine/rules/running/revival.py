"""Bringing back a fighter who has left the roster, by an override or a correction."""

from engine.model.fighter import Departed, Fighter, Proceeds, Rank
from engine.model.gang import Gang
from engine.model.history import AMENDMENT, Amendment, Fallen
from engine.model.names import unused_name
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.beasts import give_up_the_adopted, reunite
from engine.rules.necromunda.gangs.books import add_credits, unstash
from engine.rules.necromunda.gangs.fighters import require_room
from engine.rules.necromunda.roster_sync.unknowns import set_rank
from engine.rules.necromunda.trade.purchase import item_label


def lapse_conditions(turn: Turn, fighter: Fighter) -> None:
    """End a returning fighter's Recovery if its time has passed, and their captivity if the captor has left."""
    if 0 < fighter.recovery_until < turn.game.cycle:
        fighter.recovery_until = 0
    if fighter.captivity and fighter.captivity.captor not in turn.game.gangs:
        fighter.captivity = None


def amend_the_fallen(turn: Turn, gang: Gang, gone: Departed, *, back: bool) -> None:
    """Add a death to a cycle that is on record already or, with `back`, strike it from that cycle."""
    if gone.dead and gone.cycle < turn.game.cycle:
        who = [Fallen(gang.id, gone.name, gone.how, gone.id)]
        fallen, revived = ([], who) if back else (who, [])
        amendment = Amendment(0, turn.game.cycle, fallen=fallen, revived=revived, fell_in=gone.cycle)
        turn.record(AMENDMENT, f"fighter {gang.id} {gone.id} {gone.cycle}", amendment)


def revive(turn: Turn, gang: Gang, fighter: Fighter) -> None:
    """Put a fighter back in their old place on the roster. A Leader leads again."""
    require_room(gang, fighter.name)
    for gone in [gone for gone in gang.memory.departed if gone.id == fighter.id]:
        give_up_the_adopted(gang, gone, fighter)
        gang.memory.departed.remove(gone)
        amend_the_fallen(turn, gang, gone, back=True)
    if fighter.rank is Rank.LEADER and (successor := gang.leader):
        set_rank(turn, gang, successor, Rank.CHAMPION)
    fighter.name = unused_name(fighter.name, (other.name for other in gang.fighters.values()))
    lapse_conditions(turn, fighter)
    gang.fighters = dict(sorted((gang.fighters | {fighter.id: fighter}).items()))
    reunite(gang)
    turn.tell(gang, f"is back on the roster of {gang.name}.", lead=fighter.name, headline=True)


def take_back_proceeds(turn: Turn, gang: Gang, proceeds: Proceeds, fighter: str) -> None:
    """From the gang that gained by a fighter's loss, so that nothing exists twice when they come back."""
    if credits := proceeds.credits:
        short = f", {credits - gang.credits:,} short" if credits > gang.credits else ""
        add_credits(turn, gang, -credits, f"{gang.name} gives back the price of {fighter}{short}")
    for item in proceeds.gear:
        owed = item.count
        for held in [held for held in gang.stash if held.name == item.name]:
            owed -= unstash(gang, held, min(owed, held.count)).count
        if taken := item.count - owed:
            turn.tell(gang, f"Out of the stash of {gang.name}: {item_label(item.name, taken)}")
        if owed:
            gone = f"{item_label(item.name, owed)} has left the stash of {gang.name} since. Settle that by hand."
            turn.tell(gang, gone)
