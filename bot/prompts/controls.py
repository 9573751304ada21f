"""The rows of buttons and menus under a prompt."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.embeds.escaping import label
from bot.embeds.message import Component
from bot.prompts.components import MENU_CHOICES, ROW_BUTTONS, button, choice, menu, row, rows
from bot.prompts.control_ids import ControlId, Verb
from engine.model.questions import MOST_BUTTONS, Form, Number, Option, PickOne, PickSome, Question, Tone
from engine.views.prompts import MORE, Prompt

_MOST_OPTION_BUTTONS = 10
_MOST_LINKS = 2  # to other prompts, whose long titles each take a row of a phone's screen
_NAMED_IN_MORE = 2
_MAIN_STYLE = ButtonStyle.primary.value
_ELSEWHERE = {"name": "↪️"}


def controls(prompt: Prompt, here: ControlId, sheets: int = 1, extras: Sequence[Component] = ()) -> list[Component]:
    """The list, then the question's own buttons, then ways elsewhere. Past five buttons, the rest go under More."""
    question = prompt.question
    entry, options = question.entry, question.options
    singles = [each for each in entry.choices if not each.unlisted] if isinstance(entry, PickOne) else []
    if len(options) > _MOST_OPTION_BUTTONS:
        main = [option for option in options if option.tone is Tone.MAIN][:ROW_BUTTONS]
        options, singles = main, [*singles, *(option for option in options if option not in main)]
    listed, answers = _entry(question, here)
    answers += (_option_button(option, here) for option in options)
    ways: list[Component] = []
    if singles:
        one_of, ways = _pick_one(entry.label if isinstance(entry, PickOne) else "option", singles, here)
        if isinstance(entry, PickOne) and entry.overflow and not ways:
            first = [option.label for option in singles if not option.barred][:_NAMED_IN_MORE]
            one_of["components"][0]["placeholder"] = label(f"More: {', '.join(first)}…", 150)
        listed.append(one_of)
    if sheets > 1:
        following = (here.sheet + 1) % sheets
        text = f"Read on ({following + 1}/{sheets})" if following else "Read from the top"
        ways.append(button(text, here._replace(sheet=following).id(Verb.TURN)))
    if here.path:
        ways.append(button("Back", here.at(*here.path[:-1]).id(Verb.BACK)))
    asides = [button("Sheet to print", here.id(Verb.CARD_SHEET))] if question.sheet else []
    links, other_business = _links(prompt, here)
    highlighted = [answer for answer in answers if answer["style"] == _MAIN_STYLE]
    usable = [answer for answer in answers if not answer.get("disabled")]
    onward = highlighted or (links if prompt.is_menu else [])  # a menu must not hide the way back to the move
    by_need = [*onward[:1], *ways, *highlighted, *usable, *links[:_MOST_LINKS], *extras, *asides, *answers]
    kept = list(dict.fromkeys(each["custom_id"] for each in by_need))[:MOST_BUTTONS]
    every = {each["custom_id"]: each for each in (*answers, *asides, *extras, *ways, *links)}
    shown = [each for id, each in every.items() if id in kept]
    rest = [each for id, each in every.items() if id not in kept and not each.get("disabled")]
    more = _as_choices(rest, other_business)
    if isinstance(entry, PickOne) and entry.overflow and 0 < len(singles) <= MENU_CHOICES - len(more):
        listed[-1]["components"][0]["options"] += more  # that menu is a More already
        return [*listed[:-1], *rows(shown), listed[-1]]
    if not rest:
        return [*listed, *rows([*shown, *other_business])]
    return [*listed, *rows(shown), row(menu(here.id(Verb.MORE), MORE, more))]


def _links(prompt: Prompt, here: ControlId) -> tuple[list[Component], list[Component]]:
    """The buttons to other prompts and, apart from them, the one to the gang's other business."""
    labels = {link.ref: link.label for link in prompt.others}
    if not prompt.ref:
        labels[""] = "Check again"
    elif "-" in here.ref and not (here.path or labels):
        labels[""] = "My move"  # so that a menu is no dead end
    links: list[Component] = []
    other_business: list[Component] = []
    for ref, text in labels.items():
        link = button(text, ControlId(here.campaign, here.gang, ref).id(Verb.OPEN))
        # Another decision's title could be mistaken for an answer to this one.
        (other_business if text == MORE else links).append({**link, "emoji": _ELSEWHERE} if ref[:1].isdigit() else link)
    return links, other_business


def _as_choices(buttons: list[Component], other_business: list[Component]) -> list[Component]:
    """For a menu, so that whatever is in it still takes one tap."""
    last = [{**each, "label": "Other business"} for each in other_business]
    return [
        {"value": each["custom_id"], **{part: each[part] for part in ("label", "emoji") if part in each}}
        for each in (*buttons[: MENU_CHOICES - len(last)], *last)
    ]


def _verb(option: Option) -> Verb:
    return Verb.OPEN if option.more else Verb.ACT


def _option_button(option: Option, here: ControlId) -> Component:
    custom_id = here.at(*here.path, option.token).id(_verb(option))
    return button(option.label, custom_id, option.tone, disabled=bool(option.barred))


def _entry(question: Question, here: ControlId) -> tuple[list[Component], list[Component]]:
    """The menu rows and the buttons through which values are given."""
    entry = question.entry
    tone = Tone.PLAIN if any(option.tone is Tone.MAIN for option in question.options) else Tone.MAIN
    if isinstance(entry, PickSome):
        return _pick_some(entry, here, tone)
    if isinstance(entry, Number | Form):
        return [], [button(f"{entry.label[:1].upper()}{entry.label[1:]}…", here.id(Verb.FORM), tone)]
    return [], []


def _pick_one(noun: str, options: list[Option], here: ControlId) -> tuple[Component, list[Component]]:
    count = -(-len(options) // MENU_CHOICES)
    page = min(here.page, count - 1)
    start = page * MENU_CHOICES
    shown = sorted(options, key=lambda option: bool(option.barred))[start : start + MENU_CHOICES]
    placeholder = f"Choose {noun}"
    turns = []
    if count > 1:
        placeholder += f" ({start + 1} to {start + len(shown)} of {len(options)})"
        for text, other in (("Previous", page - 1), ("Next", page + 1)):
            turns.append(button(text, here._replace(page=other).id(Verb.TURN), disabled=not 0 <= other < count))
    choices = [choice(option, f"{_verb(option)}{option.token}") for option in shown]
    return row(menu(here.id(Verb.PICK_ONE), placeholder, choices)), turns


def _pick_some(entry: PickSome, here: ControlId, tone: Tone) -> tuple[list[Component], list[Component]]:
    offered = [option for option in entry.choices if not option.barred]
    listed, buttons = [], []
    if len(offered) > MENU_CHOICES:
        buttons.append(button(f"Choose {_how_many(entry, len(offered))}…", here.id(Verb.FORM), tone))
    elif offered:
        picked = entry.picked[: entry.most]
        choices = [choice(option, option.token, picked=option.key in picked) for option in offered]
        placeholder = f"Choose {_how_many(entry, len(offered))}"
        listed.append(row(menu(here.id(Verb.PICK_SOME), placeholder, choices, entry.least, entry.most)))
    # Discord reports a menu only when its selection changes, so leaving it as it stands needs a button.
    if entry.picked and len(entry.picked) >= entry.least:
        buttons.append(button("Keep these", here.id(Verb.KEEP_PICKS), tone))
    if not entry.least:
        buttons.append(button("None", here.id(Verb.PICK_NONE)))
    return listed, buttons


def _how_many(entry: PickSome, offered: int) -> str:
    if entry.least == entry.most:
        return str(entry.least)
    if entry.most >= offered:
        return f"{entry.least} or more" if entry.least > 1 else "all that apply"
    return f"{entry.least} to {entry.most}" if entry.least > 1 else f"up to {entry.most}"
