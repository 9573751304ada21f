"""A player asks for a correction: they edit the old report, and the Arbitrator gets it ready to preview."""

from functools import partial

from engine.model.battle import Battle, Stage
from engine.model.correction import Correction, Income
from engine.model.gang import Gang
from engine.model.limits import MAX_NOTE, clean_note
from engine.model.questions import Default, Field, Form, Option, PickOne, Question, Tone
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.steps import Command, Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import result_in_words
from engine.rules.necromunda.battle.report.draft import REPORT
from engine.rules.necromunda.battle.sides import opponents
from engine.rules.running.corrections.reopening import CorrectBattle, begin_correction, edit_report, note_income

ASK_TO_CORRECT = "correct"

_SEND = "send"


class RequestCorrection(Command, frozen=True):
    """A battle of an earlier cycle, and what its stake has paid, come from the log."""

    battle: Battle
    income: tuple[Income, ...] = ()

    def run(self, turn: Turn) -> None:
        gang, battle = turn.acting_gang(), turn.game.battles.get(self.battle.id, self.battle)
        if gang.id not in battle.gangs:
            raise Refusal("Only the gangs in a battle can ask for a correction to it.")
        if battle.stage is not Stage.FINISHED:
            raise Refusal(f"Only a finished battle can be corrected, and that one is {battle.stage}.")
        _begin(turn, gang, battle)
        note_income(turn.game.corrections[battle.id], self.income)


def _begin(turn: Turn, gang: Gang, battle: Battle) -> None:
    """A gang has one request at a time. Beginning another drops one that it has not sent."""
    corrections = turn.game.corrections
    if turn.open_decisions(CorrectBattle, battle=battle.id):
        raise Refusal("The Arbitrator is already looking at that battle.")
    for decision in turn.open_decisions(DraftCorrection, battle=battle.id):
        if decision.pending.gang != gang.id:
            raise Refusal("Your opponent has begun a correction to that battle. Talk to them, or to the Arbitrator.")
        turn.show(decision.id)
        return
    for id in [id for id, each in corrections.items() if each.asked_by == gang.id]:
        if turn.open_decisions(CorrectBattle, battle=id):
            raise Refusal(f"Your request about {corrections[id].original.title} is still with the Arbitrator.")
        del corrections[id]
    begin_correction(turn, battle).asked_by = gang.id
    turn.show(turn.open(gang, DraftCorrection(battle.id), quiet=True))


def _begin_in_this_cycle(turn: Turn, gang: Gang, battle: Battle) -> None:
    _begin(turn, gang, battle)
    note_income(turn.game.corrections[battle.id], [each for each in turn.game.income if each.credits])


def correction_option(turn: Turn, gang: Gang) -> Option:
    """Earlier cycles are in the log, which only a slash command can consult."""

    def which() -> Question:
        choices = [
            Option(
                str(battle.id),
                battle.title,
                partial(_begin_in_this_cycle, turn, gang, battle),
                detail=f"{battle.stake or battle.kind} · {result_in_words(battle)}",
            )
            for battle in turn.game.battles.values()
            if battle.stage is Stage.FINISHED and gang.id in battle.gangs
        ]
        hint = "For a battle of an earlier cycle, type /battle correct."
        return Question(
            "Which battle's report is wrong?", [hint], entry=PickOne("battle", choices) if choices else None
        )

    return Option(ASK_TO_CORRECT, "Ask for a correction", more=which)


def drop_unsent_corrections(turn: Turn) -> None:
    """A forgotten draft would stop the opponent from ever asking about that battle."""
    for decision in turn.open_decisions(DraftCorrection):
        if not turn.open_decisions(CorrectBattle, battle=(battle := decision.pending.fields["battle"])):
            turn.game.corrections.pop(battle, None)


class DraftCorrection(Decision, frozen=True):
    lasting = afterthought = True

    battle: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        correction = turn.game.corrections.get(self.battle)
        if not correction or correction.asked_by != gang.id or turn.open_decisions(CorrectBattle, battle=self.battle):
            return None
        original = correction.original

        def drop() -> None:
            del turn.game.corrections[self.battle]
            turn.show("")

        why = Field("What was wrong? Everyone will see this", "We drew.", longest=MAX_NOTE)
        plea = Form("Ask for the correction", [why], partial(_send, turn, gang, correction))
        edit = partial(edit_report, turn, correction, _SEND, "Done editing")
        return Question(
            f"Ask to correct {original.title}, cycle {original.cycle}",
            [
                Line(result_in_words(original), lead="As settled:"),
                "Edit the report, and send it before this cycle ends. Nothing changes until the Arbitrator agrees.",
            ],
            [
                Option(REPORT, "Edit the report", more=edit, tone=Tone.MAIN),
                Option(_SEND, "Send to the Arbitrator", more=partial(Question, plea.label, entry=plea)),
                Option("drop", "Leave it as it was", drop),
            ],
            default=Default(f"{original.title} is left as it was.", drop),
        )


def _send(turn: Turn, gang: Gang, correction: Correction, values: list[str]) -> None:
    battle, turn.topic = correction.original, Kind.BATTLE
    correction.plea = clean_note(values[0])
    asks = f"asks the Arbitrator to correct {battle.title}, cycle {battle.cycle}. {correction.plea}"
    line = turn.tell(gang, asks, lead=gang.name)
    for rival in opponents(turn, battle, gang):
        turn.write_to(rival, Card(Kind.BATTLE, "A correction is asked for", [line], footer=turn.game.name))
    turn.open(None, CorrectBattle(battle.id))
    turn.show("")
