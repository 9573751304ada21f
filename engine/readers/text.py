"""A roster from text, whether pasted or decoded from a file."""

import re

from engine.model.limits import MAX_FIGHTERS
from engine.model.names import fold, unused_name
from engine.model.refusal import Refusal
from engine.readers.apps import read_export
from engine.readers.cards import grid_of_labels, read_cards
from engine.readers.edition import drop_2026_figures
from engine.readers.grid import grid_in_text
from engine.readers.lines import EXAMPLE, read_lines
from engine.readers.roster import Roster
from engine.readers.sheet import HEADINGS, read_sheet

_CODE_FENCE = re.compile(r"^```\w*(?=\s)|```", re.MULTILINE)  # round text copied from a chat
_LONGEST_LIST = 100_000
_MOST_GONE = 100
_MOST_REMARKS = 8


def read_text(text: str, gang_name: str = "") -> Roster:
    """`gang_name` picks one gang out of a file that holds several."""
    text = _CODE_FENCE.sub("", text)
    opening = text.lstrip()[:1]
    if not opening:
        raise Refusal("That roster is empty.")
    if opening == "{" or "".join(text[:40].split()).startswith("[{"):
        return checked(read_export(text, gang_name))
    if opening == "<":
        raise Refusal("That is a web page or XML, which I cannot read. Paste the fighters, or upload a sheet.")
    if grid := grid_in_text(text, HEADINGS, lists="gear"):
        return with_fighters(read_sheet(grid))
    if len(text) > _LONGEST_LIST:
        raise Refusal("That has no header row with Name and Cost columns, and is too long for a list of fighters.")
    if grid := grid_of_labels(text):
        return with_fighters(read_sheet(grid))
    return with_fighters(read_cards(text) or read_lines(text))


def with_fighters(roster: Roster) -> Roster:
    if not roster.fighters:
        raise Refusal(
            f"I found no fighters in that. Give a sheet with Name and Cost columns, or lines such as “{EXAMPLE}”."
        )
    drop_2026_figures(roster)
    return checked(roster)


def checked(roster: Roster) -> Roster:
    """Check a roster against the limits, number any namesakes, and remark on totals that do not add up."""
    living = roster.living
    if len(living) > MAX_FIGHTERS:
        raise Refusal(f"A gang can have {MAX_FIGHTERS} fighters at most; that roster has {len(living):,}.")
    if len(roster.fighters) - len(living) > _MOST_GONE:
        raise Refusal(f"A roster can list {_MOST_GONE} dead or retired fighters at most.")
    names = {fold(fighter.name) for fighter in living}
    met: set[str] = set()
    for fighter in living:
        if fold(fighter.name) in met:
            fighter.name = unused_name(fighter.name, names)
            names.add(fold(fighter.name))
            roster.remarks.append(f"Two fighters share a name, so one is now {fighter.name}.")
        met.add(fold(fighter.name))
    if len(roster.remarks) > _MOST_REMARKS:
        roster.remarks[_MOST_REMARKS:] = [f"…and {len(roster.remarks) - _MOST_REMARKS:,} more like these."]
    if roster.rating not in (None, roster.value):
        roster.remarks.append(
            f"The roster gives its total as {roster.rating:,}, but its living fighters add up to {roster.value:,}. "
            "I go by the fighters."
        )
    return roster
