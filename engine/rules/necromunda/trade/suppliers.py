"""A gang that has bought a chem knows where to get more, until the supply runs out."""

from engine.model.gang import Gang
from engine.model.trade import Ware
from engine.rules.kernel.turn import Turn


def deal_with_supplier(turn: Turn, gang: Gang, ware: Ware) -> None:
    """After a purchase, of however many doses."""
    if "dose" not in ware.tags or not ware.rarity:
        return
    if ware.name not in gang.memory.suppliers:
        gang.memory.suppliers.append(ware.name)
        turn.tell(gang, f"It has a supplier of {ware.name} now, and needs no roll to find more.")
        return
    roll = turn.roll(gang, "D6", "supplier")
    if roll.total == 1:
        gang.memory.suppliers.remove(ware.name)
    turn.tell(gang, f"Its supplier of {ware.name} has {'run out' if roll.total == 1 else 'more'}.", roll)
