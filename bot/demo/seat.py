"""One person's side of Discord: the two places that they can read, and everything that they can do there."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

import discord
import simcord
from discord import ComponentType as Type

from bot.demo.club import Club
from bot.demo.slash import Typing, Upload
from bot.prompts.control_ids import Verb, read_control_id
from engine.model.refusal import Refusal

Filled = dict[str, list[str | Upload]]  # what a browser sent, by the control's name
_OF_PEOPLE = (Type.user_select.value, Type.mentionable_select.value)
_SINGLE = (Type.text_input.value, Type.radio_group.value)


class Place(StrEnum):
    CHANNEL = "channel"
    DMS = "dms"


def _controls(parts: list[Any]) -> Iterator[dict[str, Any]]:
    for part in parts:
        if "custom_id" in part:
            yield part
        nested = [part[key] for key in ("component", "accessory") if key in part]
        yield from _controls([*part.get("components", ()), *nested])


def _controls_of(message: discord.Message) -> Iterator[dict[str, Any]]:
    return _controls([part.to_dict() for part in message.components])


def is_prompt(message: discord.Message) -> bool:
    """Whether it asks something. A card with nothing but links under it does not."""
    verbs = (read_control_id(control["custom_id"]) for control in _controls_of(message))
    return any(not verb or verb[0] is not Verb.LINK for verb in verbs)


class Seat:
    def __init__(self, club: Club, member: simcord.MemberActor) -> None:
        self.club, self.member = club, member
        self.form: tuple[Place, simcord.InteractionResult] | None = None  # the one that they have open

    def history(self, place: Place) -> list[discord.Message]:
        if place is Place.CHANNEL:
            return self.club.channel.history(viewer=self.member)
        user = self.member.user
        return [dm for dm in user.dm_channel.history(viewer=user) if dm.id not in self.club.old_dms]

    def typing(self, place: Place, command: str) -> Typing:
        return Typing(self.club, self.member, self.club.channel if place is Place.CHANNEL else None, command)

    async def use(self, place: Place, message_id: str, custom_id: str, filled: Filled) -> simcord.InteractionResult:
        """Press a button, or pick from a menu."""
        for message in (each for each in self.history(place) if str(each.id) == message_id):
            for control in (each for each in _controls_of(message) if each["custom_id"] == custom_id):
                if control["type"] == Type.button.value:
                    return await self._actor(place).click(message, custom_id=custom_id)
                picked = self._value(control, filled.get("picked", []))
                return await self._actor(place).select(message, picked, custom_id=custom_id)
        raise Refusal("That message has just changed. Have another look.")

    async def submit(self, filled: Filled) -> simcord.InteractionResult:
        if not self.form or not (modal := self.form[1].modal):
            raise Refusal("That form has closed.")
        (place, shown), controls = self.form, _controls(modal["components"])
        values = {each["custom_id"]: self._value(each, filled.get(each["custom_id"], [])) for each in controls}
        given = {name: value for name, value in values.items() if value is not None}
        return await self._actor(place).submit_modal(shown, given)

    def _actor(self, place: Place) -> simcord.MemberActor | simcord.UserHandle:
        return self.member if place is Place.CHANNEL else self.member.user

    def _value(self, control: dict[str, Any], sent: list[str | Upload]) -> Any:
        sent = [each.replace("\r\n", "\n") if isinstance(each, str) else each for each in sent if each]
        if control["type"] in _SINGLE:
            return sent[0] if sent else None
        if control["type"] == Type.checkbox.value:
            return bool(sent)
        if control["type"] in _OF_PEOPLE:
            return [member for member in self.club.people if str(member.id) in sent]
        return sent
