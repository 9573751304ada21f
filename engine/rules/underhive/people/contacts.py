"""Meeting People of Interest, keeping three at most, and checking whether they stay."""

from functools import partial

from msgspec.structs import replace

from engine.model.dice import Roll
from engine.model.effects import Subject
from engine.model.gang import Gang, Person
from engine.model.questions import Default, Option, Question, Tone
from engine.model.story import Line, Lines
from engine.model.tables import Row
from engine.rules.kernel.steps import Decision, GangStep, TableRule
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.tables.effects import apply
from engine.rules.necromunda.tables.rolling import lead_of, roll_row
from engine.rules.underhive.heat import charge_heat

MOST_PEOPLE = 3
_HEAT_FOR_A_LOST_CONTACT = 1


def knows(gang: Gang, name: str) -> bool:
    return any(person.name == name for person in gang.people)


def lose_person(turn: Turn, gang: Gang, name: str, why: str) -> None:
    """However they go, it draws Heat. `why` follows their name: "is killed"."""
    if knows(gang, name):
        gang.people = [person for person in gang.people if person.name != name]
        turn.tell(gang, f"{why.removesuffix('.')}.", lead=name, headline=True)
        charge_heat(turn, gang, _HEAT_FOR_A_LOST_CONTACT, f"Lost contact with the {name}")


def meet_someone(turn: Turn, gang: Gang, subject: Subject, *, second_chance: bool = False) -> None:
    """Roll for a person whom the gang does not know yet."""
    known = [str(row.roll) for row in turn.tables["people"].rows if knows(gang, row.name)]
    roll, row = roll_row(turn, gang, "people", reroll=known)
    if second_chance:
        turn.then_for(gang, KeepCompany(roll, subject))
    else:
        _meet(turn, gang, row, roll, subject)


def _meet(turn: Turn, gang: Gang, row: Row, roll: Roll, subject: Subject) -> None:
    if not row.name or knows(gang, row.name):
        turn.tell(gang, "There is nobody new to meet.", roll)
        return
    turn.tell(gang, row.text, roll, lead=lead_of(row))
    if len(gang.people) < MOST_PEOPLE:
        _join(turn, gang, row, subject)
    else:
        turn.then_for(gang, MakeRoom(row.name, subject))


def _join(turn: Turn, gang: Gang, row: Row, subject: Subject) -> None:
    gang.people.append(Person(row.name, turn.game.cycle))
    turn.tell(gang, "now works with the gang.", lead=row.name)
    apply(turn, gang, row.effects, replace(subject, why=row.name))


class KeepCompany(Decision, frozen=True):
    """After a Toast, the roll for a person may be made again, once."""

    roll: Roll
    subject: Subject

    def ask(self, turn: Turn, gang: Gang) -> Question:
        row = turn.tables["people"].row(self.roll.total)
        keep = partial(_meet, turn, gang, row, self.roll, self.subject)

        def reroll() -> None:
            turn.tell(gang, f"The {row.name} is passed over for a re-roll.", self.roll)
            meet_someone(turn, gang, self.subject)

        return Question(
            f"Meet the {row.name}, or re-roll?",
            [Line(row.text, self.roll.text, lead=lead_of(row)), "If you re-roll, the second result stands."],
            [Option("keep", "Meet them", keep, tone=Tone.MAIN), Option("reroll", "Re-roll", reroll)],
            default=Default(f"It meets the {row.name}.", keep),
        )


class MakeRoom(Decision, frozen=True):
    """A fourth person is turned away, or takes the place of one of the three."""

    name: str
    subject: Subject

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        people = turn.tables["people"]
        newcomer = people.named(self.name)
        if newcomer is None or knows(gang, self.name):
            return None

        def decline() -> None:
            turn.tell(gang, "is turned away.", lead=self.name)

        def dismiss(name: str) -> None:
            lose_person(turn, gang, name, "is dismissed")
            _join(turn, gang, newcomer, self.subject)

        lines: Lines = [f"A gang keeps {MOST_PEOPLE} People of Interest at most. Dismissing one is 1 Heat next cycle."]
        lines += (Line(row.text, lead=lead_of(row)) for person in gang.people if (row := people.named(person.name)))
        dismissals = [Option(held.name, f"Dismiss {held.name}", partial(dismiss, held.name)) for held in gang.people]
        return Question(
            f"Make room for the {self.name}?",
            lines,
            [Option("decline", "Turn them away", decline, tone=Tone.MAIN), *dismissals],
            default=Default(f"The {self.name} is turned away.", decline),
        )


class CheckPeople(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        game = turn.game
        checks = [
            (person.name, *roll_row(turn, gang, "people_check"))
            for person in gang.people
            if not (game.settings.people_skip_first_check and person.since == game.cycle)
        ]
        # The best rolls first: reputation is gained before it is lost, which matters at its floor of 1.
        for name, roll, row in sorted(checks, key=lambda check: -check[1].total):
            turn.tell(gang, row.text, roll, lead=f"{name}: {lead_of(row)}")
            apply(turn, gang, row.effects, Subject(name))


class PersonLeaves(TableRule, frozen=True):
    """A table effect: the person who is being checked leaves the gang."""

    def run(self, turn: Turn, gang: Gang, subject: Subject) -> None:
        lose_person(turn, gang, subject.why, "leaves")
