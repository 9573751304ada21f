"""The Arbitrator's say over a battle that is not settled."""

from collections.abc import Callable
from functools import partial

from engine.model.battle import Battle, Stage
from engine.model.questions import Option, Question, Tone, confirm
from engine.model.story import Line
from engine.rules.kernel.reasons import override_option
from engine.rules.kernel.steps import Ruling
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import battle_card, result_in_words
from engine.rules.necromunda.battle.report.draft import REPORT
from engine.rules.necromunda.battle.report.summary import Report, fingerprint
from engine.rules.necromunda.battle.running_order import PLAY_NOW, call, can_be_called, cannot_play_now
from engine.rules.necromunda.battle.sides import battle_at, note_as_played
from engine.rules.necromunda.battle.stages import UNDER_WAY, move_to, postpone, postponement, void


def call_by_ruling(turn: Turn, battle: Battle) -> None:
    with turn.override(f"{battle.title} is played now", "It goes ahead of its place in the order."):
        pass
    call(turn, battle)


def ruling_on(turn: Turn, battle: Battle) -> Question:
    """What an Arbitrator can do about a battle that is not settled."""

    def settle() -> None:
        with turn.override(f"{battle.title}: the Arbitrator rules on the result", result_in_words(battle)):
            note_as_played(turn, battle)
            battle.stage = Stage.SETTLING
        turn.show("")

    def ruling(key: str, label: str, what: str, act: Callable[[], object], tone: Tone = Tone.PLAIN) -> Option:
        return override_option(turn, key, label, f"{battle.title}: {what}", act, tone=tone)

    options = []
    if can_be_called(turn, battle):
        call_it, barred = partial(call_by_ruling, turn, battle), cannot_play_now(turn, battle)
        options.append(Option("now", PLAY_NOW, call_it, tone=Tone.MAIN, barred=barred))
    if battle.stage in UNDER_WAY:
        if battle.stage is not Stage.OPEN:
            stands = partial(confirm, "Let the report stand?", ["It is settled as it reads now."], settle)
            reopen = partial(move_to, turn, battle, Stage.OPEN)
            options.append(Option(f"ok{fingerprint(battle)}", "Let it stand", more=stands, tone=Tone.MAIN))
            options.append(ruling("back", "Send it back", "back to the players", reopen))
        report = Report(turn, battle, settle, "Confirm ruling")
        options.append(Option(REPORT, "Enter the result", more=report.next_question))
    if battle.stage in (Stage.QUEUED, *UNDER_WAY):
        options.append(ruling("postpone", "Postpone", "postponed", partial(postpone, turn, battle)))
    if battle.stage in (Stage.POSTPONED, Stage.QUEUED, *UNDER_WAY):
        options.append(ruling("void", "Void", "void", partial(void, turn, battle), Tone.DANGER))
    return Question(
        f"Rule on {battle.title}",
        [Line("Your ruling is announced in the channel.")],
        options,
        default=postponement(turn, battle),
        card=partial(battle_card, turn, battle),
    )


class RuleOnDispute(Ruling, frozen=True):
    lasting = True

    battle: int

    def ask(self, turn: Turn) -> Question | None:
        battle = battle_at(turn, self.battle, Stage.DISPUTED)
        return ruling_on(turn, battle) if battle else None
