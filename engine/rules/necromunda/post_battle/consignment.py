"""A Chem Dealer hands over a dose before a battle, and is paid in the Wrap-Up."""

from engine.model.bends import Bend
from engine.model.catalogues import HangersOn
from engine.model.gang import Gang
from engine.model.names import listed
from engine.model.questions import Default, Option, Question, Tone
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.fighters import remove_fighter


class PayForConsignments(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not gang.memory.consigned:
            return None
        bill, goods = (
            sum(item.paid or 0 for item in gang.memory.consigned),
            listed(item.name for item in gang.memory.consigned),
        )
        kinds = [kind for kind in turn.tables.of(HangersOn).hangers_on if Bend.CONSIGNMENT in kind.bends]

        def pay() -> None:
            books.spend(turn, gang, bill, f"Paid for {goods}")
            gang.memory.consigned = []

        def refuse() -> None:
            gang.memory.consigned = []
            gang.memory.shunned_by += [kind.name for kind in kinds if kind.name not in gang.memory.shunned_by]
            turn.tell(gang, f"Leaves {goods} unpaid for. No other dealer will work for it.", headline=True)
            for fighter in list(gang.fighters.values()):
                if turn.tables.of(HangersOn).kind_of(fighter) in kinds:
                    remove_fighter(turn, gang, fighter, "goes unpaid, and leaves", dead=False)

        short = books.cannot_afford(gang, bill)
        unpaid = Default("It cannot pay its Chem Dealer, who leaves for good.", refuse, risky=True)
        return Question(
            "Pay the Chem Dealer",
            [
                f"You owe {bill} credits for {goods}, and have {gang.credits:,}.",
                "If you do not pay, they leave, and you can never hire another.",
            ],
            [
                Option("pay", f"Pay {bill}", pay, tone=Tone.MAIN, barred=short),
                Option("refuse", "Do not pay", refuse, tone=Tone.DANGER),
            ],
            default=unpaid if short else Default(f"It pays the {bill} credits that it owes for {goods}.", pay),
        )
