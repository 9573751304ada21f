"""Visit Trading Post: one prompt for seeking, buying, selling, hiring and equipping. Each deal comes back to it."""

from functools import partial

from engine.model.gang import Gang
from engine.model.questions import MOST_BUTTONS, Act, Default, Option, PickOne, Question, Tone, confirm
from engine.model.story import Line
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.budgets import budget_lines
from engine.rules.necromunda.gangs.disguise import disguise_options
from engine.rules.necromunda.gangs.influences import event_in_force
from engine.rules.necromunda.post_battle.recovery import cure_options
from engine.rules.necromunda.roster_sync.composition import composition_warnings
from engine.rules.necromunda.trade.buying import buy_question, roster_app_question
from engine.rules.necromunda.trade.equipping import equip_question, equippable
from engine.rules.necromunda.trade.forgery import forgery_options
from engine.rules.necromunda.trade.habits import habit_options
from engine.rules.necromunda.trade.haggling import haggling_options
from engine.rules.necromunda.trade.hiring import TrimRetinue, hire_question, retirable, retirement_choices
from engine.rules.necromunda.trade.prices import bargains, shapes_prices
from engine.rules.necromunda.trade.purchase import Till
from engine.rules.necromunda.trade.rarities import ReadOmens, vase_options
from engine.rules.necromunda.trade.seeking import found_so_far, lie_options
from engine.rules.necromunda.trade.stash import sell_question
from engine.rules.necromunda.trade.using import item_options


def _deals(turn: Turn, gang: Gang) -> list[Option]:
    def ask_retire() -> Question:
        return Question("Retire whom?", entry=PickOne("fighter", retirement_choices(turn, gang, retirable(gang))))

    empty = "Your stash is empty."
    return [
        Option("buy", "Buy", more=partial(buy_question, Till(turn, gang))),
        Option("sell", "Sell", more=partial(sell_question, turn, gang), barred="" if gang.stash else empty),
        Option("hire", "Hire", more=partial(hire_question, turn, gang)),
        Option("equip", "Equip", more=partial(equip_question, turn, gang), barred="" if equippable(gang) else empty),
        Option("retire", "Retire", more=ask_retire, barred="" if retirable(gang) else "There is nobody to retire."),
        Option("app", "I shopped in my roster app", more=partial(roster_app_question, turn, gang)),
        *lie_options(turn, gang),
        *ruleset_of(turn.game).trading_options(turn, gang),
        *haggling_options(turn, gang),
        *forgery_options(turn, gang),
        *disguise_options(turn, gang),
        *cure_options(turn, gang),
        *item_options(turn, gang),
        *habit_options(turn, gang),
        *vase_options(turn, gang),
    ]


class TradingPost(Decision, frozen=True):
    @classmethod
    def comes_when(cls, turn: Turn) -> str:
        return f"You reach the Trading Post in your {ruleset_of(turn.game).wrap_up}."

    def stands(self, turn: Turn, gang: Gang) -> bool:
        return True

    def has_order(self, gang: Gang) -> bool:
        return gang.orders.skip_trading and not any(budget.one_visit for budget in gang.budgets)

    def ask(self, turn: Turn, gang: Gang) -> Question:
        stay = partial(turn.then_for, gang, self)
        leave = partial(turn.then_for, gang, ReadOmens(), TrimRetinue())
        unspent = [budget for budget in gang.budgets if budget.one_visit]

        def finish() -> None:
            """Only the player's own word gives up a budget. After a default it waits for the next visit."""
            for budget in unspent:
                gang.budgets.remove(budget)
                turn.tell(gang, f"{budget.why}: {budget.credits:,} unspent credits are lost.")
            leave()

        def leave_to_advance() -> None:
            for fighter in gang.fighters.values():
                fighter.xp_saved = None
            finish()

        def way_out(key: str, label: str, act: Act, tone: Tone = Tone.PLAIN) -> Option:
            if not unspent:
                return Option(key, label, act, tone=tone)
            lost = f"You lose the {sum(budget.credits for budget in unspent):,} free credits that are unspent."
            return Option(key, label, more=partial(confirm, "Leave the Trading Post?", [lost], act), tone=tone)

        seek = ruleset_of(turn.game).seek_option(turn, gang)
        deals = [deal.followed_by(stay) for deal in (seek, *_deals(turn, gang))]
        options = [way_out("done", "Done", finish, Tone.MAIN), *deals]
        if any(fighter.xp_saved is not None for fighter in gang.fighters.values()):
            options.append(way_out("advance", "Done, and spend saved XP", leave_to_advance))
        buttons = [option for option in options[:MOST_BUTTONS] if not option.barred]
        event, more = event_in_force(turn), [option for option in options if option not in buttons]
        return Question(
            "Trading Post",
            [
                f"You have {gang.credits:,} credits.",
                *budget_lines(turn, gang),
                "" if seek.barred and gang.visit.seek_total is None else found_so_far(turn, gang),
                *composition_warnings(gang),
                Line(event.text, lead=f"{event.name}:") if event and shapes_prices(event) else "",
                *(f"{bargain.name} price: good for one item, under Buy." for bargain in bargains(turn, gang)),
            ],
            buttons,
            PickOne("something else", more, overflow=True),
            default=Default("It leaves the Trading Post, and buys nothing more.", leave),
        )
