"""One running account of a gang's rises in value, so that shopping in an app is neither free nor paid for twice."""

from collections.abc import Sequence
from functools import partial

from engine.model.fighter import Fighter, Item
from engine.model.gang import Gang
from engine.model.questions import Default, Number, Option, PickOne, PickSome, Question, Tone
from engine.model.refusal import Refusal
from engine.model.story import Change, Kind
from engine.model.trade import Budget
from engine.readers.cells import item_counts, item_text
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_credits, spend, stash, unstash
from engine.rules.necromunda.gangs.budgets import budgets_for, budgets_of, draw_on, terms
from engine.rules.necromunda.gangs.fighters import add_xp, fighter_option
from engine.rules.necromunda.gangs.wares import is_part_of_the_body, ware_named
from engine.rules.necromunda.roster_sync.advancing import advance_within, most_that_xp_buys
from engine.rules.necromunda.roster_sync.baselines import has_had_a_roster
from engine.rules.necromunda.roster_sync.gear import refit_for, ware_key, worth
from engine.rules.necromunda.roster_sync.marks import gained_and_lost
from engine.rules.necromunda.roster_sync.merging import Merge


def settle_founding(turn: Turn, gang: Gang, credits: int, why: str) -> None:
    """Move credits as part of founding, which a later roster may revise."""
    gang.sync.costed = True
    gang.sync.founding_credits += credits
    if credits:
        add_credits(turn, gang, credits, why)


def use_recorded_spending(gang: Gang, rise: int, account: list[str]) -> int:
    """What is left of a rise once the spending that the books already show is set against it."""
    sync = gang.sync
    unlisted = max(0, min(rise, sync.unlisted_value))
    prepaid = max(0, min(rise - unlisted, sync.prepaid))
    sync.unlisted_value -= unlisted
    sync.prepaid -= prepaid
    sync.totalled = min(sync.totalled, sync.unlisted_value)
    if unlisted + prepaid:
        account.append(f"Already paid: {unlisted + prepaid:,} credits.")
    return rise - unlisted - prepaid


def set_aside_unused_spending(gang: Gang, account: list[str]) -> None:
    """Set aside declared spending that the roster did not use. It was paid, but no longer counts for rating."""
    sync = gang.sync
    if unused := sync.unlisted_value - sync.totalled:
        sync.unlisted_value, sync.prepaid = sync.totalled, sync.prepaid + unused
        account.append(f"Paid, but not on this roster: {unused:,} credits. That is kept for a later one.")


def stock_stash(scene: Scene, gang: Gang, listed: Sequence[Item], account: list[str]) -> list[Item]:
    """Add what is new in a roster's stash, and return it. An import takes nothing out that nobody carries."""
    _, refit = refit_for(scene, gang.stash, gang.sync.stated_stash, list(listed))
    gang.sync.stated_stash = item_counts(listed)
    for item in refit.gained:
        stash(gang, item)
        account.append(f"New in the stash: {item_text(item)}.")
    return refit.gained


def replace_stash(scene: Scene, gang: Gang, listed: Sequence[Item], account: list[str]) -> None:
    """While a gang is being founded, a roster's stash takes the place of the last roster's."""
    before = item_counts(gang.stash)
    gang.stash, _ = refit_for(scene, gang.stash, gang.sync.stated_stash, [])
    for item in refit_for(scene, [], {}, list(listed))[1].gained:
        stash(gang, item)
    gang.sync.stated_stash = item_counts(listed)
    account += [f"The stash {move}." for move in gained_and_lost("gains", "loses", before, item_counts(gang.stash))]


def move_gear(scene: Scene, gang: Gang, merge: Merge, account: list[str], *, first_roster: bool) -> int:
    """Move gear to and from the stash, and return the rise in value that is left to explain."""
    rise = merge.rise - merge.advances + worth(merge.shed)
    if merge.advances:
        account.append(f"Advances bought with XP: {merge.advances:,} credits of value, at no charge.")
    for item in (item for item in merge.shed if (item.value or item.bound) and not is_part_of_the_body(scene, item)):
        stash(gang, item)
        account.append(f"To the stash: {item_text(item)}.")
    if first_roster:
        # Its gear was bought at founding, even where the stash now holds loot of the same name.
        rise = use_recorded_spending(gang, rise, account)
    for item in merge.gained:
        wanted = item.count
        for held in [held for held in gang.stash if ware_key(scene, held.name) == ware_key(scene, item.name)]:
            if wanted and (rise > 0 or item.value or not held.value) and not (first_roster and rise <= 0 < held.value):
                taken = unstash(gang, held, min(held.count, wanted))
                item.value, item.paid, item.bound = taken.value, taken.paid, taken.bound
                rise -= worth([taken])
                wanted -= taken.count
                account.append(f"From the stash: {item_text(taken)}.")
        if wanted == item.count:
            merge.bought.append(item)
    return rise


def spend_budgets(scene: Scene, gang: Gang, bought: Sequence[Item], most: int, account: list[str]) -> None:
    """Take off the bill, up to `most`, what the gang's budgets pay for the gear that a roster has just shown."""
    owners = {id(item): fighter.id for fighter in gang.fighters.values() for item in fighter.gear}
    for item in bought:
        if ware := ware_named(scene, ware_key(scene, item.name)):
            price = max(0, min(worth([item]), most))
            left, lines = draw_on(gang, budgets_for(scene, gang, ware, owners.get(id(item), 0)), price, item.name)
            gang.sync.owed -= price - left
            most -= price - left
            account += lines


def enter_rise(gang: Gang, rise: int, unitemised: int, account: list[str]) -> None:
    """Book a change in value. A fall reduces the bill. Any excess is not refunded, but can be regained free of charge,
    in case it was a typo.
    """
    sync = gang.sync
    if rise < 0:
        off_bill = min(-rise, sync.owed)
        off_debt = min(-rise - off_bill, sync.debt)
        sync.owed -= off_bill
        sync.debt -= off_debt
        sync.fallen += -rise - off_bill - off_debt
        account += [f"No longer owed: {off_bill + off_debt:,} credits."] if off_bill + off_debt else []
        return
    if any(0 < item.value <= min(rise, unitemised) for item in gang.stash):
        # It may have come from the stash, so the bill asks before any declared spending is used up.
        unpaid = use_recorded_spending(gang, rise, [])
        sync.prepaid += rise - unpaid
    else:
        rise = use_recorded_spending(gang, rise, account)
    if restored := min(rise, unitemised, sync.fallen):
        sync.fallen -= restored
        account.append(f"Back after an earlier fall: {restored:,} credits of value, at no charge.")
    if rise > restored:
        sync.itemised = not unitemised and (sync.itemised or not sync.owed)
        sync.owed += rise - restored


def account_by_hand(scene: Scene, gang: Gang, merge: Merge, account: list[str]) -> None:
    billed = gang.sync.owed
    rise = move_gear(scene, gang, merge, account, first_roster=not has_had_a_roster(gang))
    enter_rise(gang, rise, merge.unitemised, account)
    spend_budgets(scene, gang, merge.bought, gang.sync.owed - billed, account)


def enter_total(gang: Gang, unlisted: int, account: list[str], *, seen: bool) -> None:
    """Book a file of totals against the previous one, so that an old file leaves declared spending alone. A fall may be
    a death, so value is regained free only from a file that has been `seen` before.
    """
    sync = gang.sync
    totalled = min(sync.totalled, sync.unlisted_value)
    sync.unlisted_value -= totalled
    sync.totalled = 0
    rise = unlisted - totalled
    restored = max(0, min(rise, sync.fallen)) if seen else 0
    enter_rise(gang, rise - restored, 0, account)
    sync.fallen -= restored
    if rise > restored:
        sync.itemised = False
        set_aside_unused_spending(gang, account)
    sync.unlisted_value += unlisted
    sync.totalled = unlisted


def declare_spending(turn: Turn, gang: Gang, spent: int, why: str, free: int = 0) -> None:
    """Declared spending pays the open bill first. The rest counts for rating until a roster shows what it bought."""
    shown = min(spent, gang.sync.owed)
    uncovered, lines = draw_on(gang, budgets_of(turn, gang), min(free, spent), "gear from its roster app")
    if uncovered or free > spent:
        raise Refusal("The free gear can be no more than what you spent, or than what you have to spend.")
    for line in lines:
        turn.tell(gang, line)
    spend_unless_owed(turn, gang, spent - free, why)
    gang.sync.owed -= shown
    gang.sync.unlisted_value += spent - shown
    if shown:
        turn.tell(gang, f"That pays for {shown:,} credits of what its roster already shows.")


def spend_unless_owed(turn: Turn, gang: Gang, amount: int, why: str) -> None:
    if amount and gang.credits >= amount > gang.credits - gang.sync.debt:
        raise Refusal(f"{gang.name} owes {gang.sync.debt:,} credits for its roster, due at the end of the cycle.")
    spend(turn, gang, amount, why)


def collect_debt(turn: Turn, gang: Gang, why: str = "Owed for fighters and gear") -> None:
    if paid := min(gang.sync.debt, gang.credits):
        gang.sync.debt -= paid
        add_credits(turn, gang, -paid, why)
    if gang.sync.debt:
        turn.tell(gang, f"Still owes {gang.sync.debt:,} credits, taken as each cycle ends.", headline=True)


def offer_charge(turn: Turn, gang: Gang) -> None:
    """There is one bill at a time, for all that is owed."""
    if gang.sync.owed:
        asked = (open_.id for open_ in turn.open_decisions(PayForRise) if open_.pending.gang == gang.id)
        turn.show(next(asked, "") or turn.open(gang, PayForRise()))


class PayForRise(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (owed := gang.sync.owed):
            return None
        due = max(0, owed - gang.sync.prepaid)
        short, pay = due > gang.credits, partial(self._pay, turn, gang)
        # The keys hold the amount, so that a button for an earlier bill does nothing.
        label = f"Pay {'all ' if short else ''}{min(due, gang.credits):,}" if due else "I have paid already"
        options = [Option(f"pay{owed}", label, pay, tone=Tone.MAIN if gang.sync.itemised else Tone.PLAIN)]
        if budgets_of(turn, gang):
            options.append(Option("budget", "It was free gear", more=partial(self._which_budget, turn, gang)))
        if any(item.value for item in gang.stash):
            options.append(Option("stash", "It came from the stash", more=partial(self._which_items, turn, gang)))
        if veterans := [one for one in gang.fighters.values() if one.xp and most_that_xp_buys(turn, one.xp)]:
            options.append(Option("xp", "It was an advance", more=partial(self._who_advanced, turn, gang, veterans)))
        options.append(Option(f"free{owed}", "Nothing to pay", partial(self._waive, turn, gang)))
        lines = [
            f"Your roster has gained {owed:,} credits of value that the books do not explain. "
            f"The gang has {gang.credits:,}.{' The rest would be a debt.' if short else ''}",
            f"Spending that you declared can cover {owed - due:,} of it." if due < owed else "",
            "Pay for anything you bought. If a cost is wrong, import again. The channel sees your answer.",
        ]
        default = Default(f"It pays {due:,} credits for what its roster has gained.", pay, risky=bool(due))
        if not gang.sync.itemised:  # it may be an advance, a gift or a slip
            default = Default("The bill for its roster stays open.", turn.keep_open)
        return Question("Pay for the new fighters and gear?", [*lines], options, default=default)

    def _pay(self, turn: Turn, gang: Gang) -> None:
        sync = gang.sync
        covered = min(sync.owed, sync.prepaid)
        sync.debt, sync.prepaid, sync.owed = sync.debt + sync.owed - covered, sync.prepaid - covered, 0
        with turn.story(Kind.GANG, f"{gang.name} settles up"):
            if covered:
                turn.tell(gang, f"Already paid: {covered:,} credits.")
            collect_debt(turn, gang, "New fighters and gear")

    def _waive(self, turn: Turn, gang: Gang) -> None:
        waived, gang.sync.owed = gang.sync.owed, 0
        with turn.story(Kind.GANG, f"{gang.name} settles up"):
            turn.tell(gang, f"says that {waived:,} credits of new value cost nothing.", lead=turn.actor.name)
            turn.tell(gang, "", change=Change("Wealth", gang.wealth - waived, gang.wealth))

    def _explained(self, turn: Turn, gang: Gang, value: int) -> None:
        gang.sync.owed = max(0, gang.sync.owed - value)
        if gang.sync.owed:
            turn.show(turn.open(gang, self))

    def _which_budget(self, turn: Turn, gang: Gang) -> Question:
        def spend_it(budget: Budget, value: int) -> None:
            with turn.story(Kind.GANG, f"{gang.name} settles up"):
                for line in draw_on(gang, [budget], value, "gear on its roster")[1]:
                    turn.tell(gang, line)
            self._explained(turn, gang, value)

        def asked(budget: Budget) -> Question:
            value = Number("Credits", partial(spend_it, budget), 1, min(budget.credits, gang.sync.owed))
            return Question(f"How much does {budget.why} pay for?", [f"It has {terms(gang, budget)}."], entry=value)

        choices = [
            Option(f"{place} {budget.why}", budget.why, more=partial(asked, budget), detail=terms(gang, budget))
            for place, budget in enumerate(budgets_of(turn, gang))
        ]
        return Question("Which gift was it?", entry=PickOne("gift", choices))

    def _which_items(self, turn: Turn, gang: Gang) -> Question:
        held = {f"{item.name} {item.value} {item.paid}": item for item in gang.stash if item.value}
        choices = [Option(key, item.name, detail=f"{item.value:,} credits") for key, item in held.items()]
        return Question(
            "Which items left the stash?",
            ["One of each that you pick is taken out."],
            entry=PickSome("item", choices, lambda keys: self._unstash(turn, gang, [held[key] for key in keys])),
        )

    def _unstash(self, turn: Turn, gang: Gang, items: list[Item]) -> None:
        taken = [unstash(gang, item) for item in items]
        turn.tell(gang, f"From the stash: {', '.join(item.name for item in taken)}")
        self._explained(turn, gang, worth(taken))

    def _who_advanced(self, turn: Turn, gang: Gang, veterans: list[Fighter]) -> Question:
        def asked(one: Fighter) -> Question:
            spent = Number("XP spent", partial(self._spend_xp, turn, gang, one), 1, one.xp)
            return Question(f"How much of {one.name}'s {one.xp} XP did they spend?", entry=spent)

        choices = [fighter_option(one, more=partial(asked, one), detail=f"{one.xp} XP") for one in veterans]
        return Question("Who bought an advance?", entry=PickOne("fighter", choices))

    def _spend_xp(self, turn: Turn, gang: Gang, fighter: Fighter, xp: int) -> None:
        value = advance_within(turn, gang.sync.owed, xp)
        if not value:
            raise Refusal(f"No advance costs as little as {xp} XP.")
        with turn.story(Kind.GANG, f"{gang.name} settles up"):
            add_xp(turn, gang, fighter, -xp, f"bought an advance worth {value:,} credits.")
        self._explained(turn, gang, value)
