"""The Arbitrator moves the campaign on, after a preview of what that will do."""

from functools import partial
from typing import ClassVar

from engine.model.game import Phase
from engine.model.questions import Option, Question, Tone
from engine.model.refusal import Stale
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.running.pace.defaults import advance, awaited_from
from engine.rules.running.pace.forecast import forecast_card


class Advance(Menu, frozen=True):
    """The menu's subject is the id of the gang to advance, or empty to advance everyone."""

    access: ClassVar[Access] = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        game = turn.game
        gang = game.gangs.get(int(self.subject)) if self.subject.isdecimal() else None
        if self.subject and gang is None:
            raise Stale("That gang is no longer in the campaign.")
        whom, gang_id = (gang.name, gang.id) if gang else ("everyone", 0)
        if not (awaited := awaited_from(turn, gang_id)):
            hint = "Start the campaign with /campaign start." if game.phase is Phase.SETUP else ""
            return Question(
                "Nothing to advance", [f"The campaign is not waiting for {gang.name if gang else 'anyone'}.", hint]
            )

        def go() -> None:
            with turn.override(f"The Arbitrator moves {whom} on", f"Open choices take their defaults ({game.phase})."):
                pass
            advance(turn, gang_id)
            turn.show("")
            turn.outcome.reply = Card(Kind.OVERRIDE, f"Advanced {whom}", [Line("The channel has what came of it.")])

        # The key names what is awaited, so neither a second tap nor an old preview can advance something else.
        key = f"go {game.cycle} {game.phase} {[(each.pending.gang, each.pending.kind, each.lane) for each in awaited]}"
        return Question(
            f"Advance {whom}?",
            ["A standing order comes before a default. A gang that is only waiting keeps its own choices."],
            [Option(key, "Confirm", go, tone=Tone.DANGER)],
            card=partial(forecast_card, turn, gang_id),
        )
