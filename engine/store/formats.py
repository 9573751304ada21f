"""The stored format of a campaign's state, and how an older one is brought up to date."""

from collections.abc import Callable
from typing import Any

from engine.model.memory import unpacked_as_plain_data


def _gather_memories(campaign: dict[str, Any]) -> None:
    for gang in _gangs(campaign):
        sync = gang.get("sync", {})
        memory = {key: sync.pop(key) for key in ("imported", "reimported", "mark", "last_checklist") if key in sync}
        gang["memory"] = {"departed": gang.pop("departed", []), **memory}


# Each takes a campaign as plain dicts and lists, and changes it in place to the next format. Only ever append.
# A new field with a default needs none; renaming or retyping a field, a step or a decision does.
UPGRADES: list[Callable[[dict[str, Any]], None]] = [_gather_memories]


def current_format() -> int:
    return len(UPGRADES) + 1


def upgrade(document: dict[str, Any], stored_format: int) -> dict[str, Any]:
    """Also for the campaign in an export file, once the caller has refused a newer format."""
    for gang in _gangs(document):
        if isinstance(gang.get("memory"), bytes):
            gang["memory"] = unpacked_as_plain_data(gang["memory"])
    for step in UPGRADES[stored_format - 1 :]:
        step(document)
    return document


def _gangs(campaign: dict[str, Any]) -> list[dict[str, Any]]:
    return list(campaign["game"].get("gangs", {}).values())
