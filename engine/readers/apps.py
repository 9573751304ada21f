"""The JSON that roster apps export: a YakTribe gang, or a Munda Manager campaign."""

import html

import msgspec
from msgspec import Struct, field

from engine.model.fighter import STATS, Item
from engine.model.limits import MAX_STASH_ENTRIES, clean_name
from engine.model.names import find, listed
from engine.model.refusal import Refusal
from engine.readers import cells
from engine.readers.roster import Roster, RosterFighter, Status

Figure = str | int | float | None  # the apps write most numbers as strings


class _Named(Struct):
    name: str
    qty: Figure = None


class _Ganger(Struct):
    name: str | int
    cost: Figure
    type: str | None = None
    ganger_id: Figure = None
    xp: Figure = None
    status: str | None = None
    equipment: list[_Named | str] | None = None
    skills: list[_Named | str] | None = None
    injuries: list[_Named | str] | None = None
    m: Figure = None
    ws: Figure = None
    bs: Figure = None
    s: Figure = None
    t: Figure = None
    w: Figure = None
    i: Figure = None
    a: Figure = None
    ld: Figure = None
    cl: Figure = None
    wil: Figure = None
    intelligence: Figure = field(default=None, name="int")


class _YakTribeGang(Struct):
    gangers: list[_Ganger]
    gang_name: str | None = None
    gang_type: str | None = None
    gang_rating: Figure = None
    credits: Figure = None
    reputation: Figure = None
    stash: list[_Named | str] | None = None


class _MundaGang(Struct):
    name: str
    rating: Figure
    type: str | None = None
    wealth: Figure = None
    credits: Figure = None
    reputation: Figure = None


class _Member(Struct):
    gangs: list[_MundaGang] | None = None


class _Export(Struct):
    gang: _YakTribeGang | None = None
    members: list[_Member] | None = None


def read_export(text: str, gang_name: str) -> Roster:
    unknown = "That JSON is neither a YakTribe gang nor a Munda Manager campaign"
    try:
        export = msgspec.json.decode(text, type=_Export)
    except msgspec.ValidationError as error:
        raise Refusal(f"{unknown}: {error}.") from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal(f"That JSON is cut off or damaged ({error}). Export it again.") from None
    if export.gang:
        return _yaktribe(export.gang)
    if export.members is not None:
        return _munda_manager([gang for member in export.members for gang in member.gangs or []], gang_name)
    raise Refusal(f"{unknown}.")


def _text(value: Figure) -> str:
    return "" if value is None else html.unescape(str(value)).strip()


def _figure(value: Figure, what: str) -> int | None:
    return None if cells.is_blank(_text(value)) else cells.amount(_text(value), what)


def _items(entries: list[_Named | str] | None) -> list[Item]:
    named = (entry if isinstance(entry, _Named) else _Named(entry) for entry in entries or [])
    items = (Item(cells.label(_text(entry.name)), count=_figure(entry.qty, "A quantity") or 1) for entry in named)
    return [item for item in items if item.name]


def _names(entries: list[_Named | str] | None) -> list[str]:
    return cells.within_limit([item.name for item in _items(entries)])


def _yaktribe(gang: _YakTribeGang) -> Roster:
    if not gang.gangers:
        raise Refusal("That YakTribe gang has no fighters.")
    roster = Roster(
        name=cells.label(_text(gang.gang_name)),
        type=cells.label(_text(gang.gang_type)),
        credits=_figure(gang.credits, "The gang's credits"),
        reputation=_figure(gang.reputation, "The gang's reputation"),
        rating=_figure(gang.gang_rating, "The gang's rating"),
        stash=_items(gang.stash),
    )
    if len(roster.stash) > MAX_STASH_ENTRIES:
        raise Refusal(f"A stash holds {MAX_STASH_ENTRIES} different entries at most.")
    for number, ganger in enumerate(gang.gangers, 1):
        with cells.at(f"Fighter {number}"):
            roster.fighters.append(_fighter(roster, ganger))
    return roster


def _fighter(roster: Roster, ganger: _Ganger) -> RosterFighter:
    name = clean_name(_text(ganger.name), "A fighter's name")
    status = cells.status_of(said := _text(ganger.status))
    if status is None:
        roster.remarks.append(f"I do not know the status {cells.quoted(said)}, and took {name} for alive.")
    stats = (getattr(ganger, "intelligence" if stat == "Int" else stat.lower()) for stat in STATS)
    profile = zip(STATS, (cells.characteristic(_text(value)) for value in stats), strict=True)
    gear = _items(ganger.equipment)
    cells.within_limit([item.name for item in gear])
    return RosterFighter(
        name,
        None,
        cells.amount(_text(ganger.cost), f"The cost of {name}"),
        cells.label(_text(ganger.type)),
        status or Status.ALIVE,
        source_id=cells.label(_text(ganger.ganger_id)),
        xp=_figure(ganger.xp, f"The XP of {name}"),
        profile={stat: value for stat, value in profile if value},
        skills=_names(ganger.skills),
        gear=gear,
        injuries=_names(ganger.injuries),
    )


def _munda_manager(gangs: list[_MundaGang], gang_name: str) -> Roster:
    if not gangs:
        raise Refusal("That Munda Manager campaign has no gangs.")
    if len(gangs) > 1 and not gang_name:
        raise Refusal(
            f"That file holds several gangs. Name one: {listed((cells.label(g.name) for g in gangs[:40]), 'or')}."
        )
    with cells.at("In that Munda Manager file"):
        gang = gangs[0] if len(gangs) == 1 else find(gang_name, gangs, lambda gang: cells.label(gang.name), "gang")
        rating = cells.amount(_text(gang.rating), "The gang's rating")
        credits = _figure(gang.credits, "The gang's credits")
        in_stash = (_figure(gang.wealth, "The gang's wealth") or 0) - rating - (credits or 0)
        return Roster(
            name=cells.label(gang.name),
            type=cells.label(gang.type or ""),
            credits=credits,
            reputation=_figure(gang.reputation, "The gang's reputation"),
            rating=rating,
            stash=[Item("Unlisted equipment", in_stash)] if in_stash > 0 else [],
            remarks=["Munda Manager's file has totals but no fighters. Paste them with /gang import when you can."],
        )
