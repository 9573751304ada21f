"""Registering the slash commands with Discord only when they differ from what it has."""

from typing import Any

from discord import app_commands

# Only what we set: Discord adds ids and defaults of its own, and leaves out what is false or empty.
_COMPARED = (
    *("name", "description", "type", "required", "autocomplete", "value", "contexts", "default_member_permissions"),
    *("min_value", "max_value", "min_length", "max_length", "channel_types", "integration_types"),
)


async def sync_if_changed(tree: app_commands.CommandTree[Any]) -> None:
    registered = await tree.client.http.get_global_commands(tree.client.application_id)
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    if _by_name(registered) != _by_name(ours):
        await tree.sync()


def _by_name(commands: list[Any]) -> dict[str, Any]:
    return {command["name"]: _essence(command) for command in commands}


def _essence(part: dict[str, Any]) -> dict[str, Any]:
    own = {key: str(value) for key in _COMPARED if (value := part.get(key)) not in (None, []) and value is not False}
    return own | {key: [_essence(child) for child in part.get(key) or ()] for key in ("options", "choices")}
