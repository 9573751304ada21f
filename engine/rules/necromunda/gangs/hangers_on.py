"""The hangers-on on a gang's roster, and what they do when another rule calls on them."""

from engine.model.bends import Bend
from engine.model.catalogues import HangerOn, HangersOn
from engine.model.fighter import Fighter, Proceeds, Rank
from engine.model.gang import Gang
from engine.model.tables import catalogue
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_credits
from engine.rules.necromunda.gangs.influences import bender

_BODY_PRICE = "D3x10"


def hanger_on_with(gang: Gang, bend: Bend) -> tuple[Fighter, HangerOn] | None:
    """For a rule that needs the fighter in person, and not only their bend."""
    kinds = ((fighter, catalogue(HangersOn).kind_of(fighter)) for fighter in gang.fit_fighters)
    return next(((fighter, kind) for fighter, kind in kinds if kind and bend in kind.bends), None)


def sell_the_body(turn: Turn, gang: Gang, dead: Fighter) -> None:
    """For one who has just died of a lasting injury, at once or at the Doc."""
    if not dead.member or dead.rank in (Rank.BRUTE, Rank.BEAST) or not (buyer := bender(turn, gang, Bend.BUYS_BODIES)):
        return
    gone = next(gone for gone in reversed(gang.memory.departed) if gone.id == dead.id)
    if gone.proceeds and gone.proceeds.credits:
        return  # sold already
    price = turn.roll(gang, _BODY_PRICE, "body")
    add_credits(turn, gang, price.total, f"The {buyer.name} buys {dead.name}'s body", price)
    gone.proceeds = Proceeds(gang.id, price.total, gone.proceeds.gear if gone.proceeds else [])
