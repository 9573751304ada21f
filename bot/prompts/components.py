"""Discord's buttons, menus and rows."""

from collections.abc import Iterable, Sequence
from typing import Any

from discord import ButtonStyle, ComponentType

from bot.embeds.escaping import label
from bot.embeds.message import Component
from bot.prompts.control_ids import ControlId, Verb
from engine.model.questions import Option, Tone
from engine.model.story import Link

MENU_CHOICES = 25
ROW_BUTTONS = 5
ROWS = 5

_STYLES = {Tone.PLAIN: ButtonStyle.secondary, Tone.MAIN: ButtonStyle.primary, Tone.DANGER: ButtonStyle.danger}
_ROW, _BUTTON, _SELECT = ComponentType.action_row.value, ComponentType.button.value, ComponentType.select.value


def button(text: str, custom_id: str, tone: Tone = Tone.PLAIN, *, disabled: bool = False) -> Component:
    made = {"type": _BUTTON, "style": _STYLES[tone].value, "label": label(text, 80) or "…", "custom_id": custom_id}
    return {**made, "disabled": True} if disabled else made


def choice(option: Option, value: str, *, picked: bool = False) -> dict[str, Any]:
    made: dict[str, Any] = {"label": label(option.label, 100) or "…", "value": value}
    if detail := label(f"Not now: {option.barred}" if option.barred else option.detail, 100):
        made["description"] = detail
    if picked:
        made["default"] = True
    return made


def menu(custom_id: str, placeholder: str, choices: list[dict[str, Any]], least: int = 1, most: int = 1) -> Component:
    return {
        "type": _SELECT,
        "custom_id": custom_id,
        "placeholder": label(placeholder, 150),
        "options": choices,
        "min_values": min(least, len(choices)),
        "max_values": max(1, min(most, len(choices))),
    }


def row(*components: Component) -> Component:
    return {"type": _ROW, "components": list(components)}


def rows(buttons: Sequence[Component]) -> list[Component]:
    return [row(*buttons[start : start + ROW_BUTTONS]) for start in range(0, len(buttons), ROW_BUTTONS)]


def link_rows(campaign: int, links: Iterable[Link], gang: int = 0) -> list[Component]:
    """A card's links. With no gang, each is for whoever presses it."""
    return rows(link_buttons(campaign, links, gang))[:ROWS]


def link_buttons(campaign: int, links: Iterable[Link], gang: int = 0) -> list[Component]:
    buttons = {}
    for link in links:
        control = ControlId(campaign, gang, link.ref)
        id = control.at(link.answer).id(Verb.ACT) if link.answer else control.id(Verb.LINK)
        if link.details:
            id = control.at(link.details).id(Verb.DETAILS)
        buttons[id] = button(link.label, id, Tone.PLAIN if link.ref or link.details else Tone.MAIN)
    return list(buttons.values())
