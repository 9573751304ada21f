"""Changing a gang's alignment, by petition, raid or override."""

from engine.model.catalogues import HangersOn
from engine.model.dice import Roll
from engine.model.fighter import Rank
from engine.model.gang import Alignment, Gang
from engine.model.names import listed
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.territories import reputation_follows


def change_alignment(turn: Turn, gang: Gang, alignment: Alignment, roll: Roll | None = None) -> None:
    """The eight hangers-on that any gang may hire stay. The Arbitrator rules on the others."""
    with reputation_follows(turn, gang, f"Now {alignment}"):
        gang.alignment = alignment
        turn.tell(gang, f"The gang is declared {alignment}.", roll, headline=True)
    kinds = turn.tables.of(HangersOn)
    doubtful = [
        fighter.name
        for fighter in gang.fighters.values()
        if fighter.rank is Rank.HANGER_ON
        and not ((kind := kinds.named(fighter.type or fighter.name)) and kind.any_gang)
    ]
    if doubtful:
        text = f"A change of alignment would normally cost it {listed(doubtful)}. To remove any, use /fighter retire."
        turn.write_to(None, Card(Kind.GANG, f"{gang.name} is now {alignment}", [Line(text)]))
