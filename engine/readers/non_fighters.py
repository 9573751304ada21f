"""Lines with a name and a number that are not fighters: headings' contents, titles, totals and gear."""

import re
from copy import deepcopy
from dataclasses import dataclass

from engine.model.catalogues import shipped_wares
from engine.model.fighter import Item, Rank
from engine.model.limits import MAX_FIGHTERS, MAX_STASH_ENTRIES
from engine.model.names import fold
from engine.model.refusal import Refusal
from engine.readers import cells
from engine.readers.ranks import common_rank, rank_of
from engine.readers.roster import Roster, RosterFighter, Status

_HEAD_COUNT = re.compile(r"(?<=s) \(\d{1,2}\):?$")
_STASH = ("stash", "gangstash", "stashitems", "stashedequipment", "inventory")
_GONE = dict.fromkeys(("dead", "thedead", "deadfighters", "graveyard", "fallen", "deceased"), Status.DEAD)
_GONE |= dict.fromkeys(("retired", "retiredfighters", "formerfighters"), Status.RETIRED)
_FIGHTERS = ("fighters", "roster", "active", "activefighters")
_PLURALS = ("champions", "prospects", "specialists", "gangers", "juves", "brutes", "hangerson", "hiredguns")
_KINDS_OF_GEAR = ("weapon", "wargear", "gear", "equipment", "armour", "armor", "grenade", "item")
_CHEAPEST_FIGHTER = 10
_A_WHOLE_GANG = 1_000


@dataclass(frozen=True, slots=True)
class Heading:
    """What a line on its own says of the lines under it."""

    rank: Rank | None = None
    status: Status | None = None
    stash: bool = False


def as_heading(text: str) -> Heading | None:
    text = _HEAD_COUNT.sub("", text)
    word = fold(text)
    if word in _STASH or word in _GONE or word in _FIGHTERS or common_rank(text):
        return Heading(common_rank(text), _GONE.get(word), word in _STASH)
    return None


def is_ranked(fighter: RosterFighter) -> bool:
    return bool(fighter.rank or rank_of(fighter.type) or common_rank(fighter.name.rstrip("0123456789 #")))


def add_to_stash(roster: Roster, name: str, value: int, count: int = 1) -> None:
    for item in cells.items(f"{name};"):
        item.count *= count
        roster.stash.append(Item(item.name, value // item.count if count == 1 else value, item.count))
    if len(roster.stash) > MAX_STASH_ENTRIES:
        raise Refusal(f"A stash holds {MAX_STASH_ENTRIES} different entries at most.")


def add_under(heading: Heading, roster: Roster, fighter: RosterFighter, count: int = 1) -> None:
    if heading.stash and not is_ranked(fighter):
        add_to_stash(roster, fighter.name, fighter.cost, count)
        return
    if count == 1 and not fighter.type and fold(fighter.name) in _PLURALS:
        roster.remarks.append(f"I took {cells.quoted(fighter.name)} for a subtotal. Give each fighter a line.")
        return
    if not fighter.type:
        fighter.rank = heading.rank
    fighter.status = heading.status or fighter.status
    if count > 1:
        if len(roster.living) + count > MAX_FIGHTERS or fighter.gone:
            raise Refusal(f"A line can stand for several fighters only if they live, and are {MAX_FIGHTERS} at most.")
        roster.remarks.append(f"I read {cells.quoted(fighter.name)} as {count} fighters at {fighter.cost:,} each.")
        fighter.source_id = ""
    roster.fighters += [fighter, *(deepcopy(fighter) for _ in range(count - 1))]


def add_gear(fighter: RosterFighter, text: str) -> None:
    fighter.gear = [*(fighter.gear or []), *cells.items(text)]
    cells.within_limit([item.name for item in fighter.gear])


def _is_gear(entry: RosterFighter) -> bool:
    return fold(entry.type).removesuffix("s") in _KINDS_OF_GEAR if entry.type else fold(entry.name) in shipped_wares()


def drop_non_fighters(roster: Roster) -> Roster:
    """Among fighters with ranks, a line with none is kept unless it is plainly something else."""
    ranked = [fighter for fighter in roster.fighters if is_ranked(fighter)]
    if not ranked:
        return roster
    listed, total = roster.fighters, sum(fighter.cost for fighter in ranked if not fighter.gone)
    value, roster.fighters = roster.value, []
    for entry in listed:
        name = cells.quoted(entry.name)
        sums_up = len(ranked) > 1 and entry.cost in (total, value - entry.cost)
        if is_ranked(entry) or entry.gone:
            roster.fighters.append(entry)
        elif sums_up or entry.cost >= _A_WHOLE_GANG:
            roster.remarks.append(f"I took {name} for a title or a total. If it is a fighter, add a rank.")
        elif roster.fighters and _is_gear(entry):
            add_gear(roster.fighters[-1], entry.name)
            roster.remarks.append(f"I took {name} for gear that the cost of {roster.fighters[-1].name} includes.")
        elif not entry.type and 0 < entry.cost < _CHEAPEST_FIGHTER:
            roster.remarks.append(f"I left out {name}, which has no rank and costs too little for a fighter.")
        else:
            roster.fighters.append(entry)
    return roster
