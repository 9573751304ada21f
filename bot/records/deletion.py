"""Deleting a campaign for good, once its name has been typed."""

from contextlib import suppress

import discord

from bot.delivery.night_event import event_to_come
from bot.exchange import Exchange
from bot.prompts.components import button, row
from bot.prompts.control_ids import ControlId, Verb
from bot.prompts.drawing import card_messages
from bot.prompts.forms import modal
from engine.model.names import fold
from engine.model.questions import Field, Form, Question, Tone
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line, as_lines
from engine.rules.kernel.scene import Access, Scene


def _name(scene: Scene) -> str:
    scene.require(Access.ARBITRATOR)
    return scene.game.name


async def warn_of_deletion(exchange: Exchange) -> None:
    lines = [
        "Every gang, the log and the settings are erased for good. No undo brings them back.",
        "To keep a copy, use /campaign export first. To stop playing and keep the history, use /campaign end.",
    ]
    card = Card(Kind.OVERRIDE, f"Delete {await exchange.read(_name)}?", as_lines([*lines]))
    [message] = card_messages(card, exchange.campaign)
    confirm = ControlId(exchange.campaign).id(Verb.CONFIRM_DELETION)
    message.components = [row(button("Confirm deletion…", confirm, Tone.DANGER))]
    await exchange.reply.send(message)


async def ask_name(exchange: Exchange) -> None:
    name = await exchange.read(_name)
    form = Form("Delete", [Field("The campaign's name")], list)
    question = Question("Delete for good", [Line(name, lead="To delete it, type:")], entry=form)
    made = modal(question, ControlId(exchange.campaign).id(Verb.DELETE))
    if not (made and exchange.reply.can_open_form):
        raise Refusal("I was too slow to open the form. Press the button again.")
    await exchange.reply.open(made)


async def delete(exchange: Exchange, typed: str) -> None:
    name = await exchange.read(_name)
    if fold(typed) != fold(name):
        raise Refusal(f"That is not this campaign's name, so nothing was deleted. It is called {name}.")
    listing = exchange.referee.listing(exchange.campaign)
    event = await event_to_come(exchange.referee, exchange.campaign)
    await exchange.referee.delete(exchange.campaign, exchange.actor)
    gone = Line("has deleted the campaign for good. Its old buttons no longer work.", lead=exchange.actor.name)
    exchange.reply.shared = True
    await exchange.reply.send(*card_messages(Card(Kind.OVERRIDE, f"{name} is deleted", [gone]), exchange.campaign))
    if listing and event:
        with suppress(discord.HTTPException):  # someone may have deleted it, or taken the permission away
            await exchange.interaction.client.http.delete_scheduled_event(listing.guild, event)
