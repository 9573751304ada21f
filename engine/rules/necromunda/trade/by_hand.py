"""Adding, editing and retiring one fighter at a time. Each change is booked as a roster import would book it."""

from functools import partial

from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang
from engine.model.limits import check_number, clean_name
from engine.model.names import find, fold, listed, suggest
from engine.model.questions import PickOne, Question, Tone, confirm
from engine.model.refusal import Refusal
from engine.model.story import Change, Kind
from engine.readers import cells
from engine.readers.ranks import rank_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Command, Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import enlist, fighter_option, free_name
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.roster_sync.advancing import advance_within
from engine.rules.necromunda.roster_sync.baselines import rename
from engine.rules.necromunda.roster_sync.gear import Refit, equip, one_by_one
from engine.rules.necromunda.roster_sync.marks import copied_in, differences, joining, mark_fighter, mark_gang
from engine.rules.necromunda.roster_sync.merging import Merge, is_founding
from engine.rules.necromunda.roster_sync.planning import RATING
from engine.rules.necromunda.roster_sync.settling import settle, take_off_roster
from engine.rules.necromunda.roster_sync.unknowns import ask_about_unknowns, set_rank
from engine.rules.necromunda.trade.hiring import retirable, retirement_choices


def _rank_and_type(scene: Scene, gang: Gang, word: str) -> tuple[Rank, str]:
    type = clean_name(word, "A rank")
    rank = rank_of(type, gang.type)
    if rank is None:
        plain = [one.label for one in Rank]
        own = (word for words in type_of(scene, gang).ranks.values() for word in words)
        near = suggest(type, [*plain, *own], str, limit=1)
        advice = f"Did you mean {near[0]}?" if near else f"Give one of {listed(plain, 'or')}."
        raise Refusal(f"There is no rank called “{type}”. {advice}")
    return rank, "" if fold(type) == fold(rank) else type


class AddFighter(Command, frozen=True):
    name: str
    rank: str  # or the House's own word for one
    cost: int
    cool: int | None = None
    gear: str = ""

    def run(self, turn: Turn) -> None:
        gang = turn.acting_gang()
        rank, type = _rank_and_type(turn, gang, self.rank)
        if rank is Rank.LEADER and gang.leader:
            raise Refusal(f"A gang has one Leader, and yours is {gang.leader.name}.")
        rating, merge = gang.rating, Merge()
        fighter = enlist(gang, free_name(gang, self.name), rank, check_number(self.cost, "A cost", 0), type)
        if self.cool is not None:
            fighter.profile["Cl"] = check_number(self.cool, "Cool", 2, 12)
        merge.count_recruit(fighter, equip(turn, fighter, one_by_one(turn, gang, cells.items(self.gear))))
        with turn.story(Kind.GANG, f"{gang.name} updates its roster"):
            turn.tell(gang, joining(fighter), lead=fighter.name)
            settle(turn, gang, merge, rating)
        if gang.leader:  # otherwise the Leader may be the next one typed
            ask_about_unknowns(turn, gang)


class EditFighter(Command, frozen=True):
    """Change a fighter's details. A field left as None keeps its value."""

    fighter: str
    name: str | None = None
    rank: str | None = None
    cost: int | None = None
    xp: int | None = None
    cool: int | None = None
    gear: str | None = None

    def run(self, turn: Turn) -> None:
        gang = turn.acting_gang()
        fighter = find(self.fighter, gang.fighters.values(), lambda one: one.name, "fighter")
        rating, marked, before, merge = gang.rating, mark_gang(turn, gang), mark_fighter(fighter), Merge()
        with turn.story(Kind.GANG, f"{gang.name} updates its roster"):
            refit = self._edit(turn, gang, fighter)
            changed = differences(before, fighter)
            if not changed and self.rank is None:
                raise Refusal(f"That changes nothing about {fighter.name}. Fill in the options that you want changed.")
            if changed:
                turn.tell(gang, "; ".join(changed), lead=fighter.name)
            rise = fighter.cost - before.cost
            first_list = is_founding(turn, gang) or (not before.gear and rise < refit.value)
            advance = advance_within(turn, rise - (0 if first_list else refit.value), before.xp - fighter.xp)
            merge.count_change(fighter, rise, refit, advance, first_list=first_list)
            settle(turn, gang, merge, rating)
        copied_in(gang, marked)
        ask_about_unknowns(turn, gang)

    def _edit(self, turn: Turn, gang: Gang, fighter: Fighter) -> Refit:
        if self.name is not None:
            rename(gang, fighter, free_name(gang, self.name, fighter))
        if self.rank is not None:
            rank, fighter.type = _rank_and_type(turn, gang, self.rank)
            set_rank(turn, gang, fighter, rank)
        if self.cost is not None:
            fighter.cost = check_number(self.cost, "A cost", 0)
        if self.xp is not None:
            fighter.xp = check_number(self.xp, "XP", 0)
        if self.cool is not None:
            fighter.profile["Cl"] = check_number(self.cool, "Cool", 2, 12)
        if self.gear is None:
            return Refit([], [])
        return equip(turn, fighter, one_by_one(turn, gang, cells.items(self.gear)))


class RetireFighter(Menu, frozen=True):
    def ask(self, turn: Turn) -> Question:
        gang = turn.acting_gang()
        if not retirable(gang):
            raise Refusal(f"{gang.name} has nobody who can retire.")
        if is_founding(turn, gang):
            refunds = [fighter_option(one, more=partial(_offer_refund, turn, gang, one)) for one in retirable(gang)]
            return Question("Take a fighter off the roster", entry=PickOne("fighter", refunds))
        announce = partial(_announce_retirement, turn, gang, gang.rating)
        choices = [choice.followed_by(announce) for choice in retirement_choices(turn, gang, retirable(gang))]
        return Question("Retire a fighter", ["A captive cannot retire."], entry=PickOne("fighter", choices))


def _announce_retirement(turn: Turn, gang: Gang, rating: int) -> None:
    turn.show("")
    with turn.story(Kind.GANG, f"{gang.name} updates its roster") as story:
        story.lines += [line for line in turn.outcome.lines if line.gang == gang.id]
        turn.tell(gang, "", change=Change(RATING, rating, gang.rating))


def _offer_refund(turn: Turn, gang: Gang, fighter: Fighter) -> Question:
    def refund() -> None:
        take_off_roster(turn, gang, fighter)
        ask_about_unknowns(turn, gang)

    terms = f"The gang has not played yet, so it gets its {fighter.cost:,} credits back."
    return confirm(f"Take {fighter.name} off the roster?", [terms], refund, tone=Tone.DANGER)
