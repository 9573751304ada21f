"""Favours that hold for one battle, and that its report uses up."""

from functools import partial

from engine.model.gang import Gang, Note
from engine.model.names import listed
from engine.model.questions import Option, PickSome, Question
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.details.deeds import Takedowns
from engine.rules.necromunda.battle.details.shapes import Detail, Save, YesOrNo


def _notes_then(detail: Detail) -> list[Note]:
    then = detail.battle.circumstances
    return then.gangs[detail.gang.id].notes if then and detail.gang.id in then.gangs else detail.gang.notes


def _use_up(turn: Turn, gang: Gang, note: Note) -> None:
    if note in gang.notes:
        gang.notes.remove(note)
        turn.tell(gang, f"{note.source} is used up.")


def end_favours_for_this_battle(turn: Turn, gang: Gang) -> None:
    for note in [note for note in gang.notes if note.for_battle == "next"]:
        _use_up(turn, gang, note)


class SavedFavour(YesOrNo):
    field, label, question = "favour_used", "Used its saved Favour", "did it use its saved Favour?"
    easily_forgotten = True

    def _saved(self) -> list[Note]:
        return [note for note in _notes_then(self) if note.for_battle == "chosen"]

    def applies(self) -> bool:
        return bool(self._saved())

    def settle(self) -> None:
        for note in self._saved()[:1] if self.report.favour_used else ():
            _use_up(self.turn, self.gang, note)


class Unrewarded(Detail):
    field, label = "unrewarded", "Lost a takedown's XP"
    can_follow = False

    def _victims(self) -> dict[str, str]:
        victims = Takedowns(self.turn, self.battle, self.side, self.gang).subjects()
        return {key: victim.name for key, victim in victims.items()}

    def at_issue(self) -> bool:
        return any(note.risks_xp for note in _notes_then(self))

    def applies(self) -> bool:
        return self.at_issue() and bool(self._victims())

    def ask(self, save: Save) -> Question:
        choices = [Option(key, name) for key, name in self._victims().items()]
        return Question(
            self.titled("whose takedown earned no XP?"),
            [note.text for note in _notes_then(self) if note.risks_xp],
            [Option("none", "Nobody's", partial(save, []))],
            PickSome("enemy", choices, save, picked=self.report.unrewarded or []),
        )

    def describe(self) -> str:
        return listed(name for key, name in self._victims().items() if key in (self.report.unrewarded or []))
