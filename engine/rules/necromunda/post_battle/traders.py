"""What a gang's own traders settle before it shops: a Trader's speciality, and a Tech Merchant's discount."""

from functools import partial

from engine.model.catalogues import HangersOn, Speciality
from engine.model.effects import Subject
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.names import with_article
from engine.model.questions import Default, Option, Question, nothing
from engine.model.story import Line
from engine.rules.kernel.steps import Decision, TableRule
from engine.rules.kernel.turn import Turn

_DISCOUNT = "D3x10"
_ASKED = "asked the speciality of"


class RollTradeDiscount(TableRule, frozen=True):
    def run(self, turn: Turn, gang: Gang, subject: Subject) -> None:
        if not gang.visit.discount:
            roll = turn.roll(gang, _DISCOUNT, "trade discount")
            gang.visit.discount = roll.total
            turn.tell(gang, f"can get {roll.total} credits off one item on this visit.", roll, lead=subject.why)


class AskSpecialities(TableRule, frozen=True):
    """Once a cycle for each who has none, however they came onto the roster."""

    def run(self, turn: Turn, gang: Gang, subject: Subject) -> None:
        for fighter in gang.fighters.values():
            kind, asked = turn.tables.of(HangersOn).kind_of(fighter), f"{_ASKED} {fighter.id}"
            if kind and kind.specialities and not fighter.speciality and asked not in gang.used:
                gang.used.append(asked)
                turn.then_for(gang, ChooseSpeciality(fighter.id))


def _specialise(turn: Turn, gang: Gang, trader: Fighter, speciality: Speciality) -> None:
    trader.speciality = speciality.name
    turn.tell(gang, f"is {with_article(speciality.name)}. {speciality.text}", lead=trader.name)


class ChooseSpeciality(Decision, frozen=True):
    fighter: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        trader = gang.fighters.get(self.fighter)
        if not trader or not (kind := turn.tables.of(HangersOn).kind_of(trader)) or not kind.specialities:
            return None
        return Question(
            f"What is {trader.name}'s speciality?",
            [Line(each.text, lead=f"{each.name}:") for each in kind.specialities],
            [
                Option(each.name, each.name, partial(_specialise, turn, gang, trader, each))
                for each in kind.specialities
            ],
            default=Default(f"{trader.name}'s speciality waits for the next cycle.", nothing),
        )
