"""All that an import does to a gang, short of moving its credits and telling anyone."""

from dataclasses import dataclass, field

from engine.model.copying import copied
from engine.model.gang import Gang
from engine.model.names import listed
from engine.model.settings import STANDARD_CREDITS
from engine.model.story import Card, Change, Kind, Line
from engine.readers.roster import Roster
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.holdings import reputation_of
from engine.rules.necromunda.roster_sync.baselines import has_had_a_roster, has_seen_totals, remember_totals
from engine.rules.necromunda.roster_sync.composition import founding_warnings
from engine.rules.necromunda.roster_sync.gear import worth
from engine.rules.necromunda.roster_sync.merging import Merge, is_founding, merge_fighters
from engine.rules.necromunda.roster_sync.paying import (
    enter_rise,
    enter_total,
    move_gear,
    replace_stash,
    set_aside_unused_spending,
    spend_budgets,
    stock_stash,
)
from engine.rules.necromunda.roster_sync.readings import Answers

RATING = "Rating"


@dataclass(slots=True)
class Plan:
    merge: Merge
    founding: bool  # the gang's first fighters are being paid for, at once and in full
    rating: Change
    owed: int = 0  # negative when a cheaper founding roster earns a refund
    account: list[str] = field(default_factory=list)  # how a rise in value is explained
    remarks: list[str] = field(default_factory=list)
    needs_ruling: str = ""  # why the Arbitrator must accept it

    @property
    def changes_nothing(self) -> bool:
        moved = self.merge.changes or self.merge.doubts or self.account or self.rating.before != self.rating.after
        return not (moved or self.owed or self.needs_ruling)


def lay_over(scene: Scene, gang: Gang, roster: Roster, answers: Answers = (), *, retire_absent: bool = False) -> Plan:
    """Change the gang's fighters, stash and running account to suit the roster."""
    sync, account = gang.sync, list[str]()
    rating, wealth, first_roster, billed = gang.rating, gang.wealth, not has_had_a_roster(gang), sync.owed
    merge = merge_fighters(scene, gang, roster, answers, retire_absent=retire_absent)
    unlisted = 0 if roster.fighters else max(0, roster.value - sum(one.cost for one in gang.fighters.values()))
    if is_founding(scene, gang):
        sync.unlisted_value = sync.totalled = unlisted
        if roster.stash or roster.credits is not None:  # a bare list of fighters says nothing of the stash
            replace_stash(scene, gang, roster.stash, account)
    elif roster.fighters:
        declared = sync.unlisted_value
        rise = move_gear(scene, gang, merge, account, first_roster=first_roster)
        stocked = stock_stash(scene, gang, roster.stash, account)
        enter_rise(gang, rise + worth(stocked), merge.unitemised, account)
        spend_budgets(scene, gang, [*merge.bought, *stocked], sync.owed - billed, account)
        if sync.unlisted_value < declared:
            set_aside_unused_spending(gang, account)
    else:
        _lay_totals_over(gang, roster, unlisted, merge, account)
    if not roster.fighters:
        remember_totals(gang, roster)
    owed = gang.wealth - wealth if is_founding(scene, gang) else max(0, sync.owed - billed)
    change = Change(RATING, rating, gang.rating - sum(fighter.cost for fighter, _ in merge.gone))
    plan = Plan(merge, is_founding(scene, gang) or not gang.sync.costed, change, owed, account)
    plan.remarks = [*roster.remarks, *merge.remarks]
    if merge.taken_as_copied:
        plan.remarks.append(
            f"I take the higher cost of {listed(merge.taken_as_copied)} as copied from the campaign. "
            "If it is really a purchase of your own, add its price with /fighter edit."
        )
    if plan.founding:
        sync.owed = billed
        plan.needs_ruling = _beyond_founding(scene, gang, roster, owed)
        plan.remarks += founding_warnings(gang)
    if not plan.needs_ruling:
        plan.remarks += _books_that_stand(scene, gang, roster, gang.credits - (owed if plan.founding else 0))
    return plan


def _lay_totals_over(gang: Gang, roster: Roster, unlisted: int, merge: Merge, account: list[str]) -> None:
    """Apply a file of totals. Returning to an earlier file while a bill is open counts as fixing a mistake."""
    sync, seen = gang.sync, has_seen_totals(gang, roster)
    lower = unlisted < sync.totalled
    if lower and seen and not sync.owed + sync.debt:
        merge.kept.append(Line(f"stays {gang.rating:,}, since you have imported this file before", lead=RATING))
        return
    if lower:
        merge.remarks.append("This rating is lower than your last file's. Check that this file is the newer.")
    enter_total(gang, unlisted, account, seen=seen)


def plan_for(scene: Scene, gang: Gang, roster: Roster, answers: Answers = ()) -> Plan:
    """What `lay_over` would do, with the gang left as it is."""
    return lay_over(scene, copied(gang), roster, answers)


def _stated_credits(gang: Gang, roster: Roster) -> int | None:
    """A sheet that says "Credits: 1000" is stating its budget, or the one that its app began with."""
    return None if roster.credits in (STANDARD_CREDITS, gang.sync.granted) else roster.credits


def _beyond_founding(scene: Scene, gang: Gang, roster: Roster, owed: int) -> str:
    if owed > gang.credits:
        return f"It is {owed - gang.credits:,} credits over what the gang has to spend."
    if (roster.reputation or 0) > reputation_of(scene, gang):
        return f"It brings a reputation of {roster.reputation:,}."
    if (credits := _stated_credits(gang, roster)) and credits != gang.credits and credits > gang.credits - owed:
        return f"It brings {credits:,} credits, where founding would leave {gang.credits - owed:,}."
    return ""


def _books_that_stand(scene: Scene, gang: Gang, roster: Roster, credits: int) -> list[str]:
    """An app has already taken off what is still to be paid here."""
    said_credits = None if roster.credits == credits - gang.sync.owed - gang.sync.debt else roster.credits
    figures = (("Credits", credits, said_credits), ("Reputation", reputation_of(scene, gang), roster.reputation))
    return [
        f"{what}: the campaign's {ours:,} stands, though the roster says {said:,}."
        for what, ours, said in figures
        if said not in (None, ours)
    ]


def preview(scene: Scene, gang: Gang, roster: Roster, answers: Answers = ()) -> Card:
    plan = plan_for(scene, gang, roster, answers)
    card = Card(Kind.GANG, f"{gang.name}: what this roster would change")
    if plan.rating.before != plan.rating.after:
        card.lines.append(Line("", change=plan.rating))
    card.add("Fighters", [*plan.merge.changes])
    card.add("Credits", [*plan.account, *_settlement(scene, gang, roster, plan)])
    card.add("Stays as the campaign has it", [*plan.merge.kept])
    card.add("Worth a look", [*plan.remarks])
    return card


def brought_along(scene: Scene, gang: Gang, roster: Roster, owed: int) -> tuple[int, int]:
    """The changes to credits and reputation when the Arbitrator accepts a roster. The campaign's own gains stay."""
    sync = gang.sync
    left = sync.granted + sync.founding_credits
    stated = _stated_credits(gang, roster)
    credits = -min(owed, left) if stated is None else stated - left
    unchanged = roster.reputation in (None, reputation_of(scene, gang))
    return credits, 0 if unchanged else max(1, roster.reputation or 1) - sync.founding_reputation


def _settlement(scene: Scene, gang: Gang, roster: Roster, plan: Plan) -> list[Line | str]:
    if not plan.founding:
        return [f"Not yet paid for: {plan.owed:,} credits. I will ask about that next."] if plan.owed else []
    credits, reputation = brought_along(scene, gang, roster, plan.owed) if plan.needs_ruling else (-plan.owed, 0)
    books = (("Credits", gang.credits, credits), ("Reputation", reputation_of(scene, gang), reputation))
    lines: list[Line | str] = [Line("", change=Change(what, now, max(0, now + by))) for what, now, by in books if by]
    return [*lines, f"{plan.needs_ruling} It needs the Arbitrator's yes." if plan.needs_ruling else ""]
