"""Reopening a finished battle's report, previewing the whole difference, and applying it."""

from collections.abc import Collection
from functools import partial
from typing import ClassVar

from engine.model.battle import Battle, Stage
from engine.model.copying import copied
from engine.model.correction import Correction, Income
from engine.model.dice import Roll
from engine.model.history import BATTLE
from engine.model.questions import Default, Option, PickSome, Question, Tone
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line, Lines
from engine.rules.kernel.reasons import override_option
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command, Ruling
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle, result_in_words
from engine.rules.necromunda.battle.report.late_claims import dropping_overtaken_claims
from engine.rules.necromunda.battle.report.summary import REPORT, Report, fingerprint
from engine.rules.running.corrections.correcting import correct
from engine.rules.running.corrections.foreseeing import foresee
from engine.rules.running.corrections.replay import NewDice, wound_back

_PREVIEW = "preview"
_MOST_OPEN = 5
_DICE_TO_COME = "This report needs new dice, which are rolled when you confirm. Whatever hangs on them is not shown."


class ReopenBattle(Command, frozen=True):
    """A battle of an earlier cycle, and what its stake has paid, come from the log."""

    access: ClassVar[Access] = Access.ARBITRATOR

    battle: Battle
    income: tuple[Income, ...] = ()

    def run(self, turn: Turn) -> None:
        game = turn.game
        battle = game.battles.get(self.battle.id, self.battle)
        if not battle.over:
            raise Refusal(f"Only a finished battle can be corrected, and that one is {battle.stage}.")
        if battle.stage is Stage.VOID and not game.gangs.keys() >= set(battle.gangs):
            raise Refusal("That battle is void, and one of its gangs has left the campaign.")
        if not turn.open_decisions(CorrectBattle, battle=battle.id):
            if sum(not each.asked_by for each in game.corrections.values()) >= _MOST_OPEN:
                raise Refusal(f"{_MOST_OPEN} corrections are open already. Finish one from /todo first.")
            begin_correction(turn, battle)
            turn.open(None, CorrectBattle(battle.id), quiet=True)
            turn.topic = Kind.OVERRIDE
            turn.tell(None, f"reopens the report of {battle.title}.", lead=turn.actor.name)
        note_income(game.corrections[battle.id], self.income)
        turn.show(turn.open_decisions(CorrectBattle, battle=battle.id)[0].id)


def begin_correction(turn: Turn, battle: Battle) -> Correction:
    correction = turn.game.corrections[battle.id] = Correction(copied(battle), copied(battle))
    return correction


def note_income(correction: Correction, income: Collection[Income]) -> None:
    battle = correction.original
    correction.income = [each for each in income if each.territory == battle.territory and each.cycle >= battle.cycle]


def edit_report(turn: Turn, correction: Correction, then: str, label: str) -> Question:
    """The draft's next question. Its last button has this label, and leads to the option `then`."""
    # The lists must show the gangs as the battle found them, the fallen included.
    past = wound_back(turn, correction.original, correction)
    past.outcome = turn.outcome
    return Report(past, correction.draft, partial(turn.show_within, then), label).next_question()


def _apply(turn: Turn, correction: Correction, reverse: Collection[str]) -> None:
    turn.tell(None, _result(correction.draft), lead="Result:")
    change, followed = correct(turn, correction, lambda key: key in reverse)
    corrected = change.corrected
    _show_new_dice(turn, change.new_dice)
    for key, text in followed.items():
        if key not in reverse:
            turn.tell(None, f"{text}, and that stands.")
    del turn.game.corrections[corrected.id]
    if corrected.id in turn.game.battles:
        with dropping_overtaken_claims(turn):
            turn.game.battles[corrected.id] = corrected
    turn.record(BATTLE, str(corrected.id), corrected)
    announce_battle(turn, corrected)


def _show_new_dice(turn: Turn, dice: NewDice) -> None:
    """Their lines carry no change of figure, since the books have been given the difference alone."""
    turn.outcome.rolls += dice.rolls
    if dice.lines:
        turn.tell(None, "", lead="Newly rolled:")
    for line in dice.lines:
        turn.tell(turn.game.gangs.get(line.gang), line.text, Roll(0, text=line.roll), lead=line.lead)


def _result(battle: Battle) -> str:
    return result_in_words(battle) if battle.result else "Void, as if it had never been played."


def _preview(turn: Turn, correction: Correction) -> Question:
    books, followed, rolls_dice = foresee(turn, correction.original.id)
    card = Card(Kind.OVERRIDE, "What would change", [Line(_result(correction.draft), lead="Result:")])
    card.add("The books", [*books, _DICE_TO_COME] if rolls_dice else [*books] or ["Nothing."])
    card.add("What followed from the old result", [*followed.values()])
    what, draft = (
        f"Correction: {correction.original.title}, cycle {correction.original.cycle}",
        fingerprint(correction.draft) + fingerprint(correction.original),  # a late addition changes the difference
    )

    def option(key: str, label: str, reverse: Collection[str]) -> Option:
        return override_option(
            turn, key + draft, label, what, partial(_apply, turn, correction, reverse), tone=Tone.MAIN
        )

    if not followed:
        return Question("Apply the correction?", options=[option("k", "Confirm", ())], card=lambda: card)

    def some(keys: list[str]) -> None:
        with turn.override(what):
            _apply(turn, correction, keys)

    return Question(
        "Apply the correction?",
        ["Keep or reverse what followed. To reverse only some of it, pick from the list."],
        [
            option("k", "Confirm, and keep what followed", ()),
            option("r", "Confirm, and reverse what followed", followed),
        ],
        PickSome("consequence", [Option(key, text) for key, text in followed.items()], some)
        if len(followed) > 1
        else None,
        card=lambda: card,
    )


class CorrectBattle(Ruling, frozen=True):
    lasting = True

    battle: int

    def ask(self, turn: Turn) -> Question | None:
        if not (correction := turn.game.corrections.get(self.battle)):
            return None
        original, draft = correction.original, correction.draft
        asker = turn.game.gangs.get(correction.asked_by)
        edit = partial(edit_report, turn, correction, _PREVIEW, "Preview the difference")

        def make_void() -> None:
            draft.result = None
            turn.show_within(_PREVIEW)

        def discard() -> None:
            del turn.game.corrections[self.battle]
            if asker:
                turn.tell(asker, f"leaves the report of {original.title} as it was.", lead=turn.actor.name)

        lines: Lines = [
            Line(_result(original), lead="As settled:"),
            Line(correction.plea, lead=f"{asker.name} asks for this:") if asker else "",
            "Nothing changes until you confirm the preview.",
        ]
        return Question(
            f"Correct {original.title}, cycle {original.cycle}",
            lines,
            [
                Option(REPORT, "Edit the report", more=edit, tone=Tone.MAIN),
                Option(_PREVIEW, "Preview", more=partial(_preview, turn, correction)),
                Option("void", "Make it void", make_void, tone=Tone.DANGER),
                Option("discard", "Leave it as it was", discard),
            ],
            default=Default(f"{original.title} is left as it was.", discard),
        )
