"""Deeds that earn a fighter XP: who took each enemy down, and who freed each captive."""

from typing import ClassVar

from engine.model.battle import Applied, Battle, BattleKind, FighterChange
from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang
from engine.model.names import find
from engine.model.questions import FORM_PARTS, Field, Form, Option, Question, Select
from engine.rules.necromunda.battle.details.shapes import LONGEST_FORM, Itemised, Save
from engine.rules.necromunda.battle.sides import gang_sides
from engine.rules.necromunda.gangs.fighters import add_xp, fighter_option, picked

_TAKEDOWN_XP = 2
_WORTH_MORE = (Rank.LEADER, Rank.CHAMPION)
_NOBODY = "Nobody on the roster"


def _changes(battle: Battle, gang: Gang, id: int) -> list[FighterChange]:
    return [each for each in battle.applied.get(gang.id, Applied()).fighters if each.before.id == id]


def was_killed(battle: Battle, gang: Gang, id: int) -> bool:
    return any(each.after is None and not each.survived for each in _changes(battle, gang, id))


def as_they_fought(battle: Battle, gang: Gang, id: int) -> Fighter | None:
    """Injuries are rolled first, so by now they may be dead, or have succeeded a dead Leader."""
    return next((each.before for each in _changes(battle, gang, id)), None) or gang.fighters.get(id)


class Deeds(Itemised):
    """For each fighter to whom something was done, the id of this side's fighter who did it, or 0."""

    question: ClassVar[str]  # about one of them

    def subjects(self) -> dict[str, Fighter]:
        raise NotImplementedError

    def doers(self) -> list[Fighter]:
        return self.in_the_crew()

    def applies(self) -> bool:
        return bool(self.subjects() and self.doers())

    def lists(self) -> dict[str, Select]:
        choices = [*map(fighter_option, self.doers()), Option("0", _NOBODY, detail="Or it was an accident")]
        return {
            key: self.one_of(key, self.question.format(subject.name), choices, f"A fighter of {self.gang.name}.")
            for key, subject in self.subjects().items()
        }

    def ask(self, save: Save) -> Question:
        subjects = self.subjects()
        if len(subjects) <= FORM_PARTS:
            return super().ask(save)
        names = {0: _NOBODY} | {fighter.id: fighter.name for fighter in self.doers()}

        def read(values: list[str]) -> None:
            done = {}
            for line in filter(str.strip, values[0].splitlines()):
                subject, _, doer = line.partition(" by:")
                key = find(subject, subjects, lambda key: subjects[key].name, "fighter on the list")
                done[key] = find(doer, names, names.__getitem__, "fighter in that crew") if doer.strip() else 0
            save(done)

        rows = (f"{each.name} by: {names.get(self.given.get(key, -1), '')}" for key, each in subjects.items())
        hint = "After each “by:”, type the name of the fighter who did it."
        asked = Field(self.label, initial="\n".join(rows)[:LONGEST_FORM], longest=LONGEST_FORM, hint=hint)
        return Question(self.titled(self.label.lower()), entry=Form(self.label, [asked], read))

    def done(self) -> list[tuple[str, Fighter, Fighter]]:
        """Each deed's key, doer and subject."""
        given, subjects = self.given, self.subjects()
        doers = {key: as_they_fought(self.battle, self.gang, given.get(key, 0)) for key in subjects}
        return [(key, doer, subjects[key]) for key, doer in doers.items() if doer]

    def done_by_the_living(self) -> list[tuple[str, Fighter, Fighter]]:
        return [(key, now, subject) for key, doer, subject in self.done() for now in picked(self.gang, [doer.id])]


class Takedowns(Deeds):
    field, label, question = "takedowns", "Takedowns", "Who took down {}?"

    def _victims(self) -> dict[str, tuple[Gang, int]]:
        """In a battle of several gangs, those whom no other has claimed."""
        sides = [(side, gang) for side, gang in gang_sides(self.turn, self.battle) if gang.id != self.gang.id]
        claimed = {key for side, _ in sides for key, doer in (side.report.takedowns or {}).items() if doer}
        fallen = ((gang, hurt.fighter) for side, gang in sides for hurt in side.report.casualties or [])
        return {key: (gang, id) for gang, id in fallen if (key := f"g{gang.id}f{id}") not in claimed}

    def subjects(self) -> dict[str, Fighter]:
        victims = self._victims().items()
        return {key: victim for key, (gang, id) in victims if (victim := as_they_fought(self.battle, gang, id))}

    def _xp(self, key: str, doer: Fighter, victim: Fighter) -> int:
        earns = doer.member and key not in (self.report.unrewarded or [])
        return _TAKEDOWN_XP + (victim.rank in _WORTH_MORE) if earns else 0

    def describe(self) -> str:
        told = (
            f"{doer.name} took down {victim.name}" + (f" (+{xp} XP)" if (xp := self._xp(key, doer, victim)) else "")
            for key, doer, victim in self.done()
        )
        return ", ".join(told) or "none"

    def settle(self) -> None:
        victims = self._victims()
        for key, doer, victim in self.done_by_the_living():
            doer.record = doer.record.plus("kills")
            add_xp(self.turn, self.gang, doer, self._xp(key, doer, victim), f"took down {victim.name}.")
            if was_killed(self.battle, *victims[key]):
                add_xp(self.turn, self.gang, doer, 1, f"dealt {victim.name} a Memorable Death.")
        if len(self.battle.sides) > 2:  # against one gang, all its casualties are counted already
            self.gang.enemies_taken_out += sum(bool(self.given.get(key)) for key in victims)


class Rescuers(Deeds):
    field, label, question = "rescuers", "Rescuers", "Who freed {}?"

    def subjects(self) -> dict[str, Fighter]:
        freed = self.report.freed if self.battle.kind is BattleKind.RESCUE else None
        return {str(id): captive for id in freed or [] if (captive := as_they_fought(self.battle, self.gang, id))}

    def describe(self) -> str:
        return ", ".join(f"{doer.name} freed {captive.name}" for _, doer, captive in self.done()) or "none"

    def settle(self) -> None:
        for key, doer, captive in self.done_by_the_living():
            roll = self.turn.roll(self.gang, "D3", f"rescuer {key}")
            add_xp(self.turn, self.gang, doer, roll.total, f"freed {captive.name}.", roll)
