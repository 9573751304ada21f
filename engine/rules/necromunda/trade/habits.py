"""Getting a fighter off a chem, at the Trading Post."""

from functools import partial

from engine.model.catalogues import SideEffect, Skills
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.questions import Option, PickOne, Question
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_credits
from engine.rules.necromunda.gangs.fighters import send_to_recovery
from engine.rules.necromunda.tables.mending import mend


def habit_options(turn: Turn, gang: Gang) -> list[Option]:
    def quoted(fighter: Fighter, chem: SideEffect) -> str:
        return f"cure of {fighter.id} {chem.habit}"

    def cure(fighter: Fighter, chem: SideEffect) -> None:
        fee = turn.roll(gang, chem.cure or 0, "habit cure")
        if fee.total > gang.credits - gang.sync.debt and chem.cure:
            gang.used.append(quoted(fighter, chem))
            turn.tell(gang, f"needs {fee.total} credits for a cure, which is too much.", fee, lead=fighter.name)
        else:
            if chem.cure:
                add_credits(turn, gang, -fee.total, f"A cure for {fighter.name}", fee)
            else:
                send_to_recovery(turn, gang, fighter)
            mend(turn, gang, fighter, chem.habit)
            turn.tell(gang, f"is no longer {chem.habit}.", lead=fighter.name)

    choices = [
        Option(
            f"{fighter.id} {chem.habit}",
            f"{fighter.name}: {chem.habit}",
            partial(cure, fighter, chem),
            detail=f"Costs {chem.cure} credits" if chem.cure else "They go into Recovery",
        )
        for fighter in gang.fighters.values()
        for chem in (turn.tables.of(Skills).side_effects.values() if fighter.injuries else ())
        if chem.habit in fighter.injuries and not fighter.captivity and quoted(fighter, chem) not in gang.used
    ]
    ask = partial(Question, "Who gives up a chem?", entry=PickOne("habit", choices))
    return [Option("habit", "Cure an addiction", more=ask)] if choices else []
