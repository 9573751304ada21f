"""The rows of buttons and menus under a prompt."""

from bot.embeds.message import Component
from bot.prompts.components import MENU_CHOICES, ROW_BUTTONS, ROWS, button, choice, menu, row, rows
from bot.prompts.control_ids import ControlId, Verb
from engine.model.questions import Form, Number, Option, PickOne, PickSome, Question, Tone
from engine.views.prompts import Prompt

_MOST_OPTION_BUTTONS = 10
_ELSEWHERE = {"name": "↪️"}


def controls(prompt: Prompt, here: ControlId, sheets: int = 1) -> list[Component]:
    """The list, then the question's own buttons, then ways to go elsewhere. Links give way if room runs out."""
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
        listed.append(one_of)
    if question.sheet:
        ways.append(button("Sheet to print", here.id(Verb.CARD_SHEET)))
    if sheets > 1:
        following = (here.sheet + 1) % sheets
        text = f"Read on ({following + 1}/{sheets})" if following else "Read from the top"
        ways.append(button(text, here._replace(sheet=following).id(Verb.TURN)))
    if here.path:
        ways.append(button("Back", here.at(*here.path[:-1]).id(Verb.BACK)))
    links = {link.ref: link.label for link in prompt.others}
    if not prompt.ref:
        links[""] = "Check again"
    elif "-" in here.ref and not (here.path or links):
        links[""] = "My move"  # so that a menu is no dead end
    for ref, text in links.items():
        way = button(text, ControlId(here.campaign, here.gang, ref).id(Verb.OPEN))
        # Another decision's title could be mistaken for an answer to this one.
        ways.append({**way, "emoji": _ELSEWHERE} if ref[:1].isdigit() else way)
    if not prompt.others and len(answers) + len(ways) <= ROW_BUTTONS:
        return [*listed, *rows([*answers, *ways])]
    return [*listed, *rows(answers), *rows(ways)][:ROWS]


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
