"""A number, a form or a very long list as a modal, and the values that come back from one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from discord import ComponentType, TextStyle

from bot.embeds.escaping import label
from bot.embeds.lines import blocks
from bot.embeds.message import Component
from bot.prompts.components import MENU_CHOICES, choice, menu
from engine.model.limits import MAX_NAME, MAX_NUMBER
from engine.model.questions import FORM_PARTS, Field, Form, Number, PickSome, Question, Select, as_picks, picks, typed

Modal = dict[str, Any]

_TICK_BOXES = 10
_HINT = 100
# How the id of a `Select`'s control begins, when it is a list and when it is a box for names.
_PICKED, _NAMED = "p", "n"
_LABEL = 45
_LONGEST_TEXT = 4_000
_LONGEST_NUMBER = 12


def only_a_form(question: Question) -> bool:
    """Whether the question is only a form, which can then open with no message before it."""
    entry = question.entry
    if question.options or question.card or not isinstance(entry, Number | Form):
        return False
    return isinstance(entry, Number) or len(entry.fields) < FORM_PARTS or not question.lines


def modal(question: Question, custom_id: str, draft: Sequence[str] | None = None) -> Modal | None:
    """`draft` is what they typed last time, if that was refused. None when the question has no form."""
    entry = question.entry
    if isinstance(entry, PickSome):
        parts = list(_menus(entry, draft))
    elif isinstance(entry, Number | Form):
        fields = entry.fields if isinstance(entry, Form) else [_number_field(entry)]
        values = draft if draft and len(draft) == len(fields) else [field.initial for field in fields]
        parts = [_part(index, field, values[index]) for index, field in enumerate(fields)]
    else:
        return None
    if len(parts) < FORM_PARTS and (stakes := blocks(question.lines, _LONGEST_TEXT)):
        parts.insert(0, {"type": ComponentType.text_display.value, "content": stakes[0]})
    title = entry.title if isinstance(entry, Form) and entry.title else question.title
    return {"custom_id": custom_id, "title": label(title, _LABEL), "components": parts[:FORM_PARTS]}


def submitted(data: Mapping[str, Any]) -> tuple[str, ...]:
    """The values of a form in order, or everything picked from a long list's menus."""
    values: list[str] = []
    for part in data.get("components", ()):
        for control in [part["component"]] if "component" in part else part.get("components", ()):
            text, id = control.get("value") or "", control.get("custom_id", "")
            if id.startswith(_PICKED):
                values.append(as_picks(control.get("values") or ()))
            elif id.startswith(_NAMED):
                values.append(as_picks(typed(name.strip()) for name in text.splitlines() if name.strip()))
            elif control["type"] == ComponentType.text_input.value:
                values.append(text)
            else:
                values += control.get("values") or ()
    return tuple(values)


def _number_field(entry: Number) -> Field:
    hint = f"{entry.least:,} to {entry.most:,}" if entry.most < MAX_NUMBER else "A whole number"
    return Field(entry.label, hint, longest=_LONGEST_NUMBER)


def _labelled(text: str, control: Component, hint: str = "") -> Component:
    text = text[:1].upper() + text[1:]
    made = {"type": ComponentType.label.value, "label": label(text, _LABEL), "component": control}
    below = hint if len(text) <= _LABEL else f"{text} {hint}".strip()
    return {**made, "description": label(below, _HINT)} if below else made


def _part(index: int, field: Field | Select, value: str) -> Component:
    if isinstance(field, Field):
        return _text_box(str(index), field, value)
    offered, given = [option for option in field.choices if not option.barred], picks(value)
    picked = [option for option in offered if {option.key, option.token, typed(option.label)}.intersection(given)]
    if not 0 < len(offered) <= MENU_CHOICES:
        hint = "Type a name." if field.most == 1 else "Type the names, one to a line."
        box = Field(field.label, offered[0].label if offered else "", "", field.least > 0, _LONGEST_TEXT, hint)
        return _text_box(f"{_NAMED}{index}", box, as_picks(option.label for option in picked))
    choices = [choice(option, option.token, picked=option in picked[: field.most]) for option in offered]
    placeholder = "Choose one" if field.most == 1 else "Choose all that apply"
    control = {**menu(f"{_PICKED}{index}", placeholder, choices, field.least, field.most), "required": field.least > 0}
    if field.ticks and len(offered) <= _TICK_BOXES:
        control["type"] = ComponentType.checkbox_group.value
        del control["placeholder"]
    return _labelled(field.label, control, field.hint)


def _text_box(custom_id: str, field: Field, value: str) -> Component:
    longest = min(field.longest, _LONGEST_TEXT)
    box = {
        "type": ComponentType.text_input.value,
        "custom_id": custom_id,
        "style": (TextStyle.paragraph if field.longest > MAX_NAME else TextStyle.short).value,
        "required": field.required,
        "max_length": longest,
    }
    if field.example:
        box["placeholder"] = field.example[:100]
    if value:
        box["value"] = value[:longest]
    return _labelled(field.label, box, field.hint)


def _menus(entry: PickSome, draft: Sequence[str] | None) -> Iterator[Component]:
    offered = [option for option in entry.choices if not option.barred]
    picked = set(entry.picked if draft is None else draft)
    for start in range(0, len(offered), MENU_CHOICES):
        shown = offered[start : start + MENU_CHOICES]
        choices = [choice(option, option.token, picked=bool({option.key, option.token} & picked)) for option in shown]
        control = menu(str(start), f"{shown[0].label} … {shown[-1].label}", choices, 0, MENU_CHOICES)
        yield _labelled(f"{entry.label} ({start + 1} to {start + len(shown)})", {**control, "required": False})
