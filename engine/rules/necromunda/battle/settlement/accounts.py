"""Every line of the books that a battle can change. Each is described once: how it is read, and how it is put right.

The ledger records the change in what an account reads, and a correction posts to it.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, NamedTuple

from msgspec import json
from msgspec.structs import asdict, replace

from engine.model.fighter import Fighter, Item
from engine.model.gang import Gang, Note
from engine.model.settlement import Aside, Footing
from engine.model.story import Change
from engine.rules.kernel.ruleset import ruleset_of, rulesets
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.causes import amend_causes, causes_of
from engine.rules.necromunda.roster_sync.baselines import change_cost, note_healed

Tally = dict[str, int]  # a plain figure is under the empty name


def moved(before: Tally, after: Tally) -> Tally:
    if before == after:
        return {}
    return {what: by for what in after | before if (by := after.get(what, 0) - before.get(what, 0))}


@dataclass
class Desk:
    """One gang's books, open for a correction."""

    turn: Turn
    battle: int
    gang: Gang
    footing: Footing
    aside: Aside
    patterns: list[Fighter]  # the versions of its fighters that the battle knows, for the things that they had

    def say(self, text: str, lead: str = "", change: Change | None = None) -> None:
        self.turn.tell(self.gang, text, lead=lead, change=change)

    def move_items(self, held: list[Item], name: str, count: int, fighter: int = 0) -> int:
        """Add items to a stash or a fighter's gear, or remove those present. Removed items come back unchanged."""
        key = f"{fighter} {name}"
        known = (item for each in self.patterns for item in each.gear if item.name == name)
        like = self.aside.items.get(key) or next(known, None) or books.item_named(self.turn, name)
        named = [item for item in held if item.name == name]
        same = [item for item in named if replace(item, count=like.count) == like]
        if count > 0:
            if not same:
                same.append(replace(like, name=name, count=0))
                held += same
            same[0].count += count
            self.aside.items[key] = replace(same[0])
            return count
        owed = -count
        for item in (*same, *named):
            if taken := min(owed, item.count):
                self.aside.items[key] = replace(item)
                item.count, owed = item.count - taken, owed - taken
        held[:] = [item for item in held if item.count]
        return count + owed


class Shape(NamedTuple):
    """How a tally is kept in a field of `Applied`."""

    tally: Callable[[Any], Tally]
    kept: Callable[[Tally], object]


def _text(thing: object) -> str:
    return thing if isinstance(thing, str) else json.encode(thing).decode()


def tally_of(things: Iterable[object]) -> Tally:
    tally = Tally()
    for what in map(_text, things):
        tally[what] = tally.get(what, 0) + 1
    return tally


def listing(read: Callable[[str], object]) -> Shape:
    return Shape(tally_of, lambda tally: [read(what) for what in Counter(tally).elements()])


def _items(items: list[Item]) -> Tally:
    tally = Tally()
    for item in items:
        tally[item.name] = tally.get(item.name, 0) + item.count
    return tally


FIGURE = Shape(lambda figure: {"": int(figure)}, lambda tally: tally.get("", 0))


def edit_list(things: list[Any], thing: object, amount: int, *, once: bool = False) -> bool:
    """Add or remove one thing, as far as can be. Says whether anything changed."""
    before = len(things)
    for _ in range(abs(amount)):
        if amount > 0 and not (once and thing in things):
            things.append(thing)
        elif amount < 0 and thing in things:
            things.remove(thing)
    return len(things) != before


def _credits(desk: Desk, _: str, amount: int) -> None:
    gang = desk.gang
    short = f", {-amount - gang.credits:,} short" if -amount > gang.credits else ""
    books.add_credits(desk.turn, gang, amount, f"{gang.name}: {amount:+,} credits{short}")


def _reputation(desk: Desk, _: str, amount: int) -> None:
    books.add_reputation(desk.turn, desk.gang, amount, f"{desk.gang.name}: {amount:+} reputation")


def _resource(desk: Desk, name: str, amount: int) -> None:
    gang, has = desk.gang, desk.gang.resources.get(name, 0)
    short = f", {-amount - has:,} short" if -amount > has else ""
    books.add_resource(desk.turn, gang, name, amount, f"{gang.name}: {amount:+,} {name}{short}")


def _battles_fought(desk: Desk, _: str, amount: int) -> None:
    gang = desk.gang
    before, gang.battles_fought = gang.battles_fought, max(0, gang.battles_fought + amount)
    desk.say(gang.name, change=Change("Battles fought", before, gang.battles_fought))


def _enemies_taken_out(desk: Desk, _: str, amount: int) -> None:
    desk.gang.enemies_taken_out = max(0, desk.gang.enemies_taken_out + amount)


def _corpses(desk: Desk, _: str, amount: int) -> None:
    desk.gang.corpses = max(0, desk.gang.corpses + amount)


def _stash(desk: Desk, name: str, amount: int) -> None:
    gang = desk.gang
    if count := desk.move_items(gang.stash, name, amount):
        way = "To" if count > 0 else "Out of"
        desk.say(f"{way} the stash of {gang.name}: {name}{f' × {abs(count)}' if abs(count) > 1 else ''}")
    if count != amount:
        desk.say(f"{name} has left the stash of {gang.name} since. Settle that by hand.")


def _note(text: str) -> Note:
    return json.decode(text, type=Note)


def _notes_spent(desk: Desk, what: str, amount: int) -> None:
    if edit_list(desk.gang.notes, note := _note(what), -amount):
        desk.say(f"{desk.gang.name}: {note.source} is {'used up' if amount > 0 else 'given back'}.")


class GangAccount(NamedTuple):
    shape: Shape
    read: Callable[[Gang], Tally]
    post: Callable[[Desk, str, int], object]
    passing: bool = False  # it is wiped each cycle, so is corrected only in the battle's own


# By their fields in `Applied`.
_SHARED = {
    "credits": GangAccount(FIGURE, lambda gang: {"": gang.credits}, _credits),
    "reputation": GangAccount(FIGURE, lambda gang: {"": gang.earned_reputation}, _reputation),
    "battles_fought": GangAccount(FIGURE, lambda gang: {"": gang.battles_fought}, _battles_fought),
    "enemies_taken_out": GangAccount(FIGURE, lambda gang: {"": gang.enemies_taken_out}, _enemies_taken_out),
    "corpses": GangAccount(FIGURE, lambda gang: {"": gang.corpses}, _corpses, passing=True),
    "stash": GangAccount(Shape(dict, dict), lambda gang: _items(gang.stash), _stash),
    "resources": GangAccount(Shape(dict, dict), lambda gang: gang.resources, _resource),
    "notes_spent": GangAccount(
        listing(_note),
        lambda gang: {what: -count for what, count in tally_of(note for note in gang.notes if note.for_battle).items()},
        _notes_spent,
    ),
    "first_met": GangAccount(
        listing(int),
        lambda gang: tally_of(gang.fought_against),
        lambda desk, rival, amount: edit_list(desk.gang.fought_against, int(rival), amount, once=True),
    ),
    "used": GangAccount(
        listing(str),
        lambda gang: tally_of(gang.used),
        lambda desk, ability, amount: edit_list(desk.gang.used, ability, amount, once=True),
        passing=True,
    ),
}


class CampaignAccounts:
    """A campaign with lines of its own lists them in a subclass."""

    lines: ClassVar[dict[str, GangAccount]]


@cache
def gang_accounts() -> dict[str, GangAccount]:
    """Those of every kind of campaign, since a line that a gang does not use never moves."""
    own = (kind.lines for ruleset in rulesets().values() for kind in ruleset.own(CampaignAccounts))
    return _SHARED | {field: account for lines in own for field, account in lines.items()}


class FighterAccount(NamedTuple):
    read: Callable[[Fighter], Tally]
    post: Callable[[Desk, Fighter, str, int], object]
    passing: bool = False


def _xp(_: Desk, fighter: Fighter, __: str, amount: int) -> None:
    fighter.xp = max(0, fighter.xp + amount)


def _injury(desk: Desk, fighter: Fighter, name: str, amount: int) -> None:
    """The player may have copied it to their roster already, and an import must not bring it back."""
    note_healed(desk.gang, fighter, [name] * min(-amount, fighter.injuries.count(name)))
    edit_list(fighter.injuries, name, amount)


def _condition(field: str, *, passing: bool = False) -> FighterAccount:
    return FighterAccount(
        lambda fighter: {field: int(getattr(fighter, field))},
        lambda _, fighter, __, amount: setattr(fighter, field, amount > 0),
        passing,
    )


def _characteristic(_: Desk, fighter: Fighter, stat: str, amount: int) -> None:
    if stat in fighter.profile:
        fighter.profile[stat] = max(1, fighter.profile[stat] + amount)


def _recovery(desk: Desk, fighter: Fighter, until: str, amount: int) -> None:
    """Correct a Recovery. One that would keep the fighter from no more battles is left for the Wrap-Up to end."""
    game = desk.turn.game
    replaced = desk.aside.recoveries.get(fighter.id) == int(until)
    ending = int(until) == game.cycle and game.past_actions(desk.gang.id) and not replaced
    if ending or ruleset_of(game).recovery_is_over(desk.turn, desk.gang, desk.battle, int(until)):
        return
    if amount > 0 and 0 < fighter.recovery_until < int(until):
        desk.aside.recoveries[fighter.id] = fighter.recovery_until
    amend_causes(fighter, "recovery_until", int(until), desk.battle, amount)


def _convalescence(desk: Desk, fighter: Fighter, _: str, amount: int) -> None:
    if not ruleset_of(desk.turn.game).convalescence_is_over(desk.turn, desk.gang, desk.battle):
        amend_causes(fighter, "convalescing", True, desk.battle, amount)


def _captivity(desk: Desk, fighter: Fighter, captor: str, amount: int) -> None:
    held = fighter.captivity
    if held and amount < 0 and held.captor == int(captor):
        fighter.captivity = None
    elif not held and amount > 0 and int(captor) in desk.turn.game.gangs:
        versions = (each.captivity for each in desk.patterns if each.id == fighter.id)
        known = (desk.aside.captivities.get(fighter.id, {}).get(int(captor)), *versions)
        fighter.captivity = next((replace(each) for each in known if each and each.captor == int(captor)), None)


def _rescue_spent(_: Desk, fighter: Fighter, __: str, amount: int) -> None:
    if fighter.captivity:
        fighter.captivity.rescue_spent = amount > 0


FIGHTER_ACCOUNTS = {
    "xp": FighterAccount(lambda fighter: {"": fighter.xp}, _xp),
    "cost": FighterAccount(
        lambda fighter: {"": fighter.cost}, lambda desk, fighter, _, amount: change_cost(desk.gang, fighter, amount)
    ),
    "record": FighterAccount(
        lambda fighter: asdict(fighter.record),
        lambda _, fighter, figure, amount: setattr(fighter, "record", fighter.record.plus(figure, amount)),
    ),
    "injuries": FighterAccount(lambda fighter: tally_of(fighter.injuries), _injury),
    "skills": FighterAccount(
        lambda fighter: tally_of(fighter.skills),
        lambda _, fighter, name, amount: edit_list(fighter.skills, name, amount, once=True),
    ),
    "gear": FighterAccount(
        lambda fighter: _items(fighter.gear),
        lambda desk, fighter, name, amount: desk.move_items(fighter.gear, name, amount, fighter.id),
    ),
    "profile": FighterAccount(lambda fighter: fighter.profile, _characteristic),
    "recovery": FighterAccount(lambda f: {str(f.recovery_until): len(causes_of(f, "recovery_until"))}, _recovery),
    "critical": _condition("critical"),
    "ownerless": _condition("ownerless"),
    "convalescing": FighterAccount(lambda f: {"convalescing": len(causes_of(f, "convalescing"))}, _convalescence, True),
    "missing": _condition("missing", passing=True),
    "captivity": FighterAccount(lambda f: {str(f.captivity.captor): 1} if f.captivity else {}, _captivity),
    "rescue_spent": FighterAccount(
        lambda fighter: {"spent": int(bool(fighter.captivity and fighter.captivity.rescue_spent))}, _rescue_spent
    ),
}
