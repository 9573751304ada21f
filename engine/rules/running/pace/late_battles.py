"""A battle that misses its deadline goes to the Arbitrator. The players can still report it meanwhile."""

from functools import partial

from engine.model.battle import Stage
from engine.model.questions import Option, Question, Tone
from engine.rules.kernel.steps import Ruling
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.rulings import ruling_on
from engine.rules.necromunda.battle.sides import battle_at


class RuleOnLateBattle(Ruling, frozen=True):
    lasting = True

    battle: int

    def ask(self, turn: Turn) -> Question | None:
        if not (battle := battle_at(turn, self.battle, Stage.OPEN)):
            return None
        question = ruling_on(turn, battle)
        question.title = f"{battle.title} has missed its deadline"
        more_time = Option(
            "time", "Give them more time", partial(self._start_again, turn, battle.title), tone=Tone.MAIN
        )
        question.options.insert(0, more_time)
        return question

    def _start_again(self, turn: Turn, title: str) -> None:
        with turn.override(f"{title}: more time", "The deadline starts again."):
            turn.close(RuleOnLateBattle, battle=self.battle)
        turn.show("")
