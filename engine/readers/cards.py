"""Fighters who take several lines each, as in an app's print view, set out as the rows of a sheet."""

import re
from itertools import pairwise

from engine.model.fighter import STATS, Rank
from engine.model.names import fold
from engine.model.refusal import Refusal
from engine.readers import cells
from engine.readers.card_lists import read_lists
from engine.readers.grid import Grid, Row, columns_of, filled_rows
from engine.readers.ranks import common_rank, exact_rank
from engine.readers.roster import Roster
from engine.readers.sheet import HEADINGS, read_sheet
from engine.readers.totals import is_total

_LONGEST_HEAD = 12  # lines above a profile
_LONGEST_HEAD_LINE = 200
_FIGURE = r"""(?:\d{1,2}(?:[+"”″]|'')?\*?|[-–—])"""
_PHYSICAL, _MENTAL = STATS[:8], STATS[8:]  # some cards put a save between them
_IN_ROWS = (
    r"\b" + r"\s+".join(_PHYSICAL) + r"(?P<save>\s+Sv)?\s+" + r"\s+".join(_MENTAL) + r"(?P<experience>\s+XP)?",
    *(rf"\s+(?P<{stat}>{_FIGURE})" for stat in _PHYSICAL),
    rf"(?(save)\s+(?P<Sv>{_FIGURE}))",
    *(rf"\s+(?P<{stat}>{_FIGURE})" for stat in _MENTAL),
    r"(?(experience)\s+(?P<XP>\d+))",
)
_IN_PAIRS = (
    *(rf"\b{stat}\s+(?P<{stat}>{_FIGURE})(?:\s+|$)" for stat in _PHYSICAL),
    rf"(?:Sv\s+(?P<Sv>{_FIGURE})\s+)?",
    *(rf"\b{stat}\s+(?P<{stat}>{_FIGURE})(?:\s+|$)" for stat in _MENTAL),
    rf"(?:Sv\s+{_FIGURE}\s+)?",
    r"(?:XP\s+(?P<XP>\d+))?",
)
_IN_TWO_ROWS = (
    r"\b" + r"\s+".join(_PHYSICAL) + r"\s+Sv",
    *(rf"\s+(?P<{stat}>{_FIGURE})" for stat in (*_PHYSICAL, "Sv")),
    r"\s+" + r"\s+".join(_MENTAL) + r"(?P<typed>\s+Type\s+XP)?",
    *(rf"\s+(?P<{stat}>{_FIGURE})" for stat in _MENTAL),
    r"(?(typed)\s+[^\n(]{1,40}(?:\((?P<rank>[^(),\n]{1,30}))?.{0,100})",
)
_PROFILES = [re.compile("".join(pattern), re.IGNORECASE) for pattern in (_IN_ROWS, _IN_PAIRS, _IN_TWO_ROWS)]
_TYPE_AND_RANK = re.compile(r"([^()\t]{1,80}) \(([^(),]{1,30})[^()]{0,60}\)(?:, [^\t]{1,40})?")
_XP = re.compile(r"^XP\b[ \t:]*\n?(\d{1,6})\b", re.IGNORECASE | re.MULTILINE)
_COST = re.compile(rf"(?<![^\s(])(\d[\d,]{{0,8}}) ?(?:{cells.UNITS}(?!\w)|$)", re.IGNORECASE)
_MUNDA_MANAGERS_COST = re.compile(r"^ *(?:\d+|\*)\s{1,20}^ *Credits *$", re.MULTILINE)
_BREAK = re.compile(r"[\t|(),:•·–—]| - ")
_LABELLED = re.compile(r"[-*•\s]*([^\d:]{1,30}?)\**:\**(.*)")
_RULE_WITH_A_RANK = re.compile("gangfighter|ganghierarchy|promotion")
_HEADER = ["Name", "Type", "Rank", "Cost", "Status", "XP", *STATS, "Sv", "Skills", "Gear"]
_READ = "From cards I take names, costs, XP, profiles, skills and gear, but not injuries."
_HIDDEN = "Munda Manager's print view hides fighters in Recovery. If any are missing, tick Fighters in Recovery there."


def labelled(line: str) -> tuple[str, str]:
    """The column that a line such as "Cool: 4+" belongs in, if any, and its value."""
    match = _LABELLED.fullmatch(line)
    return (next(iter(columns_of([match[1]], HEADINGS)), ""), match[2].strip()) if match else ("", "")


def grid_of_labels(text: str) -> Grid | None:
    """Each fighter is a "Name:" line, with "Type:", "Cost:" and the like under it."""
    above: list[Row] = []
    cards: list[tuple[int, dict[str, str]]] = []
    for row in filled_rows([line] for line in text.splitlines()):
        column, value = labelled(row.cells[0])
        if column == "name":
            cards.append((row.number, {}))
        if not cards or not column or (column == "cost" and column in cards[-1][1]):
            above.append(row)
        else:
            card = cards[-1][1]
            card[column] = f"{card[column]}\n{value}" if column in card else value
    columns = list(dict.fromkeys(column for _, card in cards for column in card))
    if "cost" not in columns or (len(cards) == 1 and not {"type", "rank"} & {*columns}):
        return None
    body = [Row(number, [card.get(column, "") for column in columns]) for number, card in cards]
    return Grid(above, Row(0, columns), body, {column: [place] for place, column in enumerate(columns)})


def _head(lines: list[str], *, type_has_a_line: bool = False) -> dict[str, str]:
    """Take a fighter's name, type and cost off the end of the lines above their profile."""
    head: dict[str, str] = {}
    for _ in range(min(_LONGEST_HEAD, len(lines))):
        if "Name" in head and "Cost" in head:
            break
        line = lines.pop()[:_LONGEST_HEAD_LINE]
        if "Cost" not in head and (cost := _COST.search(line)):
            head["Cost"], line = cost[1], f"{line[: cost.start()]}|{line[cost.end() :]}"
        parts = [part.strip() for part in _BREAK.split(line) if part.strip(" -")]
        for part in reversed(parts):
            if fold(part) in HEADINGS["cost"]:
                continue
            if cells.status_of(part):
                head["Status"] = part
            elif common_rank(part) and "Rank" not in head:
                head["Rank"] = part
            elif not {"Type", "Name"} & {*head} and ((type_has_a_line and part == line) or _is_type(part, parts, head)):
                head["Type"] = part
            elif head.setdefault("Name", part) != part or is_total(part):
                return {}
    return head


def _is_type(part: str, line: list[str], head: dict[str, str]) -> bool:
    """Whether a line is a fighter's type.

    An unknown word is one if it follows the name, or stands alone with a rank.
    """
    with_its_rank = line == [part, head.get("Rank")] and "Cost" not in head
    return bool(exact_rank(part)) or part != line[0] or with_its_rank


def _type_and_rank(line: str) -> tuple[str, str] | None:
    match = _TYPE_AND_RANK.fullmatch(line)
    if match and common_rank(match[2]) and not _RULE_WITH_A_RANK.search(fold(line)) and not _COST.search(match[1]):
        return match[1].partition(" - ")[0], match[2]
    return None


def _without_controls(lines: list[str]) -> list[str]:
    """Drop the web page's tabs, buttons and badges from under a line such as "Bruiser (Ganger)", keeping the cost."""
    for place in range(len(lines) - 1, max(-1, len(lines) - 1 - _LONGEST_HEAD), -1):
        if pair := _type_and_rank(lines[place]):
            under = ["0" if line == "*" else line for line in lines[place + 1 :]]
            cost = [line for line in under if cells.as_amount(line) is not None][:1]
            statuses = [line for line in under if not cells.is_blank(line) and cells.status_of(line)]
            return [*lines[:place], *cost, " | ".join(pair), *statuses]
        if _heads_a_card(lines[place]):
            break
    return lines


def _heads(gaps: list[list[str]], *, subtitled: bool) -> list[dict[str, str]]:
    """Read each card's name, type and cost. All cards share a layout, which tells an unknown type from a name."""
    trials = [(_head([*lines]), lines[-_LONGEST_HEAD:]) for lines in gaps]
    apart = sum(head.get("Type") in lines and "Rank" in head for head, lines in trials)
    heads: list[dict[str, str]] = []
    for lines in gaps:
        head = _head(lines, type_has_a_line=subtitled or 2 * apart >= len(gaps))
        owned = head.get("Name") in (other.get("Name") for other in heads)
        if lines and owned and common_rank(head.get("Rank", "")) is Rank.BEAST:
            head["Name"] = lines.pop()  # a beast's card names its owner under its own name
        heads.append(head)
    return heads


def _heads_a_card(line: str) -> bool:
    """Whether a line starts a card: it gives a rank, and is not a list of rules or gear."""
    parts = [part.strip() for part in _BREAK.split(line[:_LONGEST_HEAD_LINE]) if part.strip()]
    listing = any(_RULE_WITH_A_RANK.search(fold(part)) or fold(part) in HEADINGS["gear"] for part in parts)
    return not listing and any(exact_rank(part) not in (None, Rank.BEAST) for part in parts)


def read_cards(text: str) -> Roster | None:
    """Each fighter is a card: a name, type and cost in some order, then a profile, then its lists."""
    text = "\n".join(text.splitlines())
    profiles = max((list(pattern.finditer(text)) for pattern in _PROFILES), key=len)
    if not profiles:
        return None
    edges = [0, *(edge for profile in profiles for edge in profile.span()), len(text)]
    as_pasted = [[*filter(str.strip, text[start:end].split("\n"))] for start, end in [*pairwise(edges)][::2]]
    gaps = [[*map(str.strip, lines)] for lines in as_pasted]
    gaps[:-1] = map(_without_controls, gaps[:-1])
    heads = _heads(gaps[:-1], subtitled="typed" in profiles[0].groupdict())
    unread = [
        (lines[max(0, place - 1)], line) for lines in gaps for place, line in enumerate(lines) if _heads_a_card(line)
    ]
    if any(_COST.search(line) for _, line in unread):
        return None  # a typed list, with a profile under only some of its lines
    body = []
    for profile, head, rest, lines in zip(profiles, heads, gaps[1:], as_pasted[1:], strict=True):
        number = text.count("\n", 0, profile.start()) + 1
        if "Name" not in head or "Cost" not in head:
            raise Refusal(f"Line {number}: I cannot tell whose profile this is. Put a name and cost above it.")
        card = head | profile.groupdict("")
        card.setdefault("Rank", card.get("rank", ""))
        if not card.get("XP") and (stated := _XP.search("\n".join(rest))):
            card["XP"] = stated[1]
        with cells.at(f"Line {number}"):
            card |= read_lists(lines[: len(rest)])
        body.append(Row(number, [card.get(column, "") for column in _HEADER]))
    above = [Row(number, line.split("\t")) for number, line in enumerate(gaps[0], 1)]
    roster = read_sheet(Grid(above, Row(0, _HEADER), body, columns_of(_HEADER, HEADINGS)))
    for fighter in roster.fighters:  # a card may have been cut short, so one with no list says nothing
        fighter.skills, fighter.gear = fighter.skills or None, fighter.gear or None
    roster.remarks.append(_READ)
    for pair in unread:
        roster.remarks.append(f"I left out {cells.quoted(', '.join(pair))}, whose card has no profile that I can read.")
    if _MUNDA_MANAGERS_COST.search(text):
        roster.remarks.append(_HIDDEN)
    return roster
