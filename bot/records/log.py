"""Paging through the log."""

from collections.abc import Callable
from functools import partial

from bot.embeds.message import Message
from bot.exchange import Exchange
from bot.finding import campaigns_in_reach
from bot.prompts.components import button, row
from bot.prompts.control_ids import ControlId, Verb
from bot.prompts.drawing import card_messages
from engine.model.history import CYCLE
from engine.model.refusal import Refusal
from engine.views.log import TOPICS, Filter, Place, gangs_ever, log_card, page

_TOPICS = ("", *TOPICS)
_ANY_CYCLE = -1


async def gangs_of(exchange: Exchange, enough: Callable[[dict[int, str]], bool]) -> dict[int, str]:
    """The gangs in play and, unless they are enough, those that have left, which are slow to find."""
    playing = await exchange.read(lambda scene: gangs_ever(scene, ()))
    if enough(playing):
        return playing
    records = await exchange.referee.history.records(exchange.campaign, CYCLE)
    return await exchange.read(lambda scene: gangs_ever(scene, records))


async def show_log(exchange: Exchange, wanted: Filter, beyond: Place | None = None, *, newer: bool = False) -> None:
    campaign, referee = exchange.campaign, exchange.referee
    name = await exchange.read(lambda scene: scene.game.name)
    if campaign not in (*campaigns_in_reach(exchange.interaction), *referee.campaigns_of(exchange.actor.user)):
        raise Refusal("That campaign is no longer in this channel. Use /campaign log where it is.")
    draw = partial(_drawn, exchange, name, wanted, beyond, newer)
    await exchange.reply.send(*await referee.recall(campaign, (page, wanted, beyond, newer), draw))


async def _drawn(exchange: Exchange, name: str, wanted: Filter, beyond: Place | None, newer: bool) -> list[Message]:
    campaign = exchange.campaign
    shown = await page(exchange.referee.history, campaign, wanted, beyond, newer=newer)
    named = {wanted.gang, *(line.gang for piece in shown.pieces for line in piece.entry.lines)} - {None, 0}
    gangs = await gangs_of(exchange, named.issubset)
    messages = card_messages(log_card(name, gangs, wanted, shown), campaign)
    if shown.has_newer or shown.has_older:
        filters = (wanted.gang or 0, _ANY_CYCLE if wanted.cycle is None else wanted.cycle, _TOPICS.index(wanted.topic))
        top, bottom = (shown.pieces[0].place, shown.pieces[-1].place) if shown.pieces else (Place(0, 0),) * 2
        ways = [
            ("Newest", Verb.LOG_NEWEST, top, shown.has_newer),
            ("Newer", Verb.LOG_NEWER, top, shown.has_newer),
            ("Older", Verb.LOG_OLDER, bottom, shown.has_older),
        ]
        buttons = (
            button(label, ControlId(campaign).at(*filters, *place).id(verb), disabled=not open_)
            for label, verb, place, open_ in ways
        )
        messages[-1].components = [row(*buttons)]
    return messages


async def turn_page(exchange: Exchange, verb: Verb, control: ControlId) -> None:
    gang, cycle, topic, entry, piece = map(int, control.path)
    wanted = Filter(gang or None, None if cycle == _ANY_CYCLE else cycle, _TOPICS[topic])
    beyond = None if verb is Verb.LOG_NEWEST else Place(entry, piece)
    await show_log(exchange, wanted, beyond, newer=verb is Verb.LOG_NEWER)
