"""A prompt as one message: the news, any card, the question, and the controls that answer it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.embeds.cards import COLOURS, MESSAGE_CHARACTERS, MESSAGE_EMBEDS, Embed, embeds_of, fit, pages, size
from bot.embeds.escaping import INVISIBLE, label
from bot.embeds.lines import markdown
from bot.embeds.message import Message
from bot.prompts.components import button, link_buttons, link_rows
from bot.prompts.control_ids import ControlId, Verb
from bot.prompts.controls import controls
from engine.model.brief import in_brief
from engine.model.names import counted
from engine.model.questions import PickSome, Question
from engine.model.story import Card, Kind, Line, Section, as_lines
from engine.rules.kernel.scene import Scene
from engine.views.prompts import Prompt

_NEWS_ROOM = 2_000
_SHORT_NEWS = 3  # lines; any more are cut down to their results
_HEADING = 256
_SHEET = 2_700  # a long text is read in sheets of whole embeds, none bigger than this
_ABOVE = 1_100  # kept free on every sheet for a refusal


def control_id_of(scene: Scene, prompt: Prompt) -> ControlId:
    return ControlId(scene.campaign.id, prompt.gang or scene.actor.for_gang, prompt.ref, tuple(prompt.path))


def draw(prompt: Prompt, here: ControlId, above: Sequence[Embed] = ()) -> list[Message]:
    """The prompt's message comes last. Others precede it only when what goes `above` is too long to share it."""
    question = prompt.question
    card = question.card() if question.card else None
    asked = _question_card(question, Kind.PROMPT if prompt.ref else Kind.CAMPAIGN)
    brief = in_brief(prompt.news) if len(prompt.news) > _SHORT_NEWS else prompt.news
    news = news_embeds(brief)
    embeds = [*news, *(embeds_of(card) if card else []), *_headed(embeds_of(asked), prompt.heading)]
    sheets = [embeds]
    if not fit(embeds, MESSAGE_CHARACTERS - _ABOVE, MESSAGE_EMBEDS - 1):
        *reading, last = [*news, *(embeds_of(card, _SHEET) if card else []), *embeds_of(asked, _SHEET)]
        _headed([last], prompt.heading)
        sheets = [[*sheet, last] for sheet in pages(reading, MESSAGE_CHARACTERS - size(last), MESSAGE_EMBEDS - 1)]
        here = here._replace(sheet=min(here.sheet, len(sheets) - 1))
        embeds = sheets[here.sheet]
    extras = link_buttons(here.campaign, card.links, here.gang) if card and not prompt.ref else []
    if brief != prompt.news:
        extras.append(button("Details", ControlId(here.campaign, here.gang).id(Verb.DETAILS)))
    components = controls(prompt, here, len(sheets), extras)
    if not above or fit([*above, *embeds]):
        return [Message([*above, *embeds], components)]
    return [*map(Message, pages(above)), Message(embeds, components)]


def card_messages(card: Card, campaign: int, gang: int = 0) -> list[Message]:
    """A card on its own, with its links under the last of its messages."""
    embeds = embeds_of(card)
    messages = [Message(embeds)] if len(embeds) == 1 else [Message(page) for page in pages(embeds)]
    messages[-1].components = link_rows(campaign, card.links, gang)
    return messages


def news_embeds(lines: Sequence[Line]) -> list[Embed]:
    """The latest lines that fit."""
    kept: list[str] = []
    room = _NEWS_ROOM
    for line in reversed(lines):
        text = markdown(line)
        room -= len(text) + 1
        if room < 0:
            kept.append(f"*{counted(len(lines) - len(kept), 'earlier line')} in the campaign's log*")
            break
        kept.append(text)
    text = "\n".join(reversed(kept))
    return [{"color": COLOURS[Kind.DIGEST], "description": text}] if text.strip() else []


def _question_card(question: Question, kind: Kind) -> Card:
    """A button has room only for its name, so what it does, or why it is barred, is said here."""
    notes = [
        Line(option.barred or option.detail, lead=f"{option.label}{' (not now)' if option.barred else ''}:")
        for option in question.options
        if option.barred or option.detail
    ]
    if isinstance(question.entry, PickSome):
        notes += (Line(option.barred, lead=f"{option.label}:") for option in question.entry.choices if option.barred)
    lines = list(_paragraphs(as_lines(question.lines)))
    if lines and notes:
        return Card(kind, question.title, lines, [Section("Your options", notes)])
    return Card(kind, question.title, lines or notes)


def _paragraphs(lines: list[Line]) -> Iterator[Line]:
    """A gap where prose meets a list, since on a phone every line wraps."""
    for number, (_, run) in enumerate(groupby(lines, lambda line: bool(line.lead))):
        if number:
            yield Line(INVISIBLE)
        yield from run


def _headed(embeds: list[Embed], text: str) -> list[Embed]:
    if text:
        embeds[-1]["footer"] = {"text": label(text, _HEADING)}
    return embeds
