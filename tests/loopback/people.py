"""Someone using Discord: slash commands, autocomplete, buttons, menus and forms."""

from typing import NamedTuple

from discord import AppCommandOptionType as OptionType
from discord import ComponentType, InteractionType, Permissions

from tests.loopback.calls import controls_of
from tests.loopback.world import APPLICATION, member_payload, user_payload

_NESTED = (OptionType.subcommand.value, OptionType.subcommand_group.value)
_MEMBER = Permissions(view_channel=True, send_messages=True, use_application_commands=True).value
_MANAGER = _MEMBER | Permissions(manage_channels=True, manage_guild=True).value


class Upload(NamedTuple):
    name: str
    content: bytes


class Person:
    """Each action returns the answered `Call`, or raises `Unanswered`. Gather several to act at once.

    With `wait=False` it returns as soon as the interaction is sent, and the `Call` can be awaited later.
    """

    def __init__(self, discord, name, channel, *, manages=False, user=0):
        self.id = user or discord.world.new_id()
        self.name = name
        self.channel = channel
        self._discord = discord
        self._user = user_payload(self.id, name)
        self._permissions = _MANAGER if manages else _MEMBER

    @property
    def dm(self):
        return self._discord.world.dm(self.id)

    def close_dms(self):
        self._discord.world.closed_dms.add(self.id)

    async def command(self, path, /, *, in_dm=False, wait=True, **options):
        """Such as `command("gang found", name="Rust Rats")`. An option may be an `Upload` or a `Person`."""
        data = self._command_data(path, options)
        return await self._send(InteractionType.application_command, data, self.dm if in_dm else self.channel, wait)

    async def autocomplete(self, path, focused, typed="", /, *, wait=True, **options):
        data = self._command_data(path, {**options, focused: typed}, focused)
        return await self._send(InteractionType.autocomplete, data, self.channel, wait)

    async def click(self, message, label, *, wait=True):
        """The first button whose label starts so."""
        labels = {control["label"]: control for control in controls_of(message) if "label" in control}
        found = [control for text, control in labels.items() if text.startswith(label)]
        assert found, f"No button {label!r} among {list(labels)}"
        return await self.use(message, found[0], wait=wait)

    async def pick(self, message, *labels, wait=True):
        """From the first menu that offers all of these."""
        for control in controls_of(message):
            values = {option["label"]: option["value"] for option in control.get("options", ())}
            if values and values.keys() >= set(labels):
                return await self.use(message, control, [values[label] for label in labels], wait=wait)
        raise AssertionError(f"No menu offers {labels}")

    async def use(self, message, control, values=None, *, wait=True):
        """Any of `controls_of(message)`, now or as it was before an edit."""
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if values is not None:
            data["values"] = values
        channel = self._discord.world.channels[int(message["channel_id"])]
        return await self._send(InteractionType.component, data, channel, wait, message)

    async def submit(self, opened, *values, wait=True):
        """Fill in the form that a call opened: a text for each box, a list of values for each menu."""
        controls = [part["component"] for part in opened.modal["components"] if "component" in part]
        parts = []
        for control, value in zip(controls, values, strict=True):
            key = "value" if control["type"] == ComponentType.text_input.value else "values"
            filled = {"type": control["type"], "custom_id": control["custom_id"], key: value}
            parts.append({"type": ComponentType.label.value, "component": filled})
        data = {"custom_id": opened.modal["custom_id"], "components": parts}
        return await self._send(InteractionType.modal_submit, data, opened.channel, wait, opened.message)

    def _command_data(self, path, options, focused=None):
        world, (name, *nested) = self._discord.world, path.split()
        spec = top = _named(world.commands, name)
        data = node = {"id": top["id"], "name": name, "type": 1}
        for name in nested:
            spec = _named(spec["options"], name)
            node["options"] = [{"name": name, "type": spec["type"]}]
            node = node["options"][0]
        node["options"], resolved = [], {}
        for name, value in options.items():
            if isinstance(value, Upload):
                file = world.attach(*value)
                value = file["id"]
                resolved.setdefault("attachments", {})[value] = file
            elif isinstance(value, Person):
                resolved.setdefault("users", {})[str(value.id)] = value._user
                resolved.setdefault("members", {})[str(value.id)] = member_payload(value._user, value._permissions)
                value = str(value.id)
            given = {"name": name, "type": _named(spec.get("options", ()), name)["type"], "value": value}
            node["options"].append(given | {"focused": True} if name == focused else given)
        return data | {"resolved": resolved} if resolved else data

    async def _send(self, kind, data, channel, wait, message=None):
        number = self._discord.world.new_id()
        payload = {
            **{"id": str(number), "application_id": str(APPLICATION), "token": f"token-{number}", "version": 1},
            **{"type": kind.value, "data": data, "channel": channel.payload(), "channel_id": str(channel.id)},
            **{"locale": "en-GB", "attachment_size_limit": 10 * 2**20, "context": 0 if channel.guild else 1},
            "app_permissions": str(channel.bot_permissions()),
        }
        if channel.guild:
            payload |= {"guild_id": str(channel.guild), "member": member_payload(self._user, self._permissions)}
        else:
            payload["user"] = self._user
        if message:
            payload["message"] = message
        call = await self._discord.send(channel, payload, message)
        return await call if wait else call


def leaves(commands, above=""):
    """Each command that can be given, by its full name, with its options."""
    for command in commands:
        path, options = f"{above}{command['name']}", command.get("options", [])
        if any(option["type"] in _NESTED for option in options):
            yield from leaves(options, f"{path} ")
        else:
            yield path, options


def _named(specs, name):
    for spec in specs:
        if spec["name"] == name:
            return spec
    raise LookupError(f"The bot has synced no {name!r} among {[spec['name'] for spec in specs]}")
