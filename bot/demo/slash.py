"""Slash commands as the page's message box needs them: what there is, what to suggest, and what was typed."""

from typing import Any

import simcord
from discord import AppCommandOptionType as Type
from discord import app_commands

from bot.demo.club import Club
from engine.model.refusal import Refusal

Upload = tuple[str, bytes]
_NUMBERS = {Type.integer: int, Type.number: float}


def _commands(club: Club) -> dict[str, app_commands.Command[Any, ..., Any]]:
    every = club.bot.tree.walk_commands()
    return {each.qualified_name: each for each in every if isinstance(each, app_commands.Command)}


def catalogue(club: Club) -> list[dict[str, object]]:
    def option(each: app_commands.Parameter) -> dict[str, object]:
        is_file = each.type is Type.attachment
        return {"name": each.display_name, "about": each.description, "required": each.required, "file": is_file}

    return [
        {"name": name, "about": command.description, "options": [option(each) for each in command.parameters]}
        for name, command in sorted(_commands(club).items())
    ]


class Typing:
    """One command in one person's message box. With no `channel`, they are in their DMs."""

    def __init__(self, club: Club, member: simcord.MemberActor, channel: simcord.ChannelHandle | None, name: str):
        if (command := _commands(club).get(name)) is None:
            raise Refusal(f"There is no command /{name}.")
        self._club, self._member, self._channel, self._name = club, member, channel, name
        self._options = {each.display_name: each for each in command.parameters}

    async def send(self, typed: dict[str, str | Upload]) -> simcord.InteractionResult:
        values = {name: self._value(name, text) for name, text in typed.items() if text}
        if self._channel:
            result = await self._member.slash(self._channel, self._name, **values)
        else:
            result = await self._member.user.slash(self._name, **values)
        if result.response:
            self._club.commands_used[result.response.id] = self._name
        return result

    async def suggest(self, name: str, typed: dict[str, str | Upload]) -> list[tuple[str, str]]:
        """Each suggestion's label, and the text that it stands for."""
        text = str(typed.get(name, ""))
        if not self._option(name).autocomplete:
            return [(label, label) for label in self._choices(name) if text.casefold() in label.casefold()]
        filled = {other: self._value(other, words) for other, words in typed.items() if words and other != name}
        if self._channel:
            found = await self._member.autocomplete(self._channel, self._name, name, text, **filled)
        else:
            found = await self._member.user.autocomplete(self._name, name, text, **filled)
        return [(choice["name"], str(choice["value"])) for choice in found]

    def _option(self, name: str) -> app_commands.Parameter:
        if name not in self._options:
            raise Refusal(f"/{self._name} has no option called {name}.")
        return self._options[name]

    def _choices(self, name: str) -> dict[str, object]:
        """By label. Empty when anything may be typed."""
        match (option := self._option(name)).type:
            case Type.boolean:
                return {"True": True, "False": False}
            case Type.user | Type.mentionable:
                return {member.name: member for member in self._club.people}
            case Type.channel:
                return {str(self._club.channel.name): self._club.channel}
        return {choice.name: choice.value for choice in option.choices}

    def _value(self, name: str, typed: str | Upload) -> object:
        if not isinstance(typed, str):
            return typed
        if choices := self._choices(name):
            for label, value in choices.items():
                if label.casefold() == typed.strip().casefold():
                    return value
            raise Refusal(f"For {name}, choose one of: {', '.join(choices)}.")
        try:
            return _NUMBERS.get(self._option(name).type, str)(typed)
        except ValueError:
            raise Refusal(f"For {name}, type a number.") from None
