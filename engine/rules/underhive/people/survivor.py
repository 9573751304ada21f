"""The Grizzled Survivor drills Gangers, just before they advance."""

from functools import partial

from engine.model.bends import Bend
from engine.model.fighter import Rank
from engine.model.gang import Gang
from engine.model.names import counted, listed
from engine.model.questions import Default, Option, PickOne, Question, Tone, nothing
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import add_xp, send_to_recovery
from engine.rules.necromunda.gangs.influences import bender


class SurvivorTraining(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        gangers = [fighter for fighter in gang.fit_fighters if fighter.rank in (Rank.GANGER, Rank.SPECIALIST)]
        if not gangers or not (survivor := bender(turn, gang, Bend.DRILL)):
            return None

        def drill(count: int) -> None:
            for ganger in gangers if count == len(gangers) else turn.draw(gang, gangers, count, "random fighter"):
                roll = turn.roll(gang, "D6", "drill")
                add_xp(turn, gang, ganger, roll.total, f"is drilled by the {survivor.name}.", roll)
                if roll.total == 1:
                    send_to_recovery(turn, gang, ganger)

        some = [Option(str(count), counted(count, "Ganger"), partial(drill, count)) for count in range(1, len(gangers))]
        return Question(
            f"How many does the {survivor.name} drill?",
            [
                f"They are picked at random from {listed(ganger.name for ganger in gangers)}.",
                "Each gains D6 XP. On a 1 they also go into Recovery, and miss next cycle's battles.",
            ],
            [
                Option("all", "All of them", partial(drill, len(gangers))),
                Option("none", "Nobody", nothing, tone=Tone.MAIN),
            ],
            PickOne("number", some) if some else None,
            default=Default(f"The {survivor.name} drills nobody.", nothing),
        )
