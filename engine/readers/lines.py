"""A roster typed with one fighter to a line: "Grub - Leader - 245", "Grub (Forge Tyrant) 245cr"."""

import re

from engine.model.catalogues import shipped_wares
from engine.model.fighter import Rank
from engine.model.limits import clean_name
from engine.model.names import fold
from engine.model.refusal import Refusal
from engine.model.tables import shipped_tables
from engine.readers import cells
from engine.readers.card_lists import LONGEST_LINE
from engine.readers.cards import labelled
from engine.readers.grid import columns_of, filled_rows
from engine.readers.non_fighters import (
    Heading,
    add_gear,
    add_to_stash,
    add_under,
    as_heading,
    drop_non_fighters,
    is_ranked,
)
from engine.readers.ranks import common_rank, exact_rank, rank_of
from engine.readers.roster import Roster, RosterFighter
from engine.readers.sheet import HEADINGS
from engine.readers.spellings import (
    gear_parts,
    injury_in,
    is_from_a_chem,
    is_skill,
    misspelt_injuries,
    without_modifiers,
)
from engine.readers.totals import read_totals

EXAMPLE = "Grub - Leader - 245"

_CHEAPEST_GANG = 20
_LABELS = ("gear", "equipment", "weapons", "wargear", "skill", "skills", "injury", "injuries")
_BULLET = re.compile(r"^(?:[-*•·–—>#+]+ |[•·]|\d{1,3}[.)] )\s*")
_SEPARATOR = re.compile(r"\s*(?:[\t|;()\[\]–—]|,(?!\d{3}\b)|(?<!\d),|:(?=\s)|\s[-/=]+\s|\s-|-\s|\.{3,}|\s{3,})\s*")
_TIGHT_DASH = re.compile(r"(.+)-([^-]+)-(\d+\w*)")
_COOL = re.compile(r"\b(?:cl|cool)\b[ :=]*(\d{1,2})\+?", re.IGNORECASE)
_XP = re.compile(r"\bxp[ :=]*(\d{1,6})\b|\b(\d{1,6}) ?xp\b", re.IGNORECASE)
_PRICED = re.compile(rf"(?<![\w.,])(\d[\d,]{{0,8}} ?{cells.UNITS})(?![\w-])", re.IGNORECASE)
_ENDS_IN_NUMBER = re.compile(r"(.*\S) (\d[\d,]*)")
_COST_LABEL = re.compile(r"\b(?:cost|value)[ :=]+(?=\d)", re.IGNORECASE)
_COST_FIRST = re.compile(r"(\d{2,4}) ([^\d]+)")
_SEVERAL = re.compile(r"([1-9]\d?) ?[x×] (.+)", re.IGNORECASE)
_COUNT_AFTER = re.compile(r"^([^\d]+?) x ?([1-9]\d?)\b")
_WORKING = re.compile(r"\b\d{1,6}(?: ?\+ ?\d{1,6})+ ?= ?(?=\d)")
_SUM = re.compile(r"\b\d{2,6}(?: ?\+ ?\d{1,6})+\b")
_LAST_WORD = re.compile(r"(?<=\d) (dead|rip|kia|retired|captured)$", re.IGNORECASE)
_GEAR_PRICE = re.compile(rf" (?:\(\d+ ?(?:{cells.UNITS})?\)|\d+ ?{cells.UNITS}(?!\w)|\d*[05](?=,|$))", re.IGNORECASE)
_HELD_BY = re.compile(r"\b(captured|captive|killed) (?:by|of) [^,;|()–—-]+", re.IGNORECASE)


def _is_only_a_type(line: str) -> bool:
    parts = _parts(line[:LONGEST_LINE])
    return bool(parts) and all(map(exact_rank, parts))


def _with_cards_joined(lines: list[str]) -> list[str]:
    """Join a fighter's lines: one copied from a web page has their type, and perhaps cost, under their name."""
    types = [place for place, line in enumerate(lines) if _is_only_a_type(line)]
    # A type is a heading instead if fighters follow the last one.
    after = (line.strip()[:LONGEST_LINE] for line in lines[types[-1] + 1 :]) if types else ()
    headings = any(
        any(map(str.isdigit, line)) and cells.as_amount(line) is None and not read_totals(Roster(), _parts(line))
        for line in after
    )
    under_a_name, joined, name = set() if headings else set(types), list(lines), -1
    for place, line in enumerate(lines):
        wants_cost = name >= 0 and not any(map(str.isdigit, joined[name][:LONGEST_LINE]))
        if (name >= 0 and place in under_a_name) or (wants_cost and cells.as_amount(line) is not None):
            joined[name], joined[place] = f"{joined[name]} | {line}", ""
        elif line.strip():
            name = place
    return joined


def read_lines(text: str) -> Roster:
    roster = Roster()
    lines = _with_cards_joined(text.splitlines())
    heading, indent, bulleted = Heading(), 0, False
    for number, (line,) in filled_rows([line] for line in lines):
        depth = len(lines[number - 1]) - len(lines[number - 1].lstrip(" "))
        with cells.at(f"Line {number}"):
            if len(line) > LONGEST_LINE:
                raise Refusal(f"This is too long for a fighter. Write one to a line, such as “{EXAMPLE}”.")
            bullet = bool(_BULLET.match(line))
            line = _BULLET.sub("", line).replace("**", "").strip("` ")
            if roster.fighters and not heading.stash and _add_detail(roster.fighters[-1], *labelled(line)):
                continue
            line = _spelt_out(line)
            parts = _parts(line)
            _refuse_header(line, parts)
            ranked = any(map(exact_rank, parts))
            inset = depth > indent + 1 or (bullet and not bulleted and not (heading.stash or heading.status))
            if len(parts) <= 2 and (new := as_heading(line)):
                heading, bulleted = new, True
            elif not any(map(str.isalnum, line)) or (not ranked and read_totals(roster, parts)):
                continue
            elif heading.stash and not ranked:
                cost = _take_cost(parts := _parts(_PRICED.sub(r"|\1|", line)))
                add_to_stash(roster, ", ".join(parts), cost or 0)
            elif roster.fighters and inset and not ranked and not any(map(rank_of, parts[1:] or parts)):
                _add_unlabelled(roster.fighters[-1], [part for part in parts if cells.as_amount(part) is None])
            elif fighter := _fighter(((several := _SEVERAL.fullmatch(line)) and several[2]) or line):
                if several and not fighter.type and exact_rank(fighter.name):
                    fighter.type = fighter.name
                add_under(heading, roster, fighter, int(several[1]) if several else 1)
                indent, bulleted = depth, bullet
            else:
                roster.remarks.append(f"Line {number} has no cost, so I left it out: {cells.quoted(line)}.")
    # Any text has lines that end in a number.
    costs = [fighter.cost for fighter in roster.fighters]
    if not any(map(is_ranked, roster.fighters)) and (len(roster.remarks) > len(costs) or sum(costs) < _CHEAPEST_GANG):
        roster.fighters = []
    return drop_non_fighters(roster)


def _is_injury(text: str) -> bool:
    """A misspelling counts only of a whole name, so that a note such as "Hard" is not taken for a Hand Injury."""
    injuries, plain = shipped_tables()["injuries"], without_modifiers(text).strip()
    misspelt = any(abs(len(row.name) - len(plain)) <= 1 for row in misspelt_injuries(plain, injuries))
    return is_from_a_chem(text) or injury_in(text, injuries) is not None or misspelt


def _add_unlabelled(fighter: RosterFighter, parts: list[str]) -> None:
    """Words after a fighter's cost, or set in under their line, are injuries, skills or else gear."""
    for part in cells.entries(";".join([*parts, ""])):
        is_ware = fold(gear_parts(cells.items(f"{part};")[0].name)[0]) in shipped_wares()
        if not is_ware and _is_injury(part):
            fighter.injuries = cells.within_limit([*(fighter.injuries or []), part])
        elif not is_ware and is_skill(part):
            fighter.skills = cells.within_limit([*(fighter.skills or []), part])
        elif fold(part) not in _LABELS:
            fighter.gear_may_be_a_note = not is_ware and (fighter.gear_may_be_a_note or not fighter.gear)
            add_gear(fighter, f"{part};")


def _spelt_out(line: str) -> str:
    """With sums worked, a count put first, and a death in plain words."""
    line = without_modifiers(line) if _is_injury(line) else line
    line = _SUM.sub(lambda terms: str(sum(map(int, terms[0].split("+")))), _WORKING.sub("", line))
    line = _COUNT_AFTER.sub(r"\2x \1", line) if exact_rank(line.partition(" x")[0]) else line
    return f"{line.replace('~~', '')} | dead" if line.startswith("~~") else _LAST_WORD.sub(r" | \1", line)


def _add_detail(fighter: RosterFighter, column: str, value: str) -> bool:
    """From a line such as "Skills: Sprint" under theirs."""
    if column == "gear":
        add_gear(fighter, _GEAR_PRICE.sub("", value))
        fighter.gear_may_be_a_note = False
    elif column in ("skills", "injuries"):
        setattr(fighter, column, cells.entries(value))
    elif column == "xp" and value:
        fighter.xp = cells.amount(value, "XP")
    elif column == "Cl" and cells.characteristic(value):
        fighter.profile["Cl"] = cells.cool(value)
    elif column == "status" and (status := cells.noted_status(value)):
        fighter.status = status
    else:
        return column == "notes"
    return True


def _refuse_header(line: str, parts: list[str]) -> None:
    """Refuse a header with no Cost column, because another number would be mistaken for the cost."""
    columns = columns_of(parts, HEADINGS)
    if columns.get("type") == [0] and len(parts) > 2 and all(map(exact_rank, parts[1:])):
        raise Refusal("This sheet has a column for each fighter. Give each a row instead.")
    if len(columns) > 1 and len(columns.keys() & {"name", "cost"}) == 1 and not any(map(str.isdigit, "".join(parts))):
        if "  " in line and columns_of(line.split(), HEADINGS).keys() >= {"name", "cost"}:
            raise Refusal("I cannot tell these columns apart. Put a comma or a tab between them.")
        raise Refusal(f"This header has no {'Cost' if 'name' in columns else 'Name'} column.")


def _parts(line: str) -> list[str]:
    parts = [part.strip() for part in _SEPARATOR.split(line) if part.strip(' -:."')]
    parts = [part[1:-1] if part.count('"') == 2 and part[0] == part[-1] == '"' else part for part in parts]
    if len(parts) == 1 and (tight := _TIGHT_DASH.fullmatch(line)) and exact_rank(tight[2]):
        return list(tight.groups())
    return parts


def _take_cost(parts: list[str]) -> int | None:
    """Remove the cost from the parts. A number that opens the line, with another after it, only counts the rows."""
    numbers = [index for index, part in enumerate(parts) if cells.as_amount(part) is not None]
    if len(numbers) > 1 and numbers[0] == 0 and parts[0].isdecimal() and len(parts[0]) < 3:
        del parts[0]
        return _take_cost(parts)
    if len(numbers) > 1 and [index for index in numbers if _PRICED.fullmatch(parts[index])] != numbers[:1]:
        raise Refusal("I cannot tell which number is the cost. Leave only that one, or copy the header row too.")
    if numbers:
        cost = cells.amount(parts[numbers[0]], "A cost")
        parts[:] = [part for index, part in enumerate(parts) if index not in numbers]
        return cost
    for index in reversed(range(len(parts))):
        if ending := _ENDS_IN_NUMBER.fullmatch(parts[index]):
            parts[index] = ending[1]
            return cells.amount(ending[2], "A cost")
    return None


def _name_and_type(parts: list[str]) -> tuple[str, str]:
    """Remove both from the parts."""
    first = parts.pop(0)
    typed = next((part for test in (exact_rank, rank_of) for part in parts if test(part)), "")
    if typed and not (common_rank(first) and not exact_rank(typed)):
        between = parts[: parts.index(typed)]  # a nickname in brackets, or the rest of a name with a comma in it
        del parts[: len(between) + 1]
        return ", ".join([first, *between]), typed
    if parts and (exact_rank(first) or not (fold(parts[0]) in shipped_wares() or _is_injury(parts[0]))):
        second = parts.pop(0)
        return (second, first) if exact_rank(first) else (first, second)
    words = first.split()
    for cut in range(1, len(words)):
        if not exact_rank(first) and exact_rank(" ".join(words[cut:])):
            return " ".join(words[:cut]).removesuffix(" the"), " ".join(words[cut:])
    if len(words) > 1 and fold(words[0]) in map(fold, Rank) and not exact_rank(first) and not words[1].isdecimal():
        return " ".join(words[1:]), words[0]
    return first, ""


def _fighter(line: str) -> RosterFighter | None:
    if cost_first := _COST_FIRST.fullmatch(line):
        line = f"{cost_first[2]} | {cost_first[1]}" if rank_of(cost_first[2]) else line
    line = _HELD_BY.sub(r"\1 ", line)
    cool, xp = _COOL.search(line), _XP.search(line)
    line = _COST_LABEL.sub("|", _XP.sub("|", _COOL.sub("|", line)))
    parts = _parts(line) if _TIGHT_DASH.fullmatch(line) and " " not in line else _parts(_PRICED.sub(r"|\1|", line))
    targets = [part for part in parts if part.endswith("+") and cells.characteristic(part)]
    statuses = [part for part in parts[1:] if cells.noted_status(part)]
    parts = parts[:1] + [part for part in parts[1:] if part not in (*targets, *statuses)]
    cost = _take_cost(parts)
    if cost is None and len(parts) > 1 and any(map(exact_rank, parts)):
        raise Refusal(f"{cells.quoted(parts[0])} has no cost. Write each fighter like “{EXAMPLE}”.")
    if cost is None:
        return None
    if not parts:
        raise Refusal(f"This cost has no name beside it. Write each fighter like “{EXAMPLE}”.")
    name, type = _name_and_type(parts)
    fighter = RosterFighter(clean_name(name, "A fighter's name"), None, cost, cells.label(type))
    fighter.status = next(filter(None, map(cells.noted_status, statuses)), fighter.status)
    fighter.xp = int(xp[1] or xp[2]) if xp else None
    if value := cells.cool(cool[1] if cool else targets[0] if len(targets) == 1 else ""):
        fighter.profile["Cl"] = value
    _add_unlabelled(fighter, parts)
    return fighter
