"""Changing a gang's alignment, by petition, raid or override."""

from functools import partial

from engine.model.bends import Bend
from engine.model.catalogues import HangersOn
from engine.model.dice import Roll
from engine.model.fighter import Rank
from engine.model.gang import Alignment, Gang
from engine.model.names import listed
from engine.model.questions import Default, Option, Question, Tone
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import remove_fighter
from engine.rules.necromunda.gangs.hangers_on import hanger_on_with
from engine.rules.necromunda.gangs.territories import reputation_follows


def change_alignment(turn: Turn, gang: Gang, alignment: Alignment, roll: Roll | None = None) -> None:
    """The eight hangers-on that any gang may hire stay. The Arbitrator rules on the others."""
    with reputation_follows(turn, gang, f"Now {alignment}"):
        gang.alignment = alignment
        turn.tell(gang, f"The gang is now {alignment}.", roll, headline=True)
    kinds = turn.tables.of(HangersOn)
    doubtful = [
        fighter.name
        for fighter in gang.fighters.values()
        if fighter.rank is Rank.HANGER_ON and not ((kind := kinds.kind_of(fighter)) and kind.any_gang)
    ]
    if doubtful:
        text = f"A change of alignment would normally cost it {listed(doubtful)}. To remove any, use /fighter retire."
        turn.write_to(None, Card(Kind.GANG, f"{gang.name} is now {alignment}", [Line(text)]))


def outlaw(turn: Turn, gang: Gang, roll: Roll | None = None) -> None:
    """For the gang's own misdeeds, for which a Fixer can take the fall."""
    if not (fixer := hanger_on_with(gang, Bend.SCAPEGOAT)):
        change_alignment(turn, gang, Alignment.OUTLAW, roll)
        return
    turn.tell(gang, f"The gang will be outlawed, unless {fixer[0].name} takes the fall.", roll)
    with turn.in_lane(f"outlawing {gang.id}"):
        turn.then_for(gang, TakeTheFall())


class TakeTheFall(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if gang.alignment is Alignment.OUTLAW:
            return None
        accept = Option("outlaw", "Become Outlaws", partial(change_alignment, turn, gang, Alignment.OUTLAW))
        if not (found := hanger_on_with(gang, Bend.SCAPEGOAT)):
            lines = "Nobody is left to take the fall."
            return Question("Outlawed", [lines], [accept], default=Default.taking(accept, "The charge sticks"))
        fixer, _ = found
        blame = partial(remove_fighter, turn, gang, fixer, "takes the fall for the gang", dead=False)
        return Question(
            f"Does {fixer.name} take the fall?",
            ["If so, they leave for good, and the gang stays Law-Abiding."],
            [Option("blame", "They take the fall", blame, tone=Tone.MAIN), accept],
            default=Default(f"{fixer.name} takes the fall and leaves, so it stays Law-Abiding.", blame, risky=True),
        )
