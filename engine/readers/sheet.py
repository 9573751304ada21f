"""A roster from a sheet with a header row."""

import re
from contextlib import suppress
from itertools import accumulate

import msgspec

from engine.model.fighter import STATS
from engine.model.limits import MAX_FIGHTERS, check_number, clean_name
from engine.model.names import fold
from engine.model.refusal import Refusal
from engine.model.roster_sync import Stated
from engine.readers import cells, edition
from engine.readers.grid import Grid, Headings, Row, columns_of, is_header
from engine.readers.non_fighters import Heading, add_gear, add_to_stash, add_under, as_heading, drop_non_fighters
from engine.readers.ranks import exact_rank, rank_of
from engine.readers.roster import Roster, RosterFighter, Status
from engine.readers.totals import is_total, read_totals

_HEADINGS = {
    "name": "fightername name fighter names fighters gangername model character member ganger nickname",
    "cost": "totalcost totalcredits totalvalue total fightercost cost credits value creditvalue creditcost costcr "
    "currentcost currentvalue costincredits creds cr points pts price rating",
    "type": "type fightertype gangertype class unit unittype",
    "rank": "rank role gangerrole fighterrole category position",
    "xp": "xp exp experience currentxp",
    "status": "status state condition",
    "dead": "dead",
    "alive": "alive living",
    "active": "active",
    "retired": "retired",
    "captive": "captive captured",
    "notes": "notes note comments comment",
    "gang": "gang gangname",
    "quantity": "qty quantity",
    "availability": "availability rarity",
    "recovery": "recovery inrecovery",
    "gear": "gear equipment weapons weapon wargear armour armor loadout kit weaponsandgear weaponsgear",
    "skills": "skills skill",
    "injuries": "injuries injury lastinginjuries",
    "id": "id fighterid gangerid",
    "exported": "asexported",
}
HEADINGS: Headings = {column: words.split() for column, words in _HEADINGS.items()}
HEADINGS = {**HEADINGS, **{stat: [fold(stat)] for stat in STATS}, "Cl": ["cl", "cool"], "Ld": ["ld", "leadership"]}

_TICKS = frozenset({"y", "yes", "x", "true", "1", "✓", "✔", "☑", "✅"})
_CROSSES = frozenset({"n", "no", "false", "0", "✗", "✘", "☐", "❌"})
_WHEN = re.compile(r"(?:cycle|game|week) \d", re.IGNORECASE)
_COST_WORDS = ("cost", "costs", "credits", "points", "price", "value")
_SHORTEST_ID = 4  # anything shorter is a row number, which changes when the sheet is sorted


def is_price_list(grid: Grid) -> bool:
    kinds = (grid.cell(row, column) for row in grid.body for column in ("type", "rank"))
    return "availability" in grid.columns and not any(map(exact_rank, kinds))


def _drop_running_total(grid: Grid) -> None:
    """Ignore a Total column that is a running sum of the costs, and not each fighter's own total."""
    rows = (
        [*map(cells.as_amount, grid.cells(row, "cost")[:2]), None][:2] for row in grid.body if grid.cell(row, "name")
    )
    pairs = [(total, cost) for total, cost in rows if total and cost]
    if len(pairs) > 1 and [total for total, _ in pairs] == [*accumulate(cost for _, cost in pairs)]:
        del grid.columns["cost"][0]


def _remark_on_costs(roster: Roster, grid: Grid) -> None:
    header, (used, *others) = grid.header.cells, grid.columns["cost"]
    others += (place for place, cell in enumerate(header) if place != used and fold(cell).endswith(_COST_WORDS))
    if others:
        ignored = f"and leave out {cells.quoted(header[others[0]])}"
        roster.remarks.append(f"Costs are from the {cells.quoted(header[used])} column, {ignored}.")


def read_sheet(grid: Grid) -> Roster:
    if is_price_list(grid):
        raise Refusal("That looks like a price list, not a roster. An Arbitrator adds one with /prices upload.")
    if len({fold(gang) for row in grid.records() if (gang := grid.cell(row, "gang")) and grid.cell(row, "type")}) > 1:
        raise Refusal("That sheet's Gang column names several gangs. Give just one gang's rows.")
    roster = Roster()
    for row in grid.above:
        with cells.at(f"Row {row.number}"):
            read_totals(roster, row.cells)
    if edition.is_2026(grid):
        roster.remarks.append(edition.REMARK)
        for column in edition.COLUMNS_THAT_DIFFER:
            grid.columns.pop(column, None)
    _drop_running_total(grid)
    _remark_on_costs(roster, grid)
    heading = Heading()
    for row in grid.records():
        filled = [cell for cell in row.cells if cell]
        with cells.at(f"Row {row.number}"):
            if len(filled) == 1 and (new := as_heading(filled[0])):
                heading = new
            elif _starts_a_table(row) and is_header(row, HEADINGS):
                grid = Grid([], row, [], columns_of(row.cells, HEADINGS))
            elif _starts_a_table(row) and not heading.stash:
                roster.remarks.append(f"Row {row.number} starts another table, so I read no further.")
                break
            elif _starts_a_table(row):
                grid = Grid([], row, [], {"name": [0]} | columns_of(row.cells, HEADINGS))
            else:
                _read_row(roster, grid, row, heading)
    return drop_non_fighters(roster)


def _starts_a_table(row: Row) -> bool:
    filled = [fold(cell) for cell in row.cells if cell]
    costed = any(cell in _COST_WORDS for cell in filled[1:])
    return costed and not any(map(str.isdigit, "".join(filled))) and not any(map(exact_rank, filled[1:]))


def _kinds(grid: Grid, row: Row) -> tuple[str, str]:
    """The type and the rank. Beside a Name column, one headed Fighter or Model holds the type."""
    spare = grid.cells(row, "name")[1:] if "type" not in grid.columns else []
    return grid.cell(row, "type") or next(filter(rank_of, spare), ""), grid.cell(row, "rank")


def _quantity(grid: Grid, row: Row) -> int:
    text = grid.cell(row, "quantity")
    return 1 if cells.is_blank(text) else check_number(cells.amount(text, "A quantity"), "A quantity", 1, MAX_FIGHTERS)


def _read_row(roster: Roster, grid: Grid, row: Row, heading: Heading) -> None:
    name, cost = grid.cell(row, "name"), grid.cell(row, "cost")
    kinds = [kind for kind in _kinds(grid, row) if not cells.is_blank(kind)]
    typed = any(cells.as_amount(kind) is None and not is_total(kind) for kind in kinds)
    typed = typed and (not is_total(name) or any(map(rank_of, kinds)))
    filled = [cell for cell in row.cells if cell]
    if not (name and typed):
        if any(map(is_total, row.cells)) and (not name or is_total(name)) and cells.as_amount(cost) is not None:
            read_totals(roster, [next(filter(is_total, row.cells)), cost])
            return
        if read_totals(roster, row.cells):
            return
    if name and heading.stash and not any(map(rank_of, kinds)):
        add_to_stash(roster, name, cells.as_amount(cost) or 0, _quantity(grid, row))
    elif name and (cost or typed):
        add_under(heading, roster, _fighter(roster, grid, row, heading), _quantity(grid, row))
    elif typed and cost:
        raise Refusal("This fighter has no name.")
    elif not name and not cost and roster.fighters and (gear := _joined(grid, row, "gear")):
        add_gear(roster.fighters[-1], gear)
    elif not name and cost and cells.as_amount(cost) == roster.value:
        roster.rating = roster.value
    elif any(cells.as_amount(cell) is None for cell in filled) or cells.as_amount(cost):
        lacking = "cost" if name else "name"
        roster.remarks.append(f"Row {row.number} has no {lacking}, so I left it out: {cells.quoted(filled[0])}.")


def _joined(grid: Grid, row: Row, column: str) -> str | None:
    """A list that may be spread over several columns; None when the sheet has no such column."""
    return "\n".join(grid.cells(row, column)).strip() if column in grid.columns else None


def _fighter(roster: Roster, grid: Grid, row: Row, heading: Heading) -> RosterFighter:
    name, noted = cells.name_and_status(grid.cell(row, "name"))
    name = clean_name(name, "A fighter's name")
    fighter = RosterFighter(name, None, 0, status=heading.status or noted or _status(roster, grid, row))
    if cost := grid.cell(row, "cost"):
        fighter.cost = 0 if cost in ("-", "–", "—") else cells.amount(cost, f"The cost of {name}")
    elif not fighter.gone:
        raise Refusal(f"{name} has no cost. Write 0 for a fighter who was free.")
    if fold(grid.header.cells[grid.columns["cost"][0]]).startswith("total"):
        fighter.cost //= _quantity(grid, row)
    type, rank = map(cells.label, _kinds(grid, row))
    fighter.type = type or rank
    if type and rank:
        fighter.rank = exact_rank(rank)
    if len(source_id := cells.label(grid.cell(row, "id"))) >= _SHORTEST_ID:
        fighter.source_id = source_id
    if not cells.is_blank(xp := grid.cell(row, "xp")):
        fighter.xp = cells.amount(xp, f"The XP of {name}")
    for stat in STATS:
        text = grid.cell(row, stat)
        if text and (value := cells.cool(text) if stat == "Cl" else cells.characteristic(text)):
            fighter.profile[stat] = value
    gear, skills, injuries = (_joined(grid, row, column) for column in ("gear", "skills", "injuries"))
    fighter.gear = None if gear is None else cells.items(gear)
    fighter.skills = None if skills is None else cells.entries(skills)
    fighter.injuries = None if injuries is None else cells.entries(injuries)
    with suppress(msgspec.DecodeError):  # a line that the player added has none
        exported = msgspec.json.decode(grid.cell(row, "exported"), type=Stated)
        fighter.exported = exported if fold(exported.name) == fold(name) or fighter.source_id else None
    return fighter


def _status(roster: Roster, grid: Grid, row: Row) -> Status:
    for status in (Status.DEAD, Status.RETIRED, Status.CAPTIVE, Status.RECOVERY):
        mark = grid.cell(row, status)
        if fold(mark) in _TICKS or cells.noted_status(mark) is status or _WHEN.match(mark):
            return status
        if not cells.is_blank(mark) and fold(mark) not in _CROSSES and cells.status_of(mark) is not Status.ALIVE:
            roster.remarks.append(f"Row {row.number}: I did not take {cells.quoted(mark)} to mean {status}.")
    if fold(grid.cell(row, "alive")) in (*_CROSSES, "dead"):
        return Status.DEAD
    if fold(grid.cell(row, "active")) in _CROSSES:
        roster.remarks.append(f"Row {row.number} is not active, and I took it for alive. If not, give it a Status.")
    text = grid.cell(row, "status")
    if not text and (noted := cells.noted_status(grid.cell(row, "notes"))):
        return noted
    if known := cells.noted_status(text):
        return known
    roster.remarks.append(f"Row {row.number}: I do not know the status {cells.quoted(text)}, and took it for alive.")
    return Status.ALIVE
