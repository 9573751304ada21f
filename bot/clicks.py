"""A press of a button, a pick from a menu or a submitted form. The engine checks each afresh."""

from collections.abc import Mapping
from typing import Any

from bot.exchange import Exchange
from bot.finding import Interaction, resume_command
from bot.prompts.control_ids import ControlId, Verb, read_control_id
from bot.prompts.forms import submitted
from bot.reading import take_offer
from bot.records.card_sheet import send_card_sheet
from bot.records.deletion import ask_name, delete
from bot.records.details import show_details
from bot.records.log import turn_page
from bot.records.template import send_template
from bot.records.undo import carry_on_undo
from bot.reply import Reply
from engine.model.questions import PickSome
from engine.model.refusal import Refusal, Stale
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.scene import Scene
from engine.views.prompts import prompt

# These are answered in a new message.
_ANSWERED_APART = (Verb.LINK, Verb.SUBMIT_APART, Verb.DELETE, Verb.TEMPLATE, Verb.CARD_SHEET, Verb.DETAILS)


async def on_click(interaction: Interaction) -> None:
    data: Mapping[str, Any] = interaction.data or {}
    read = read_control_id(data.get("custom_id", ""))
    if read and read[0] in (Verb.MORE, Verb.PICK_ONE) and (button := read_control_id(data["values"][0])):
        read, data = button, {}  # a choice that stands in for a button
    if read is None:
        raise Refusal("That button no longer works. /todo shows your move.")
    verb, control = read
    message = interaction.message
    private = message is not None and (message.flags.ephemeral or interaction.guild_id is None)
    Reply(interaction, in_place=private and verb not in _ANSWERED_APART)
    if verb in (Verb.RULE, Verb.ROLL):
        return await take_offer(interaction, verb, control)
    if verb is Verb.CAMPAIGN:
        return await resume_command(interaction, control)
    return await _carry_out(Exchange(interaction, control.campaign, control.gang), verb, control, data)


async def _carry_out(exchange: Exchange, verb: Verb, control: ControlId, data: Mapping[str, Any]) -> None:
    match verb:
        case Verb.LINK | Verb.OPEN:
            await exchange.open(control)
        case Verb.BACK | Verb.TURN | Verb.FORM:
            await exchange.open(control, form=verb is Verb.FORM)
        case Verb.ACT:
            await exchange.run(Answer(control.ref, control.path), control.at(*control.path[:-1]))
        case Verb.PICK_ONE:
            picked = data["values"][0]
            path = (*control.path, picked[1:])
            if picked[0] == Verb.OPEN:
                await exchange.open(control.at(*path))
            else:
                await exchange.run(Answer(control.ref, path), control)
        case Verb.PICK_SOME | Verb.PICK_NONE:
            await exchange.run(Answer(control.ref, control.path, tuple(data.get("values", ()))), control)
        case Verb.KEEP_PICKS:
            try:
                values = await exchange.read(lambda scene: _picked(scene, control))
            except Stale as stale:
                await exchange.refuse(stale)
            else:
                await exchange.run(Answer(control.ref, control.path, values), control)
        case Verb.SUBMIT | Verb.SUBMIT_APART:
            key, values = (exchange.actor.user, control), submitted(data)
            exchange.typed_in_forms[key] = values
            if await exchange.run(Answer(control.ref, control.path, values), control):
                exchange.typed_in_forms.pop(key, None)
        case Verb.LOG_OLDER | Verb.LOG_NEWER | Verb.LOG_NEWEST:
            await turn_page(exchange, verb, control)
        case Verb.PREVIEW_UNDO | Verb.UNDO | Verb.UNDO_ANEW:
            await carry_on_undo(exchange, verb, control)
        case Verb.CONFIRM_DELETION:
            await ask_name(exchange)
        case Verb.DELETE:
            await delete(exchange, "".join(submitted(data)))
        case Verb.DETAILS:
            await show_details(exchange, control)
        case Verb.CARD_SHEET:
            await send_card_sheet(exchange, control)
        case Verb.TEMPLATE:
            await send_template(exchange.reply)


def _picked(scene: Scene, control: ControlId) -> tuple[str, ...]:
    entry = prompt(scene, control.ref, control.path).question.entry
    if not isinstance(entry, PickSome):
        raise Stale("That choice has changed.")
    return tuple(entry.picked)
