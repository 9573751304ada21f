"""The stored format of a campaign's state, and how an older one is brought up to date."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple


def _gather_memories(campaign: dict[str, Any]) -> None:
    for gang in _gangs(campaign):
        sync = gang.get("sync", {})
        memory = {key: sync.pop(key) for key in ("imported", "reimported", "mark", "last_checklist") if key in sync}
        gang["memory"] = {"departed": gang.pop("departed", []), **memory}


def _give_gangs_their_own_deadlines(campaign: dict[str, Any]) -> None:
    """Each gang that was being asked something keeps the deadline that it shared."""
    game, deadlines = campaign["game"], campaign.get("pace", {}).get("deadlines", {})
    cycle = game.get("cycle", 0)
    for decision in game.get("flow", {}).get("decisions", {}).values():
        lane, gang = decision.get("lane", ""), decision["pending"].get("gang", 0)
        for shared, phase in (("declarations", "declarations"), (lane, "actions"), ("downtime", "downtime")):
            if lane and gang and (deadline := deadlines.get(f"{cycle} {shared}")):
                deadlines[f"{cycle} {phase} {lane} {gang}"] = dict(deadline)


_GIFT = re.compile(
    r"(?P<why>.{1,100}?): (?:take|share|(?P<fighter>.+) comes with) up to (?P<credits>\d{1,6}) credits' worth of "
    r"(?P<goods>Common goods|gear|Stimms|(?:equipment|weapons|Melee weapons)(?= from your ))\b.*, free\..*"
)
_GIFT_TERMS = {
    "Common goods": {"goods": "common"},
    "gear": {},
    "Stimms": {"goods": "house list", "tagged": "stimm"},
    "equipment": {"goods": "house list"},
    "weapons": {"goods": "house list", "tagged": "weapon"},
    "Melee weapons": {"goods": "house list", "tagged": "melee"},
}


def _turn_gift_notes_into_budgets(campaign: dict[str, Any]) -> None:
    """Formats 1 and 2 kept free gear as a note. One for a fighter who is no longer known by that name stays a note."""
    for gang in _gangs(campaign):
        ids = {None: 0} | {fighter["name"]: fighter["id"] for fighter in gang.get("fighters", {}).values()}
        for note in list(gang.get("notes", [])):
            if (gift := _GIFT.fullmatch(note["text"])) and gift["fighter"] in ids:
                budget = {"why": gift["why"], "credits": int(gift["credits"]), "fighter": ids[gift["fighter"]]}
                gang.setdefault("budgets", []).append(budget | _GIFT_TERMS[gift["goods"]])
                if "Unstable" not in note["text"]:  # the table still needs to know that
                    gang["notes"].remove(note)


def _leave_as_read(campaign: dict[str, Any]) -> None:
    """For a change of encoding alone, which `parts.join` has dealt with already."""


# How format 2 read the words that are now refused as unclear.
_TIMES_AS_READ: dict[str, Callable[[re.Match[str]], str]] = {
    r"\b12(?:[:.](\d\d))? ?am\b": lambda said: f"00:{said[1] or '00'}",
    r"(?<![\w:.+/-])\d[:.]\d\d\b(?![./]\d| ?[ap]\.?m)": lambda said: f"0{said[0]}",
    r"^(\D+) morning$": lambda said: f"{said[1]} 9am",
    r"^(\D+) evening$": lambda said: f"{said[1]} 6pm",
    r"\bnext (?=mon\b|monday|tue|wed|thu|fri|sat|sun)": lambda _: "",
}


def _spell_out_deadlines(campaign: dict[str, Any]) -> None:
    """Each keeps falling when it did: "friday 7:30" was in the morning."""
    allowed = campaign.get("pace", {}).get("allowed", {})
    for stretch in allowed:
        for unclear, plain in _TIMES_AS_READ.items():
            allowed[stretch] = re.sub(unclear, plain, allowed[stretch], flags=re.IGNORECASE)


class Upgrade(NamedTuple):
    """`change` edits a campaign, as plain dicts and lists, in place."""

    change: Callable[[dict[str, Any]], None]
    covers: tuple[str, ...]  # the classes and fields whose old shape it deals with, such as "Gang.departed"


# What brings a campaign to each format from the one before. A released format's list never changes.
UPGRADES: dict[int, list[Upgrade]] = {
    2: [
        Upgrade(
            _gather_memories,
            (
                "Gang.departed",
                "RosterSync.imported",
                "RosterSync.reimported",
                "RosterSync.mark",
                "RosterSync.last_checklist",
            ),
        )
    ],
    3: [
        Upgrade(_leave_as_read, ("Gang.memory",)),
        Upgrade(_give_gangs_their_own_deadlines, ("Pace.deadlines",)),
        Upgrade(_turn_gift_notes_into_budgets, ("Gang.notes",)),
        Upgrade(_spell_out_deadlines, ()),
    ],
}


def current_format() -> int:
    return max(UPGRADES)


def upgrade(document: dict[str, Any], stored_format: int) -> dict[str, Any]:
    """Also for the campaign in an export file, once the caller has refused a newer format."""
    for later in range(stored_format + 1, current_format() + 1):
        for each in UPGRADES[later]:
            each.change(document)
    return document


def _gangs(campaign: dict[str, Any]) -> list[dict[str, Any]]:
    return list(campaign["game"].get("gangs", {}).values())
