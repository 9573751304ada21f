"""What the deeds that shared rules report cost in the Underhive."""

from engine.model.deeds import GangDeed, GaveCredits, Sought, UsedIllegalGear
from engine.model.gang import Gang
from engine.model.names import counted
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.turn import Turn
from engine.rules.underhive.heat import SAFE_HEAT, charge_heat
from engine.rules.underhive.seeking import answer_for_seeking


def answer_for(turn: Turn, gang: Gang, deed: GangDeed) -> None:
    match deed:
        case UsedIllegalGear(items):
            charge_heat(turn, gang, f"{items}D3" if items > 1 else "D3", f"Used {counted(items, 'illegal item')}")
        case Sought(total):
            answer_for_seeking(turn, gang, total)
        case GaveCredits(to, credits) if gang.heat > SAFE_HEAT:
            text = f"{gang.name}, at Heat {gang.heat}, gave {turn.game.gangs[to].name} {counted(credits, 'credit')}."
            lines = [Line(text), Line("A raid seizes half of a gang's credits. Step in if these are being hidden.")]
            turn.write_to(None, Card(Kind.TRADE, "Credits moved ahead of a raid", lines))
