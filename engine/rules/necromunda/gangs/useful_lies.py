"""A Whisper Merchant counts one D6 as a 6, and wants paying again after so many times."""

from functools import partial

from engine.model.bends import Bend
from engine.model.dice import Roll, parse, throw
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.questions import Default, Option, Question, Tone
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.fighters import remove_fighter
from engine.rules.necromunda.gangs.hangers_on import hanger_on_with
from engine.rules.necromunda.gangs.holdings import type_of

WRAP_UP_LIE = "useful lie"


def lies_left(gang: Gang) -> int:
    merchant = hanger_on_with(gang, Bend.USEFUL_LIES)
    return max(0, merchant[1].bends[Bend.USEFUL_LIES] - merchant[0].services) if merchant else 0


def can_lie_in_the_wrap_up(gang: Gang) -> bool:
    return WRAP_UP_LIE not in gang.used and lies_left(gang) > 0


def terms_of_a_lie(gang: Gang) -> str:
    return f"Lies left before your Whisper Merchant wants their fee again: {lies_left(gang)}."


def tell_a_lie(turn: Turn, gang: Gang, about: str) -> None:
    if merchant := hanger_on_with(gang, Bend.USEFUL_LIES):
        merchant[0].services += 1
        turn.tell(gang, f"tells a useful lie about {about}: one die counts as a 6.", lead=merchant[0].name)


def with_a_six(dice: str, roll: Roll) -> Roll | None:
    """The roll with its lowest die turned to a 6, if it is all D6s and that would change it."""
    if not roll.faces or min(roll.faces) == 6 or any(term.sides not in (0, 6) for term in parse(dice)):
        return None
    faces = list(roll.faces)
    faces[faces.index(min(faces))] = 6
    return throw(dice, lambda _: faces.pop(0))


class PayWhisperMerchant(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (found := hanger_on_with(gang, Bend.USEFUL_LIES)) or lies_left(gang):
            return None
        merchant, kind = found
        fee = kind.cost_to(type_of(turn, gang).house)
        leave = partial(remove_fighter, turn, gang, merchant, "goes unpaid, and leaves", dead=False)
        pay = partial(_pay, turn, gang, merchant, fee)
        return Question(
            f"{merchant.name} calls in the debt",
            [f"Pay their fee of {fee} credits again, or they leave. You have {gang.credits:,}."],
            [
                Option("pay", f"Pay {fee}", pay, tone=Tone.MAIN, barred=books.cannot_afford(gang, fee)),
                Option("leave", "Let them go", leave, tone=Tone.DANGER),
            ],
            default=Default(f"{merchant.name} goes unpaid, and leaves.", leave, risky=True),
        )


def _pay(turn: Turn, gang: Gang, merchant: Fighter, fee: int) -> None:
    books.spend(turn, gang, fee, f"{merchant.name}'s fee")
    merchant.services = 0
