"""A number, a form or a very long list as a modal, and the values that come back from one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from discord import ComponentType, TextStyle

from bot.embeds.escaping import label
from bot.embeds.lines import blocks
from bot.embeds.message import Component
from bot.prompts.components import MENU_CHOICES, choice, menu
from engine.model.limits import MAX_NAME, MAX_NUMBER
from engine.model.questions import Field, Form, Number, PickSome, Question

Modal = dict[str, Any]

_PARTS = 5
_LABEL = 45
_LONGEST_TEXT = 4_000
_LONGEST_NUMBER = 12


def only_a_form(question: Question) -> bool:
    """Whether the question is only a form, which can then open with no message before it."""
    entry = question.entry
    if question.options or question.card or not isinstance(entry, Number | Form):
        return False
    return isinstance(entry, Number) or len(entry.fields) < _PARTS or not question.lines


def modal(question: Question, custom_id: str, draft: Sequence[str] | None = None) -> Modal | None:
    """`draft` is what they typed last time, if that was refused. None when the question has no form."""
    entry = question.entry
    if isinstance(entry, PickSome):
        parts = list(_menus(entry, draft))
    elif isinstance(entry, Number | Form):
        fields = entry.fields if isinstance(entry, Form) else [_number_field(entry)]
        values = draft if draft and len(draft) == len(fields) else [field.initial for field in fields]
        parts = [_text_box(index, field, values[index]) for index, field in enumerate(fields)]
    else:
        return None
    if len(parts) < _PARTS and (stakes := blocks(question.lines, _LONGEST_TEXT)):
        parts.insert(0, {"type": ComponentType.text_display.value, "content": stakes[0]})
    return {"custom_id": custom_id, "title": label(question.title, _LABEL), "components": parts[:_PARTS]}


def submitted(data: Mapping[str, Any]) -> tuple[str, ...]:
    """The texts of a form in order, or everything picked from its menus."""
    values: list[str] = []
    for part in data.get("components", ()):
        for control in [part["component"]] if "component" in part else part.get("components", ()):
            if control["type"] == ComponentType.text_input.value:
                values.append(control.get("value") or "")
            else:
                values += control.get("values") or ()
    return tuple(values)


def _number_field(entry: Number) -> Field:
    hint = f"{entry.least:,} to {entry.most:,}" if entry.most < MAX_NUMBER else "A whole number"
    return Field(entry.label, hint, longest=_LONGEST_NUMBER)


def _labelled(text: str, control: Component) -> Component:
    text = text[:1].upper() + text[1:]
    made = {"type": ComponentType.label.value, "label": label(text, _LABEL), "component": control}
    return made if len(text) <= _LABEL else {**made, "description": label(text, 100)}


def _text_box(index: int, field: Field, value: str) -> Component:
    longest = min(field.longest, _LONGEST_TEXT)
    box = {
        "type": ComponentType.text_input.value,
        "custom_id": str(index),
        "style": (TextStyle.paragraph if field.longest > MAX_NAME else TextStyle.short).value,
        "required": field.required,
        "max_length": longest,
    }
    if field.example:
        box["placeholder"] = field.example[:100]
    if value:
        box["value"] = value[:longest]
    return _labelled(field.label, box)


def _menus(entry: PickSome, draft: Sequence[str] | None) -> Iterator[Component]:
    offered = [option for option in entry.choices if not option.barred]
    picked = set(entry.picked if draft is None else draft)
    for start in range(0, len(offered), MENU_CHOICES):
        shown = offered[start : start + MENU_CHOICES]
        choices = [choice(option, option.token, picked=bool({option.key, option.token} & picked)) for option in shown]
        control = menu(str(start), f"{shown[0].label} … {shown[-1].label}", choices, 0, MENU_CHOICES)
        yield _labelled(f"{entry.label} ({start + 1} to {start + len(shown)})", {**control, "required": False})
