"""Changing today's books by the difference between a battle as it was settled and as it should have been."""

from collections.abc import Iterator

from engine.model.battle import Applied, Battle
from engine.model.fighter import Fighter, Rank
from engine.model.gang import Fortification, Gang, Person
from engine.model.names import fold, unused_name
from engine.model.story import Change
from engine.rules import books
from engine.rules.battle.card import fortification_in
from engine.rules.battle.sides import gang_sides
from engine.rules.corrections.merging import as_they_came_out, as_they_went_in, merged, merged_list, stash_difference
from engine.rules.fighters import remove_fighter
from engine.rules.heat import set_heat
from engine.rules.people.contacts import knows
from engine.rules.rosters.marks import differences, mark_fighter
from engine.rules.rosters.unknowns import set_rank
from engine.rules.territories import give_territory
from engine.rules.turn import Turn


def holder_after(battle: Battle) -> int:
    return battle.sides[0 if battle.taken_from else 1].gang


def fates(old: Applied, new: Applied) -> Iterator[tuple[Fighter, Fighter | None, Fighter | None]]:
    """Each fighter whom the two versions treat differently: before the battle, as settled, and as corrected."""
    for before in (as_they_went_in(new) | as_they_went_in(old)).values():
        settled, corrected = as_they_came_out(before, old), as_they_came_out(before, new)
        if settled != corrected:
            yield before, settled, corrected


def ledgers(turn: Turn, old: Battle, new: Battle) -> Iterator[tuple[Gang, Applied, Applied]]:
    for _, gang in gang_sides(turn, old):
        yield gang, old.applied.get(gang.id, Applied()), new.applied.get(gang.id, Applied())


def apply_difference(turn: Turn, old: Battle, new: Battle) -> None:
    _move_the_stake(turn, old, new)
    for gang, was, right in ledgers(turn, old, new):
        _correct_figures(turn, gang, was, right)
        _correct_holdings(turn, gang, was, right, same_cycle=(old.settled_in or old.cycle) == turn.game.cycle)
        if new.was_fought and not old.was_fought:
            _use_up_preparations(turn, gang, new, right)
        for before, settled, corrected in fates(was, right):
            _correct_fighter(turn, gang, before, settled, corrected)


def _move_the_stake(turn: Turn, old: Battle, new: Battle) -> None:
    territory, rightful = turn.game.territories.get(old.territory), turn.game.gangs.get(holder_after(new))
    if not old.territory or holder_after(old) == holder_after(new):
        return
    if territory and rightful and territory.holder == holder_after(old):
        give_territory(turn, territory, rightful)
    elif not (territory and rightful and territory.holder == rightful.id):
        turn.tell(None, "has changed hands since, and stays put. Move it with /arbitrator territory.", lead=old.stake)


def _correct_figures(turn: Turn, gang: Gang, was: Applied, right: Applied) -> None:
    if credits := right.credits - was.credits:
        short = f", {-credits - gang.credits:,} short" if -credits > gang.credits else ""
        books.add_credits(turn, gang, credits, f"{gang.name}: {credits:+,} credits{short}")
    if reputation := right.reputation - was.reputation:
        books.add_reputation(turn, gang, reputation, f"{gang.name}: {reputation:+} reputation")
    if fought := right.battles_fought - was.battles_fought:
        before, gang.battles_fought = gang.battles_fought, max(0, gang.battles_fought + fought)
        turn.tell(gang, gang.name, change=Change("Battles fought", before, gang.battles_fought))
    gang.fought_against = list(dict.fromkeys(merged_list(gang.fought_against, was.first_met, right.first_met)))
    due = merged_list(gang.heat_due, was.heat_due, right.heat_due)
    for charge in merged_list([], gang.heat_due, due):
        turn.tell(gang, f"{gang.name}: {charge.why}, +{charge.amount} Heat next cycle.")
    for charge in merged_list([], right.heat_due, was.heat_due):
        fate = "is struck from the bill" if charge in gang.heat_due else "was billed already; use /arbitrator adjust"
        turn.tell(gang, f"{gang.name}: {charge.why} (+{charge.amount} Heat) {fate}.")
    gang.heat_due = due


def _correct_holdings(turn: Turn, gang: Gang, was: Applied, right: Applied, *, same_cycle: bool) -> None:
    if same_cycle:
        gang.used = merged_list(gang.used, was.used, right.used)
        gang.corpses = max(0, gang.corpses + right.corpses - was.corpses)
        if heat := right.heat - was.heat:
            set_heat(turn, gang, gang.heat + heat, f"{gang.name}: {heat:+} Heat")
    for name, count in stash_difference(was, right).items():
        if count > 0:
            books.gain_item(turn, gang, name, count)
        elif held := next((item for item in gang.stash if fold(item.name) == fold(name)), None):
            turn.tell(
                gang,
                f"Out of the stash of {gang.name}: {name} × {books.unstash(gang, held, min(-count, held.count)).count}",
            )
        else:
            turn.tell(gang, f"{gang.name} should not have had {name}, but it has left the stash since.")
    for name in set(was.people_lost) ^ set(right.people_lost):
        stays = name in was.people_lost
        if stays != knows(gang, name):
            gang.people = (
                [*gang.people, Person(name, turn.game.cycle)] if stays else [p for p in gang.people if p.name != name]
            )
            turn.tell(gang, f"{'is back with' if stays else 'is lost to'} {gang.name}.", lead=name)
    if right.fortification is Fortification.NONE and gang.fortification is Fortification.NONE:
        gang.fortification = was.fortification
    gang.inspired |= was.inspired and not right.inspired


def _use_up_preparations(turn: Turn, gang: Gang, battle: Battle, right: Applied) -> None:
    """They go in the battle's ledger, so that correcting it back returns them."""
    right.fortification, right.inspired = fortification_in(battle, gang), gang.inspired
    if right.fortification is not Fortification.NONE:
        gang.fortification = Fortification.NONE
        turn.tell(gang, f"{gang.name}: Fortify is used up.")
    if right.inspired:
        gang.inspired = False
        turn.tell(gang, f"{gang.name}: the Inspirational Speech is used up.")


def _correct_fighter(
    turn: Turn, gang: Gang, before: Fighter, settled: Fighter | None, corrected: Fighter | None
) -> None:
    present = gang.fighters.get(before.id)
    if settled is None and corrected and not present:
        revive(turn, gang, corrected)
    elif present and corrected is None:
        remove_fighter(turn, gang, present, "dies of their wounds")  # their gear is in the stash's difference
    elif present and settled and corrected:
        fighter = gang.fighters[before.id] = merged(present, settled, corrected)
        _lapse(turn, fighter)
        if said := list(differences(mark_fighter(present), fighter)):
            turn.tell(gang, "; ".join(said), lead=f"{fighter.name} of {gang.name}:")
        if settled.critical and not corrected.critical and not present.critical:
            turn.tell(gang, "has been to the Doc since. The fee and the result stand.", lead=fighter.name)


def _lapse(turn: Turn, fighter: Fighter) -> None:
    """Drop what would have ended by now, or could not be."""
    if 0 < fighter.recovery_until < turn.game.cycle:
        fighter.recovery_until = 0
    if fighter.captivity and fighter.captivity.captor not in turn.game.gangs:
        fighter.captivity = None


def revive(turn: Turn, gang: Gang, fighter: Fighter) -> None:
    gang.memory.departed = [gone for gone in gang.memory.departed if gone.id != fighter.id]
    if fighter.rank is Rank.LEADER and (successor := gang.leader):
        set_rank(turn, gang, successor, Rank.CHAMPION)
    fighter.name = unused_name(fighter.name, (other.name for other in gang.fighters.values()))
    _lapse(turn, fighter)
    gang.fighters = dict(sorted((gang.fighters | {fighter.id: fighter}).items()))
    turn.tell(gang, f"is back on the roster of {gang.name}.", lead=fighter.name, headline=True)
